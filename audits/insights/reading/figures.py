"""An analysis and its heatmaps, cut to a size that does not grow with the project."""

from collections.abc import Callable
from functools import cache, cached_property
from itertools import islice
from typing import Any, TypeVar

from audits.analysis.insights.analysis import Analysis, Insights, analyse
from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.heatmap import (
    CriterionColumns,
    Heatmap,
    RuleColumns,
    file_rows,
    folder_rows,
    heatmap_of,
)
from audits.analysis.insights.inventory import DocumentMetadata, coverage_of
from audits.analysis.insights.library import Library
from audits.analysis.insights.patterns import Pattern
from audits.analysis.insights.settings import InsightSettings
from audits.analysis.insights.templates import TemplateAnalysis
from audits.engine.findings import Record, Severity
from audits.insights.totals import sums_of
from audits.shared.remembering import remembered

Figure = TypeVar("Figure")
ENTRIES_KEPT, NAMES_KEPT = 100, 20


class Shortened(Record, kw_only=True):
    """Every list that is cut has its full count beside it."""

    insights: Insights
    patterns: list[Pattern]
    pattern_count: int
    templates: list[TemplateAnalysis]
    template_count: int
    documents: DocumentMetadata


class Figures:
    """Each is worked out only if a page asks for it. With a `key`, later pages get it without reading the files."""

    def __init__(
        self,
        read_files: Callable[[], list[FileFacts]],
        settings: InsightSettings,
        severity: Severity | None,
        key: tuple[object, ...] = (),
    ) -> None:
        self._files, self._settings, self._severity, self._key = cache(read_files), settings, severity, key
        self.sums = self._figure("sums", sums_of)
        self.coverage = self._figure("coverage", lambda files: coverage_of(files).summary)

    @cached_property
    def analysis(self) -> Shortened:
        return self._figure("analysis", lambda it: _shortened(analyse(Library(it, self._settings, self._severity))))

    @cached_property
    def files_by_rule(self) -> Heatmap:
        def work_out(files: list[FileFacts]) -> Heatmap:
            return heatmap_of(file_rows(files, self._severity), RuleColumns(files, self._severity), self._severity)

        return self._figure("files", work_out)

    @cached_property
    def folders_by_criterion(self) -> Heatmap:
        def work_out(files: list[FileFacts]) -> Heatmap:
            columns = CriterionColumns.failed_in(files, self._severity)
            return heatmap_of(folder_rows(files, self._severity), columns, self._severity)

        return self._figure("folders", work_out)

    def _figure(self, name: str, work_out: Callable[[list[FileFacts]], Figure]) -> Figure:
        if not self._key:
            return work_out(self._files())
        return remembered((name, *self._key), lambda: work_out(self._files()))


def _shortened(analysis: Analysis) -> Shortened:
    insights, documents = analysis.insights, analysis.documents
    lists: tuple[list[Any], ...] = (
        *(it.affected_files for it in analysis.patterns),
        *(it.files for it in analysis.templates),
        *(insights.coverage.failed, insights.coverage.partial, insights.folders, insights.producers),
        documents.missing_titles,
    )
    for names in lists:
        del names[NAMES_KEPT:]
    documents.authors = dict(islice(documents.authors.items(), NAMES_KEPT))
    return Shortened(
        insights=insights,
        patterns=analysis.patterns[:ENTRIES_KEPT],
        pattern_count=len(analysis.patterns),
        templates=analysis.templates[:ENTRIES_KEPT],
        template_count=len(analysis.templates),
        documents=documents,
    )
