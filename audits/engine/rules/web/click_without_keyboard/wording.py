from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words


def words(case: Case) -> Words:
    if case.seen.detail("reason") == "no-keys":
        return "This element takes focus and reacts to a click, but not to Enter or Space.", None
    return None, None
