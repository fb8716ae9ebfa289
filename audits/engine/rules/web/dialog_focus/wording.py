from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words


def words(case: Case) -> Words:
    is_about_closing = case.seen.detail("reason") == "not-given-back"
    return "This dialog does not give focus back when it closes." if is_about_closing else None, None
