from collections.abc import Sequence
from dataclasses import dataclass, field

from compare.engine.evidence import Citation, Level


class Unsettled(Exception):
    """The table cannot settle a claim. The message tells the user why."""


@dataclass
class Finding:
    holds: bool
    reason: str
    level: Level
    citations: list[Citation]
    arithmetic: str | None = None
    columns: list[str] = field(default_factory=list)


def agreed(readings: Sequence[Finding], doubt: str) -> Finding:
    """Where a sentence can be read in several ways, it is judged only if they all come out the same."""
    if len({reading.holds for reading in readings}) != 1:
        raise Unsettled(doubt)
    return readings[0]


def together(findings: Sequence[Finding]) -> Finding:
    """Holds if all of them do."""
    shown = [finding for finding in findings if not finding.holds] or findings
    return Finding(
        all(finding.holds for finding in findings),
        " ".join(dict.fromkeys(finding.reason for finding in shown)),
        "row" if all(finding.level == "row" for finding in findings) else "aggregate",
        list(dict.fromkeys(citation for finding in findings for citation in finding.citations)),
        "; ".join(dict.fromkeys(finding.arithmetic for finding in shown if finding.arithmetic)) or None,
        list(dict.fromkeys(column for finding in findings for column in finding.columns)),
    )
