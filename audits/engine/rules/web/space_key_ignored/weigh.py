from audits.engine.findings import Finding, Severity
from audits.engine.rules.case import Case


def weigh(case: Case, finding: Finding) -> None:
    """A link that only looks like a button still works as links do."""
    if case.seen.detail("isLink"):
        finding.severity = Severity.LOW
