"""Ties a hint to its field with aria-describedby."""

from audits.engine.edits.model import Fix
from audits.engine.findings import FixGrade
from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.site import Site, quoted

MAY_CHANGE = ("state",)


def propose(site: Site) -> Fix | None:
    field, write = site.element, site.write
    hint = next(iter(site.case.related), None)
    if hint is None or not (write.are_together(field, hint) and write.share_scope(field, hint)):
        return None
    reason = f"Has the hint {quoted(hint.text)} read out with its field."
    if has_unknown(hint.attributes.get("id")):
        return site.fix("safe", reason, write.add(field, write.copied(hint, "id", "aria-describedby")))
    if site.may_repeat(hint):
        return None
    hint_id, edits = site.id_for(hint, field.attributes.get("id") or field.attributes.get("name", ""), "hint")
    grade: FixGrade = "review" if edits and site.case.scene.is_template else "safe"
    return site.fix(grade, reason, write.set(field, "aria-describedby", hint_id), *edits)
