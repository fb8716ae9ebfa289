"""Findings that one colour causes are fixed together or not at all, so that a design is never half changed."""

from collections.abc import Iterable

from audits.engine.findings import Finding
from audits.engine.rules.fixers.colour_sources import COLOUR_CLASS

Cause = tuple[str, str | None]  # its name, and where it is defined


def cause_of(finding: Finding) -> Cause | None:
    """A Tailwind class is one cause, however often it is written."""
    if finding.cause and COLOUR_CLASS.fullmatch(finding.cause):
        return finding.cause, None
    return (finding.cause, finding.cause_at) if finding.cause and finding.cause_at else None


def left_by_cause(findings: Iterable[tuple[str, Finding]]) -> dict[Cause, str]:
    """For each cause of these unfixed findings, why its other findings are left too."""
    return {
        cause: f"`{cause[0]}` is changed everywhere or nowhere, and {path}:{finding.line} would stay too faint."
        for path, finding in findings
        if (cause := cause_of(finding))
    }
