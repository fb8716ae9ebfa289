from audits.engine.rules.case import Case, Doubt
from audits.engine.rules.doubts.attributes import about_value


def about_frames(case: Case) -> Doubt | None:
    return about_value(case) or Doubt(case.rule.question)
