from audits.engine.fixes.model import Fix
from audits.engine.fixes.site import Site

RULES = ("redundant-role",)


def propose(site: Site) -> Fix | None:
    # A style or a script may select by the attribute. Only a page whose files are all at hand can rule that out.
    case = site.case
    is_unused = not (case.scene.is_template or case.scene.runs_scripts or case.seen.remedy.is_styled)
    removal = site.write.remove(site.element, "role")
    return site.fix("safe" if is_unused else "review", "Removes a role that the element has anyway.", removal)
