"""What `audit` is asked about, and what comes of it, here or in a studio."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from audits.analysis.report import Report
from audits.engine.sites.request import SiteRequest


class Subject(NamedTuple):
    root: Path
    paths: list[str]
    folders: list[str]  # those that were named whole
    site: SiteRequest | None = None


class Outcome(NamedTuple):
    """An audit's report, with what only a studio adds."""

    report: Report
    approved: bool | None = None  # its gate's answer, which differs from the report's when it is lifted or held
    notices: Sequence[str] = ()
    artifacts: dict[str, bytes] | None = None  # signed
