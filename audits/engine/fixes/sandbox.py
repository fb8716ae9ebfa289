"""Where edited files are tried out. Nothing under the root is ever written."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from audits.engine.auditor import Auditor, OnProgress
from audits.engine.documents.conversion import is_converted, needs_converting
from audits.engine.documents.formats import kind_of
from audits.engine.documents.model import Reading
from audits.engine.edits.patching import PatchError
from audits.engine.errors import FileError
from audits.engine.findings import FileStatus
from audits.engine.fixes.attempts import is_read_only
from audits.engine.fixes.proof.prover import Prover
from audits.engine.limits import MAX_DOCUMENT_BYTES
from audits.engine.markup.dialects import holds_markup
from audits.engine.options import AuditOptions
from audits.engine.pipeline.cache import Cache
from audits.engine.pipeline.survey import Survey
from audits.engine.pipeline.usage_index import STYLE_SOURCE, UsageIndex
from audits.engine.workspace import CONTENT, Workspace, digest


class Sandbox:
    def __init__(
        self,
        auditor: Auditor,
        files: Workspace,
        paths: Sequence[str],
        options: AuditOptions,
        scratch: Path,
        in_place: bool,
    ) -> None:
        self.paths = dict.fromkeys(paths)
        self.original = files
        self.contents: dict[str, bytes] = {}  # of the files taken up, with the fixes kept so far
        self.digests: dict[str, str] = {}  # of files as they were audited
        self.untouchable: dict[str, str] = {}
        self._auditor, self._scratch, self._in_place = auditor, scratch, in_place
        self._asked, self._options = options, replace(options, pictures=False, views=0)
        self._cache = Cache(options, self.original)
        self.prover = Prover(auditor, self.original, options)
        self._other_pages: list[str] = []
        self._drafts: dict[str, tuple[Path, bytes]] = {}
        self._read: dict[str, tuple[bytes, Reading]] = {}  # each document's last draft, which may be tried again

    def first_survey(self, on_progress: OnProgress) -> Survey:
        survey = self._auditor.survey(self.original, list(self.paths), self._asked, self._cache, on_progress)
        self.digests = {file.path: file.digest for file in survey.files}
        self._cache = self._cache.for_drafts()
        return self.prover.graded(survey)

    def with_other_pages(self, survey: Survey) -> Survey:
        """Adds the other pages that use an edited stylesheet, so that the fix is checked on them too."""
        edited = {edit.path for fixes in survey.fixes.values() for fix in fixes for edit in fix.edits}
        if sheets := set(filter(STYLE_SOURCE.search, edited)):
            files = self.original
            others = (it for it in files.walked if it not in self.paths)
            pages = sorted(it for it in others if holds_markup(it, files))
            self._other_pages = UsageIndex(files, self._options.cache_folder).reached_by(sheets, pages)
        return survey.updated(self._auditor.survey(self.original, self._other_pages, self._options, self._cache))

    def take_up(self, paths: set[str]) -> None:
        """Raises PatchError if one of the files may not be edited."""
        for path in paths - self.contents.keys():
            try:
                self.contents[path] = self._editable(path)
            except PatchError as error:
                self.untouchable[path] = str(error)
                raise

    def _editable(self, path: str) -> bytes:
        try:
            data = self.original.read(path, MAX_DOCUMENT_BYTES)
        except FileError as error:
            raise PatchError(f"{path}: {error}") from error
        self.digests[path] = self.digests.get(path) or self.original.answer(f"{CONTENT}:{path}")
        if digest(data) != self.digests[path]:
            raise PatchError(f"{path} has changed since it was audited.")
        if self._in_place and is_read_only(self.original.file(path)):
            raise PatchError(f"{path} is read-only.")
        return data

    def current(self) -> Workspace:
        """The files with the fixes kept so far."""
        return self._workspace(self.contents)

    def changed_files(self) -> dict[str, bytes]:
        return {path: data for path, data in self.contents.items() if digest(data) != self.digests[path]}

    def survey_with(self, files: Mapping[str, bytes], before: Survey) -> Survey:
        """Of all that `files` may change. Markup goes in whole, as includes depend on pages; the cache spares most."""
        workspace = self._workspace(self.contents | dict(files))
        readable = {file.path for file in before.files if file.status != FileStatus.FAILED}
        has_markup = not all(map(kind_of, files))
        due = [it for it in self.paths if it in files or (has_markup and it in readable and not kind_of(it))]
        other_pages = [it for it in self._other_pages if it in readable and has_markup]
        known = {path: it for path, (data, it) in self._read.items() if files.get(path) is data}
        due = [it for it in due if it not in known]
        survey = self.prover.graded(self._auditor.survey(workspace, due, self._options, self._cache))
        self._read |= {it.path: (files[it.path], survey.reading_of(it)) for it in survey.files if kind_of(it.path)}
        for reading in known.values():
            survey.add_document(reading)
        return survey.updated(self._auditor.survey(workspace, other_pages, self._options, self._cache))

    def survey_renamed(self, names: Mapping[str, str]) -> Survey:
        """Of the converted files, under the names that they will have."""
        workspace = self._workspace({new: self.contents[old] for old, new in names.items()})
        return self._auditor.survey(workspace, list(names.values()), self._options, self._cache)

    def pictures_in(self, documents: list[str]) -> dict[str, bytes]:
        """Of their findings, with the fixes kept so far."""
        options = replace(self._options, pictures=True)
        return self._auditor.survey(self.current(), documents, options, self._cache).pictures

    def photograph(self, places: list[tuple[str, int]], survey: Survey) -> Survey:
        """The pages that the fixes reach, once more, for their views and the portraits of the elements at `places`."""
        changed = self.changed_files().keys()
        due = [it for it in self.paths if survey.sources.get(it, set()) & changed and not kind_of(it)]
        workspace = self._workspace(self.contents)
        options = replace(self._options, portraits=places, views=self._asked.views)
        return self._auditor.survey(workspace, due, options, Cache(options, workspace))

    def _workspace(self, files: Mapping[str, bytes]) -> Workspace:
        for path, data in files.items():
            file, written = self._drafts.get(path) or (self._scratch / str(len(self._drafts)), None)
            if data is not written:
                file = file.with_suffix(_ending_of(path, data))
                file.write_bytes(data)
                self._drafts[path] = (file, data)
        drafts = {path: self._drafts[path][0] for path in files}
        return Workspace(
            self.original.root, {**self.original.drafts, **drafts}, self.original.walked, self.original.tracked
        )


def _ending_of(path: str, data: bytes) -> str:
    """A converted file keeps its path until it is saved. Its draft's ending tells the reader what it now is."""
    kind = kind_of(path) or ""
    return f".{kind}" if is_converted(path) and not needs_converting(data, kind) else Path(path).suffix
