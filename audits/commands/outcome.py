"""The input and the result of `audit`, whether it runs locally or in a studio."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from audits.analysis.report import Report
from audits.commands.merge_base import MergeBase
from audits.engine.sites.request import SiteRequest
from audits.engine.walk import FileTree
from audits.engine.workspace import Workspace


class Change(NamedTuple):
    paths: set[str]
    base: MergeBase | None  # HEAD with --changed, or None if no named file differs from it
    settings: dict[str, Path | None]  # the changed settings files, as copies from the merge base


class Subject(NamedTuple):
    root: Path
    paths: list[str]
    folders: list[str]  # folders that were named on the command line
    site: SiteRequest | None = None
    tracked: Collection[str] = frozenset()  # by git
    skipped: Mapping[str, str] = {}
    change: Change | None = None
    tree: FileTree | None = None

    def workspace(self, drafts: Mapping[str, Path | None] | None = None) -> Workspace:
        return Workspace(self.root, drafts, self.tree, self.tracked)

    @property
    def reaches_nothing(self) -> bool:
        return self.change is not None and not self.paths


class Outcome(NamedTuple):
    """An audit's report, and the extra results that only a studio provides."""

    report: Report
    approved: bool | None = None  # the gate's decision, which differs from the report's when it is lifted or held
    notices: Sequence[str] = ()
    artifacts: dict[str, bytes] | None = None  # signed
