from audits.engine.findings import Confidence, Finding, Severity
from audits.engine.rules.case import Case


def weigh(case: Case, finding: Finding) -> None:
    """1.3.5 covers only the user's own data. For a field that may be about someone else, this is a tip."""
    if case.seen.detail("isOwn"):
        finding.confidence = max(finding.confidence, Confidence.MEDIUM, key=list(Confidence).index)
    else:
        finding.severity, finding.wcag = Severity.LOW, []
