from audits.engine.rules.case import ELSEWHERE, Case, Doubt
from audits.engine.rules.doubts.probed import about_reading


def about_modal(case: Case) -> Doubt | None:
    """The panel inside the overlay may get the role at run time."""
    return ELSEWHERE if any(it.open_attributes for it in case.element.child_elements) else about_reading(case)
