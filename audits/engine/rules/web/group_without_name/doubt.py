from audits.engine.rules.case import ELSEWHERE, Case, Doubt
from audits.engine.rules.doubts.probed import about_reading


def about_group(case: Case) -> Doubt | None:
    """An element around the options may get its role and name at run time."""
    is_open = case.element.tag == "input" and any(it.open_attributes for it in case.element.ancestors())
    return ELSEWHERE if is_open else about_reading(case)
