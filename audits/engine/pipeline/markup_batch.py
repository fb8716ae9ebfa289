"""Audits many pages and templates, each shared file within the pages that use it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from audits.engine.config import Config
from audits.engine.errors import EmptyFile, FileError
from audits.engine.findings import FileStatus
from audits.engine.markup.dialects import choose_dialect, dialect_named, dialect_of_empty
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.pieces import Template
from audits.engine.options import AuditOptions
from audits.engine.pipeline.assembly import assemble
from audits.engine.pipeline.blame import blame, components_to_compare
from audits.engine.pipeline.cache import Cache
from audits.engine.pipeline.failures import failing_alone
from audits.engine.pipeline.photographer import Photographer
from audits.engine.pipeline.survey import Survey
from audits.engine.sightings import Examination
from audits.engine.workspace import CONTENT, ProjectFiles, Workspace


class MarkupBatch:
    def __init__(
        self,
        workspace: Workspace,
        paths: Sequence[str],
        options: AuditOptions,
        config: Config,
        cache: Cache,
        in_browser: Callable[["MarkupBatch", list[str]], None],
        on_progress: Callable[[str, FileStatus], None],
    ) -> None:
        self.workspace = workspace
        self.paths = paths
        self.options = options
        self._in_browser = in_browser
        self.on_progress = on_progress
        self.config = config
        self.cache = cache
        self.examinations: dict[str, Examination] = {}
        self.prepared: dict[str, tuple[ProjectFiles, Dialect, Template]] = {}
        self.photographer = Photographer(options)
        self.finished: set[str] = set()

    def read(self) -> list[Examination]:
        """Reads the files that `examinations` does not have yet. It needs no browser."""
        known = self.examinations
        self.examinations = {
            path: known.get(path) or self.cache.get(path, self.workspace) or self.read_file(path) for path in self.paths
        }
        return list(self.examinations.values())

    def examine_each(self) -> list[Examination]:
        """For a share of a larger batch, from which the includes have been left out."""
        self.read()
        self._examine(list(self.paths))
        return list(self.examinations.values())

    def run(self) -> Survey:
        every = self.read()

        # An include is judged inside the pages that use it, and alone only if none of them could be audited.
        included = {path for it in every for path in it.includes if path != it.path}
        self._examine([path for path in self.paths if path not in included])
        shown = {path for it in self._usable(included) for path in it.includes}
        self._examine([path for path in self.paths if path in included and path not in shown])

        for path in self.paths:
            self.report(path)
        every = list(self.examinations.values())
        components = self._examine_aside(components_to_compare(every))
        self.cache.save([*every, *components])
        blamed = blame([_left_to_pages(it) if it.path in shown else it for it in every], components)
        return assemble(blamed.examinations, self.photographer, blamed.reaches)

    def _examine_aside(self, paths: list[str]) -> list[Examination]:
        options = replace(self.options, dialect=None, pictures=False, views=0, portraits=[])
        aside = MarkupBatch(self.workspace, paths, options, self.config, self.cache, self._in_browser, lambda *_: None)
        return aside.examine_each()

    def _usable(self, included: set[str]) -> list[Examination]:
        return [it for it in self.examinations.values() if it.path not in included and not it.failure]

    def read_file(self, path: str) -> Examination:
        project = ProjectFiles(self.workspace)
        examination = Examination(path=path, ui_type="unknown", answers=project.answers)
        with failing_alone(examination):
            if path.endswith("/"):
                raise FileError("The folder cannot be read.")
            try:
                dialect = choose_dialect(path, project, self.options.dialect)
                examination.ui_type = dialect.name
                template = dialect.read(project.required_source(path), project)
            except EmptyFile:
                name = self.options.dialect or dialect_of_empty(path, project)
                if name is None or not dialect_named(name).is_template:
                    raise
                examination.ui_type, dialect, template = name, dialect_named(name), Template([])
            examination.includes, examination.layouts = template.includes - {path}, template.layouts - {path}
            examination.digest = project.answers[f"{CONTENT}:{path}"]
            self.prepared[path] = (project, dialect, template)
        return examination

    def _examine(self, paths: list[str]) -> None:
        due = [path for path in paths if not (self.examinations[path].rendered or self.examinations[path].failure)]
        for path in sorted(set(paths) - set(due)):
            self.report(path)
        if due:
            self._in_browser(self, due)

    def report(self, path: str) -> None:
        if path not in self.finished:
            self.finished.add(path)
            examination = self.examinations[path]
            is_partial = any(gap.holder == path for gap in examination.gaps)
            status = (
                FileStatus.FAILED if examination.failure else FileStatus.PARTIAL if is_partial else FileStatus.AUDITED
            )
            self.on_progress(path, status)


def _left_to_pages(examination: Examination) -> Examination:
    """The cache may remember an include from a time when it was audited alone."""
    return replace(examination, sightings=[], dropped=[], gaps=[], not_checked=[], controls=set())
