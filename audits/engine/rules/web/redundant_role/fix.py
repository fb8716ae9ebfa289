from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site

MAY_CHANGE = ()


def propose(site: Site) -> Fix | None:
    # A style or a script may select by the attribute. For most files, only the proof can rule that out.
    case = site.case
    is_unused = not (case.scene.is_template or case.scene.runs_scripts or case.seen.remedy.is_styled)
    reason = f"Removes the role “{case.seen.role}”, which the element has anyway."
    return site.fix("safe" if is_unused else "review", reason, site.write.remove(site.element, "role"))
