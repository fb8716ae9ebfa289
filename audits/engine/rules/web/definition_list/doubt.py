from audits.engine.rules.case import ELSEWHERE, Case, Doubt
from audits.engine.rules.doubts.structure import about_children, role_is_open


def about_description_list(case: Case) -> Doubt | None:
    """A term and its description may be rendered by different conditions or components."""
    return ELSEWHERE if any(map(role_is_open, case.element.descendants())) else about_children(case)
