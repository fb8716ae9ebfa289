from audits.engine.findings import Finding
from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words

MEANINGS = {"current": "the current one", "selected": "selected", "pressed": "chosen", "expanded": "open"}


def words(case: Case) -> Words:
    state, fault = case.seen.detail("attribute"), case.seen.detail("fault")
    if fault == "fixed":
        return f"aria-{state} is hard-coded, so it stays the same when this is used.", "Bind it to the control's state."
    if fault == "untold":
        return "This opens and closes something, but does not say which it is now.", "Bind aria-expanded to that state."
    value = '="page"' if state == "current" else ""
    return f"Only a class shows that this is {MEANINGS[state]}.", f"Set aria-{state}{value} along with the class."


def weigh(case: Case, finding: Finding) -> None:
    """Where one is in a site is information, and no state that people set."""
    finding.wcag = ["1.3.1" if case.seen.detail("attribute") == "current" else "4.1.2"]
