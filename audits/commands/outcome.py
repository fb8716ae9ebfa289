"""What `audit` is asked about, and what comes of it, here or in a studio."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from audits.analysis.report import Report
from audits.commands.merge_base import MergeBase
from audits.engine.sites.request import SiteRequest


class Change(NamedTuple):
    paths: set[str]
    base: MergeBase | None  # HEAD where the paths were named, or None outside git
    settings: dict[str, Path | None]  # the settings files among them, as the merge base has them


class Subject(NamedTuple):
    root: Path
    paths: list[str]
    folders: list[str]  # those that were named whole
    site: SiteRequest | None = None
    tracked: Collection[str] = frozenset()  # by git
    skipped: Mapping[str, str] = {}
    change: Change | None = None

    @property
    def reaches_nothing(self) -> bool:
        return self.change is not None and not self.paths


class Outcome(NamedTuple):
    """An audit's report, with what only a studio adds."""

    report: Report
    approved: bool | None = None  # its gate's answer, which differs from the report's when it is lifted or held
    notices: Sequence[str] = ()
    artifacts: dict[str, bytes] | None = None  # signed
