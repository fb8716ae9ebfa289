"""Audits a folder as the editor shows it, with unsaved text in place of the files on disk."""

from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from audits.analysis.assessment import Terms
from audits.analysis.baseline import Baseline
from audits.analysis.policy.loading import load_policy
from audits.analysis.policy.model import Policy
from audits.analysis.policy.repairing import fix_modes
from audits.analysis.report import Context, Report, build_report
from audits.commands.git import tracked_files
from audits.commands.judging import BASELINE_NAME, baseline_in
from audits.commands.warm import WarmEngine
from audits.engine.config import Config, is_settings_file, load_config
from audits.engine.errors import FileError
from audits.engine.findings import FileResult
from audits.engine.fixes.outcome import Proposal, RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.limits import MAX_MARKUP_BYTES
from audits.engine.markup.dialects import dialect_named, holds_markup
from audits.engine.options import AuditOptions
from audits.engine.pipeline.cache import Cache
from audits.engine.pipeline.usage_index import UsageIndex
from audits.engine.source import decode
from audits.engine.walk import FileTree
from audits.engine.workspace import Workspace

PAGES_FOR_AN_INCLUDE = 3

Texts = Mapping[str, str]


class VerifiedFix(NamedTuple):
    proposal: Proposal
    changes: dict[str, tuple[str, str]]  # each file's text, before and after


class _OnDisk:
    """What only saving a file can change."""

    def __init__(self, root: Path, baseline: Path | None) -> None:
        self.tracked = tracked_files(root)
        self.tree = FileTree(root, self.tracked)
        self.policy: Policy = load_policy(root)
        file = root / (baseline or BASELINE_NAME)
        self.baseline: Baseline | None = baseline_in(file, file.name) if baseline or file.exists() else None
        self.pages_of: dict[str, list[str]] = {}


class Project(WarmEngine):
    """All but `forget_disk` runs on the engine's thread, through `do`."""

    def __init__(self, options: AuditOptions, baseline: Path | None) -> None:
        super().__init__()
        self.root = Path.cwd()
        self._options, self._baseline = options, baseline
        self._scratch = TemporaryDirectory(prefix="a11y-studio-")
        self._disk: _OnDisk | None = None
        self._cache: tuple[Config, AuditOptions, Cache] | None = None

    def close(self) -> None:
        super().close()
        self._scratch.cleanup()

    def forget_disk(self) -> None:
        self._disk = None

    def report(self, texts: Texts) -> Report:
        """On those of the open files that an audit takes."""
        disk, workspace = self._workspace(texts)
        paths = [it for it in texts if holds_markup(it, workspace) and not disk.policy.excludes(it)]
        files = self._audit(disk, workspace, [*paths, *(page for it in paths for page in disk.pages_of.get(it, ()))])
        # The gate judges an include inside its pages, where a label in one file can name a field in another.
        if includes := [it.path for it in files if it.path in texts.keys() - disk.pages_of and _may_be_include(it)]:
            disk.pages_of |= {path: _pages_that_use(path, workspace, disk.policy) for path in includes}
            return self.report(texts)
        terms = Terms(policy=disk.policy, baseline=disk.baseline, present=disk.tracked, is_change_only=True)
        return build_report(files, "editor", Context(), terms)

    def verified_fix(self, texts: Texts, path: str, fingerprint: str) -> VerifiedFix | None:
        disk, workspace = self._workspace(texts)
        paths = [path, *disk.pages_of.get(path, ())]
        request = RepairRequest(only=[fingerprint], modes_by_path=fix_modes(disk.policy, paths))
        options = replace(self._options, standard=disk.policy.standard)
        done = repair(self.auditor, workspace, paths, options, request, self.stop_if_abandoned)
        proposal = next((it for it in done.proposals if it.fingerprint == fingerprint and it.verified), None)
        changes = {name: (workspace.source(name).text, decode(data).text) for name, data in done.files.items()}
        return VerifiedFix(proposal, changes) if proposal else None

    def _audit(self, disk: _OnDisk, workspace: Workspace, paths: Sequence[str]) -> list[FileResult]:
        # The results stay in memory: writing a whole repository's cache again would cost more than the audit.
        options = replace(self._options, standard=disk.policy.standard, cache_folder=None)
        config = load_config(workspace, options)
        if self._cache is None or self._cache[:2] != (config, options):
            self._cache = config, options, Cache(options, workspace)
        return self.auditor.survey(workspace, paths, options, self._cache[2], self.stop_if_abandoned).files

    def _workspace(self, texts: Texts) -> tuple[_OnDisk, Workspace]:
        disk = self._disk = self._disk or _OnDisk(self.root, self._baseline)
        drafts: dict[str, Path | None] = {}
        for number, (path, text) in enumerate(texts.items()):
            if not is_settings_file(path):  # settings count once they are saved, as the policy in them does
                drafts[path] = draft = Path(self._scratch.name, f"{number}{PurePosixPath(path).suffix}")
                draft.write_bytes(text.encode(errors="replace"))
        return disk, Workspace(self.root, drafts, disk.tree, disk.tracked)


def _may_be_include(file: FileResult) -> bool:
    """A component is left out: its findings are the same whichever files are audited with it."""
    dialect = dialect_named(file.ui_type)
    return not (file.whole_page or dialect.updates_in_place)


def _pages_that_use(path: str, workspace: Workspace, policy: Policy) -> list[str]:
    name = PurePosixPath(path).name.partition(".")[0].lstrip("_").encode()
    others = (it for it in workspace.files_ending(PurePosixPath(path).suffix) if it != path)
    candidates = [it for it in others if _mentions(it, name, workspace) and not policy.excludes(it)]
    index, pages = UsageIndex(workspace), list[str]()
    for candidate in candidates:
        pages += index.users_of([path], [candidate])
        if len(pages) == PAGES_FOR_AN_INCLUDE:
            break
    return pages


def _mentions(path: str, name: bytes, workspace: Workspace) -> bool:
    try:
        return name in workspace.read(path, MAX_MARKUP_BYTES)
    except FileError:
        return False
