"""The engine's entrance."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from audits.engine.config import load_config
from audits.engine.documents.formats import kind_of
from audits.engine.documents.model import DocumentOptions
from audits.engine.findings import Audit, FileResult, FileStatus
from audits.engine.options import AuditOptions, Progress
from audits.engine.pipeline.cache import Cache
from audits.engine.pipeline.markup_batch import MarkupBatch
from audits.engine.pipeline.survey import Survey
from audits.engine.sites.request import SiteRequest
from audits.engine.workspace import Workspace

if TYPE_CHECKING:
    from audits.engine.browser.pool import Stage
    from audits.engine.pipeline.browsing import Browsing

OnProgress = Callable[[Progress], None] | None
Result = TypeVar("Result")


class Auditor:
    """Keeps Chromium warm between audits. Use it as a context manager, from one thread."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        if "_browsing" in vars(self):
            self._browsing.close()

    @cached_property
    def _browsing(self) -> "Browsing":
        from audits.engine.pipeline.browsing import Browsing  # most of an audit's imports

        return Browsing()

    def audit(
        self, root: Path | Workspace, paths: Sequence[str], options: AuditOptions, on_progress: OnProgress = None
    ) -> Audit:
        """`paths` are relative to `root`. A bad file fails alone; AuditError means that no audit was possible."""
        workspace = root if isinstance(root, Workspace) else Workspace(root)
        return self.survey(workspace, paths, options, Cache(options, workspace), on_progress).as_audit()

    def audit_site(self, request: SiteRequest, options: AuditOptions, on_progress: OnProgress = None) -> Audit:
        """A page that cannot be reached, or that leads to signing in, fails alone."""
        from audits.engine.sites.crawl import audit_site  # most audits are of files

        return self.complete(audit_site(self._browsing.chromium, request, options, on_progress))

    def batch(
        self,
        workspace: Workspace,
        paths: Sequence[str],
        options: AuditOptions,
        on_file: Callable[[str, FileStatus], None],
    ) -> MarkupBatch:
        """A batch on this browser, for a caller that takes it step by step."""
        config, cache = load_config(workspace, options), Cache(options, workspace)
        return MarkupBatch(workspace, paths, options, config, cache, self._examine, on_file)

    def stage(self, deadline: float) -> AbstractAsyncContextManager["Stage"]:
        """A stage of this browser, for work that is run with `complete`."""
        return self._browsing.chromium.stage(deadline)

    def complete(self, work: Coroutine[Any, Any, Result]) -> Result:
        return self._browsing.runner.run(work)

    def _examine(self, batch: MarkupBatch, paths: list[str]) -> None:
        self._browsing.examine(batch, paths)

    def survey(
        self,
        workspace: Workspace,
        paths: Sequence[str],
        options: AuditOptions,
        cache: Cache,
        on_progress: OnProgress = None,
    ) -> Survey:
        order = {path: number for number, path in enumerate(dict.fromkeys(paths))}
        config, done = load_config(workspace, options), count(1)

        def report(path: str, status: FileStatus) -> None:
            if on_progress:
                on_progress(Progress(path, status, next(done), len(order)))

        survey = Survey(files=[])
        if markup := [path for path in order if not kind_of(path)]:
            cache.open(config)
            survey = MarkupBatch(workspace, markup, options, config, cache, self._examine, report).run()
        if documents := list(filter(kind_of, order)):
            from audits.engine.documents.batch import read_documents  # a commit seldom has any

            settings = DocumentOptions(pictures=options.pictures, default_language=config.default_language)
            for reading in read_documents(workspace, documents, settings):
                survey.add_document(reading)
                report(reading.result.path, reading.result.status)
        survey.files.sort(key=lambda file: order[file.path])
        add_missing_digests(survey.files, workspace)
        return survey


def add_missing_digests(files: Iterable[FileResult], workspace: Workspace) -> None:
    """A file that could not be audited needs one too, for a baseline or an override to know that it is unchanged."""
    for file in files:
        file.digest = file.digest or workspace.digest_of(file.path)
