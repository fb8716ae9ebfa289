from audits.engine.rules.case import ELSEWHERE, Case, Doubt


def about_table(case: Case) -> Doubt | None:
    if case.seen.made and case.scene.is_template:
        return ELSEWHERE  # it stands in for the table around a lone row
    parts = (case.element, *case.element.descendants())
    supplies_cells = any(it.opaque and it.parent and it.parent.tag in ("table", "thead", "tr") for it in parts)
    return ELSEWHERE if supplies_cells or any(it.open_attributes for it in (case.element, *case.related)) else None
