"""The engine's entrance."""

import asyncio
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Self

from audits.engine.assembly import assemble
from audits.engine.browser.pool import Chromium, Stage
from audits.engine.cache import Cache
from audits.engine.config import load_config
from audits.engine.documents.batch import read_documents
from audits.engine.documents.formats import kind_of
from audits.engine.documents.model import DocumentOptions
from audits.engine.errors import AuditError, FileError
from audits.engine.examiner import Examiner
from audits.engine.findings import Audit, FileStatus
from audits.engine.markup.dialects import choose_dialect
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.pieces import Template
from audits.engine.options import AuditOptions, Progress
from audits.engine.sightings import Examination, Key
from audits.engine.workspace import Project, Workspace

MAX_STAGES = 4
FILES_PER_STAGE = 8  # below this, opening another page costs more than it saves

logger = logging.getLogger(__name__)


class Auditor:
    """Keeps Chromium warm between audits. Use it as a context manager, from one thread."""

    def __init__(self) -> None:
        self._runner = asyncio.Runner()
        self._chromium = Chromium()
        self.files_read: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        with self._runner:
            self._runner.run(self._chromium.close())

    def audit(
        self,
        root: Path,
        paths: Sequence[str],
        options: AuditOptions,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> Audit:
        """`paths` are relative to `root`. A bad file fails alone; AuditError means that no audit was possible."""
        workspace = Workspace(root)
        self.files_read = workspace.files_read
        paths = list(dict.fromkeys(paths))
        done = count(1)

        def report(path: str, status: FileStatus) -> None:
            if on_progress:
                on_progress(Progress(path, status, next(done), len(paths)))

        markup = [path for path in paths if not kind_of(path)]
        audit = Audit(files=[])
        if markup:
            audit = self._runner.run(_Batch(workspace, markup, options, self._chromium, report).run())
        settings = DocumentOptions(pictures=options.pictures, default_language=load_config(workspace).default_language)
        for reading in read_documents(workspace, [path for path in paths if kind_of(path)], settings):
            audit.files.append(reading.result)
            audit.pictures |= reading.pictures
            report(reading.result.path, reading.result.status)
        order = {path: number for number, path in enumerate(paths)}
        audit.files.sort(key=lambda file: order[file.path])
        return audit


class _Batch:
    def __init__(
        self,
        workspace: Workspace,
        paths: Sequence[str],
        options: AuditOptions,
        chromium: Chromium,
        on_progress: Callable[[str, FileStatus], None],
    ) -> None:
        self.workspace = workspace
        self.paths = list(dict.fromkeys(paths))
        self.options = options
        self.chromium = chromium
        self.on_progress = on_progress
        self.config = load_config(workspace)
        # Pictures are not kept, so an audit that wants them cannot use what is.
        folder = None if options.pictures else options.cache_folder
        self.cache = Cache(folder, workspace, [self.config, options.dialect, options.quick])
        self.examinations: dict[str, Examination] = {}
        self.prepared: dict[str, tuple[Project, Dialect, Template]] = {}
        self.pictures: dict[Key, bytes] = {}
        self.finished: set[str] = set()

    async def run(self) -> Audit:
        for path in self.paths:
            self.examinations[path] = self.cache.get(path) or self._read(path)
        every = list(self.examinations.values())

        # An include is judged inside the pages that use it, and alone only if none of them could be audited.
        included = {path for it in every for path in it.includes if path != it.path}
        await self._examine([path for path in self.paths if path not in included])
        shown = {path for it in self._usable(included) for path in it.includes}
        await self._examine([path for path in self.paths if path in included and path not in shown])

        for path in self.paths:
            self._report(path)
        every = list(self.examinations.values())
        self.cache.save(every)
        return assemble([_left_to_pages(it) if it.path in shown else it for it in every], self.pictures)

    def _usable(self, included: set[str]) -> list[Examination]:
        return [it for it in self.examinations.values() if it.path not in included and not it.failure]

    def _read(self, path: str) -> Examination:
        project = Project(self.workspace)
        examination = Examination(path=path, ui_type="unknown", answers=project.answers)
        with _failing_alone(examination):
            if path.endswith("/"):
                raise FileError("The folder cannot be read.")
            dialect = choose_dialect(path, project, self.options.dialect)
            examination.ui_type = dialect.name
            template = dialect.read(project.required_source(path), project)
            examination.includes, examination.layouts = template.includes - {path}, template.layouts - {path}
            self.prepared[path] = (project, dialect, template)
        return examination

    async def _examine(self, paths: list[str]) -> None:
        due = [path for path in paths if not (self.examinations[path].rendered or self.examinations[path].failure)]
        for path in sorted(set(paths) - set(due)):
            self._report(path)
        stages = min(MAX_STAGES, os.cpu_count() or 1, -(-len(due) // FILES_PER_STAGE))
        queue = iter(due)
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(stages):
                    group.create_task(self._work(queue))
        except* AuditError as errors:
            raise errors.exceptions[0] from None

    async def _work(self, queue: Iterator[str]) -> None:
        stage = Stage(self.chromium, self.options.file_deadline)
        try:
            for path in queue:
                if path not in self.prepared:
                    self.examinations[path] = self._read(path)
                examination = self.examinations[path]
                if not examination.failure:
                    project, dialect, template = self.prepared.pop(path)
                    examiner = Examiner(examination, project, self.pictures if self.options.pictures else None)
                    with _failing_alone(examination):
                        await examiner.examine(template, dialect, self.config, stage)
                self._report(path)
        finally:
            await stage.close()

    def _report(self, path: str) -> None:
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
    return Examination(path=examination.path, ui_type=examination.ui_type, failure=examination.failure)


@contextmanager
def _failing_alone(examination: Examination) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        examination.failure = str(error)
    except RecursionError:
        examination.failure = "The file is nested too deeply to be read."
    except AuditError:
        raise
    except Exception as error:
        logger.exception("Auditing %s failed", examination.path)
        examination.failure = f"A fault in the studio stopped this file's audit: {error!r}"
