from audits.engine.rules.case import Case, Doubt
from audits.engine.rules.doubts.probed import about_behaviour


def about_trap(case: Case) -> Doubt | None:
    return about_behaviour(case, otherwise=None)
