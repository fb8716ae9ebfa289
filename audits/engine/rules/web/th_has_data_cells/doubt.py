from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import ELSEWHERE, Case, Doubt
from audits.engine.rules.doubts.structure import about_table


def about_header_cell(case: Case) -> Doubt | None:
    """Loops are shown once and rows may be in another branch or file, so only a fixed table shows its real cells."""
    table = next((it for it in (case.element, *case.element.ancestors()) if it.tag == "table"), None)
    if case.scene.is_template:
        decisions = case.scene.variant.decisions
        if table is None or has_unknown(table.text) or any(table.start < it.start < table.end for it in decisions):
            return ELSEWHERE
    return about_table(case)
