from audits.engine.findings import Finding, Severity
from audits.engine.rules.case import Case


def weigh(case: Case, finding: Finding) -> None:
    """Fields whose own labels say enough need no name for their group."""
    if not case.seen.detail("isNeeded"):
        finding.severity, finding.wcag = Severity.LOW, []
