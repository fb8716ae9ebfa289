"""Rules that look for something left out. Whatever adds attributes or markup at run time may supply it."""

from audits.engine.rules.case import ELSEWHERE, Case, Doubt


def about_field(case: Case) -> Doubt | None:
    is_helped = case.element.start_tag is None or case.element.start_tag.name.lower() != case.element.tag
    return ELSEWHERE if is_helped or case.element.open_attributes else None


def about_table(case: Case) -> Doubt | None:
    if case.seen.made and case.scene.is_template:
        return ELSEWHERE  # it stands in for the table around a lone row
    parts = (case.element, *case.element.descendants())
    supplies_cells = any(it.opaque and it.parent and it.parent.tag in ("table", "thead", "tr") for it in parts)
    return ELSEWHERE if supplies_cells or any(it.open_attributes for it in (case.element, *case.related)) else None


DOUBTS = {
    **dict.fromkeys(("autocomplete-missing", "hint-not-tied", "required-not-exposed"), about_field),
    "table-without-headers": about_table,
}
