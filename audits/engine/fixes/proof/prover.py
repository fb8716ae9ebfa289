"""Proves a set of fixes on every page that they reach."""

import asyncio
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice

from msgspec.structs import replace

from audits.engine.auditor import Auditor
from audits.engine.config import load_config
from audits.engine.documents.formats import kind_of
from audits.engine.edits.model import Fix
from audits.engine.edits.patching import PatchError
from audits.engine.errors import FileError
from audits.engine.findings import FileResult, FileStatus
from audits.engine.fixes.proof.page_names import PageNames
from audits.engine.fixes.proof.page_proof import Camera, Change, PageProof
from audits.engine.fixes.proof.project_code import ProjectCode
from audits.engine.markup.dialects import PLAIN_HTML, choose_dialect
from audits.engine.options import AuditOptions
from audits.engine.pipeline.browsing import MAX_STAGES
from audits.engine.pipeline.survey import Survey
from audits.engine.rules.unseen import listed, listed_sheets, qualified
from audits.engine.workspace import ProjectFiles, Workspace

PAGES_AT_ONCE = 16
PROOFS_KEPT = 16  # each holds its snapshots


class Prover:
    def __init__(self, auditor: Auditor, original: Workspace, options: AuditOptions) -> None:
        self._auditor, self._options = auditor, options
        self._config = load_config(original, options)
        self._code = ProjectCode(original)  # no fix edits a selector
        self._names = PageNames(original)
        self._proven: dict[str, frozenset[Change]] = {}  # by page
        self._proofs: dict[str, PageProof] = {}  # on the files as they are, for the next ways of refused fixes
        self._included: dict[str, set[str]] = {}

    def graded(self, survey: Survey) -> Survey:
        """With each fix told what the rest of the project keeps from being compared, which one file's audit cannot."""
        fixes, files = dict(survey.fixes), []
        for file in survey.files:
            findings = []
            for finding in file.violations:
                if ways := fixes.get(finding.fingerprint):
                    sources = survey.sources[file.path]
                    ways = [it for it in ways if not (it.page_name and self._names.is_shared(it.page_name, file.path))]
                    fixes[finding.fingerprint] = ways = [qualified(it, self._unseen(file, sources, it)) for it in ways]
                findings.append(replace(finding, fix=ways[0].grade) if ways else finding)
            files.append(replace(file, violations=findings))
        return replace(survey, files=files, fixes=fixes)

    def _unseen(self, file: FileResult, sources: set[str], fix: Fix) -> list[str]:
        if file.ui_type == PLAIN_HTML.name and file.whole_page:  # it has only what it links
            return listed("the library", self._code.unread_by(sources))
        # An attribute changes the look only through a selector, and those of plain CSS are all compared.
        is_visual = any("<" in it.new for it in fix.edits) or {*fix.may_change} & {"tag", "colour", "background"}
        sheets = self._code.sheets_for({file.path, *file.uses})
        not_rendered = [it for it in sheets if it not in sources and (is_visual or not it.endswith(".css"))]
        # A whole page loads its own libraries, and those are named already.
        libraries = self._code.imported if file.whole_page else [*self._code.imported, *self._code.loaded_by_hosts]
        return [*listed_sheets(not_rendered), *listed("the library", libraries)]

    def prove(self, changes: Sequence[Change], workspace: Workspace, survey: Survey) -> None:
        """Gives a refusal to each change that does more than it declares. Those that remain hold together."""
        while due := self._due(changes, workspace, survey):
            self._auditor.complete(self._prove_pages(due, workspace))

    def forget_proofs(self) -> None:
        """The files have changed."""
        self._proofs = {}

    def _due(self, changes: Sequence[Change], workspace: Workspace, survey: Survey) -> dict[str, list[Change]]:
        """Each page whose changes are not those that were last proven on it."""
        standing = [(it, {edit.path for edit in it.edits}) for it in changes if not it.refusal]
        pages = [it for it in survey.files if it.status != FileStatus.FAILED and not kind_of(it.path)]
        reached = {it.path: [one for one, paths in standing if paths & survey.sources[it.path]] for it in pages}
        users = [it.path for it in pages if it.uses and reached[it.path]]
        included = {path for user in users for path in self._includes(user, workspace)}
        return {
            path: some
            for path, some in reached.items()
            if some and path not in included and self._proven.get(path) != frozenset(some)
        }

    def _includes(self, path: str, workspace: Workspace) -> set[str]:
        """As in an audit, these are shown only inside the pages that use them."""
        if path not in self._included:
            self._included[path], project = set(), ProjectFiles(workspace)
            with suppress(FileError):
                dialect = choose_dialect(path, project, self._options.dialect)
                self._included[path] = dialect.read(project.required_source(path), project).includes - {path}
        return self._included[path]

    async def _prove_pages(self, due: dict[str, list[Change]], workspace: Workspace) -> None:
        paths = list(due)
        shares = [paths[at : at + PAGES_AT_ONCE] for at in range(0, len(paths), PAGES_AT_ONCE)]

        async def work(queue: Iterator[list[str]]) -> None:
            async with self._auditor.stage(self._options.file_deadline) as stage:
                camera = Camera(stage)
                for share in queue:
                    await self._prove_share({path: due[path] for path in share}, workspace, camera)

        queue = iter(shares)
        await asyncio.gather(*(work(queue) for _ in range(min(MAX_STAGES, os.cpu_count() or 1, len(shares)))))

    async def _prove_share(self, due: dict[str, list[Change]], workspace: Workspace, camera: Camera) -> None:
        proofs = {path: it for path in due if (it := self._proofs.pop(path, None))}
        for path, proof in proofs.items():
            proof.keep_to(due[path])
        proven: dict[str, set[Change]] = {path: set() for path in due}
        pairs = sorted(((path, it) for path, changes in due.items() for it in changes), key=lambda it: _step(it[1]))
        for (_, path), group in groupby(pairs, key=lambda it: (_step(it[1]), it[0])):
            changes = [change for _, change in group]
            try:
                if path not in proofs:
                    proofs[path] = PageProof(path, workspace, self._config, self._options.dialect, self._code)
                await proofs[path].prove(changes, camera)
            except (FileError, PatchError) as error:
                for change in changes:
                    change.refusal = change.refusal or f"{path} could not be compared: {str(error).rstrip('.')}"
            proven[path].update(it for it in changes if not it.refusal)
        self._proofs |= dict(islice(proofs.items(), max(0, PROOFS_KEPT - len(self._proofs))))
        self._proven |= {path: frozenset(changes) for path, changes in proven.items()}


def _step(change: Change) -> tuple[bool, ...]:
    """Fixes that may change something anywhere on a page are proven apart, or they would cover for the others."""
    return tuple(aspect in change.aspects for aspect in ("background", "colour", "layout"))
