from audits.engine.findings import Finding
from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words


def words(case: Case) -> Words:
    if case.seen.detail("isSecond"):
        return "This field shares a label with another, and a label names only its first field.", None
    return None, None


def weigh(case: Case, finding: Finding) -> None:
    if case.seen.detail("isSecond"):
        finding.wcag, finding.act = ["1.3.1", "4.1.2"], []
