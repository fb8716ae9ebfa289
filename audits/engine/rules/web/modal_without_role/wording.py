from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words


def words(case: Case) -> Words:
    if case.seen.detail("hasRole"):
        return "This dialog has no name.", "Give its heading an id, and name that in the dialog's aria-labelledby."
    return None, None
