from audits.engine.markup.unknowns import has_unknown, is_unknown, may_equal
from audits.engine.markup.vocabulary import FIELDS
from audits.engine.rules.case import ELSEWHERE, LIKELY, POSSIBLE, Case, Doubt
from audits.engine.rules.doubts.fields import WRAPS_FIELDS, opaque_near


def about_label(case: Case) -> Doubt | None:
    label = case.element
    target = label.attributes.get("for", "")
    if label.open_attributes or any(it.opaque or case.is_dynamic("type", on=it) for it in label.descendants()):
        return ELSEWHERE
    if case.seen.detail("target") and not has_unknown(target):
        return None
    if not target and label.parent and label.parent.opaque and WRAPS_FIELDS.search(label.parent.tag):
        return ELSEWHERE
    if not target and "id" in label.attributes and not case.sees_everything:
        return ELSEWHERE  # an aria-labelledby elsewhere may refer to it
    if case.seen.detail("captionsValue"):
        return Doubt("It seems to caption a value that cannot be edited. Check that no field is put there.")
    if not target:
        return POSSIBLE if any(opaque_near(label)) else None
    if case.sees_everything and not case.scene.is_template:
        return None
    for other in case.scene.elements:
        may_be_target = other.open_attributes or may_equal(target, other.attributes.get("id", "\0"))
        if (other.tag in FIELDS and may_be_target) or (other.opaque and target in other.attributes.values()):
            return ELSEWHERE
    if any(opaque_near(label)) or is_unknown(target):
        return ELSEWHERE
    return LIKELY if case.scene.opaque_elements else None
