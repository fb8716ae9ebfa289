from collections.abc import Sequence
from typing import NamedTuple

from audits.analysis.report import Report


class Outcome(NamedTuple):
    """An audit's report, with what only a studio adds."""

    report: Report
    approved: bool | None = None  # its gate's answer, which differs from the report's when it is lifted or held
    notices: Sequence[str] = ()
    artifacts: dict[str, bytes] | None = None  # signed
