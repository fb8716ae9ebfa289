from audits.engine.findings import Finding, Severity
from audits.engine.rules.case import Case


def weigh(case: Case, finding: Finding) -> None:
    """A link with the role still takes Enter, as people expect of what looks like a link."""
    if case.seen.detail("isLink"):
        finding.severity = Severity.LOW
