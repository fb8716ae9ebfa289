from audits.engine.rules.case import ELSEWHERE, Case, Doubt
from audits.engine.rules.doubts.probed import about_reading


def about_state(case: Case) -> Doubt | None:
    """The state may be among the attributes that the control inside gets at run time."""
    return ELSEWHERE if any(it.open_attributes for it in case.related) else about_reading(case)
