"""A rollup's analysis and heatmaps, cut to a size that does not grow with the project."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from itertools import islice
from typing import TypeVar

import msgspec
from django.db.models import QuerySet

from audits.analysis.insights.analysis import Analysis, analyse
from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.heatmap import (
    NO_CRITERION,
    Cell,
    CriterionColumns,
    Heatmap,
    RuleColumns,
    cells_of,
    file_rows,
    folder_rows,
    heatmap_of,
)
from audits.analysis.insights.library import Library
from audits.engine.findings import Record, Severity
from audits.engine.rules.wcag import CRITERIA
from audits.insights.filters import Filters
from audits.insights.models import FileState, Rollup
from audits.insights.totals import sums_of
from audits.insights.weeks import week_of

ENTRIES_KEPT, NAMES_KEPT = 100, 20
ANY_SEVERITY = ""
Kept = TypeVar("Kept")
FACTS = msgspec.msgpack.Decoder(FileFacts)


class Summary(Record, kw_only=True):
    analysis: Analysis
    sums: dict[str, int]
    pattern_count: int
    template_count: int
    files_by_rule: Heatmap
    folders_by_criterion: Heatmap
    earliest_audit: datetime | None


class Slice(Record, kw_only=True):
    """The files of one format that were last audited in one week. Any filter over many projects is a sum of these."""

    format: str
    week: date
    sums: dict[str, int]
    criteria: dict[str, dict[str, Cell]]  # by severity, then criterion


def current_states(rollup: Rollup, filters: Filters) -> QuerySet[FileState]:
    return filters.narrow(rollup.files.filter(until=None))


def dated_facts(states: QuerySet[FileState]) -> list[tuple[FileFacts, datetime]]:
    rows = [(FACTS.decode(packed), since) for packed, since in states.values_list("packed_facts", "since")]
    return sorted(rows, key=lambda it: it[0].path)


def summary_of(rollup: Rollup, filters: Filters) -> Summary:
    if not filters.format and not filters.severity:
        whole = _unpacked(rollup.summary, Summary) or summarise(rollup)[0]
        if not whole.earliest_audit or week_of(whole.earliest_audit) >= filters.first_week:
            return whole
    return _summary(rollup, dated_facts(current_states(rollup, filters)), filters.severity)


def slices_of(rollup: Rollup, filters: Filters) -> list[Slice]:
    slices = _unpacked(rollup.slices, list[Slice]) or summarise(rollup)[1]
    return [it for it in slices if filters.format in ("", it.format) and it.week >= filters.first_week]


def summarise(rollup: Rollup) -> tuple[Summary, list[Slice]]:
    """Keeps the result, unless another run has come in meanwhile."""
    dated = dated_facts(current_states(rollup, Filters()))
    summary, slices = _summary(rollup, dated, None), _slices(dated)
    Rollup.objects.filter(pk=rollup.pk, revision=rollup.revision).update(
        summary=msgspec.msgpack.encode(summary), slices=msgspec.msgpack.encode(slices)
    )
    return summary, slices


def _unpacked(packed: bytes | memoryview | None, kind: type[Kept]) -> Kept | None:
    with suppress(msgspec.DecodeError):  # none yet, or written by another version
        return msgspec.msgpack.decode(packed or b"", type=kind)
    return None


def _summary(rollup: Rollup, dated: list[tuple[FileFacts, datetime]], severity: Severity | None) -> Summary:
    files = [file for file, _ in dated]
    analysis = analyse(Library(files, rollup.insight_settings, severity))
    return Summary(
        sums=sums_of(files),
        pattern_count=len(analysis.patterns),
        template_count=len(analysis.templates),
        analysis=_shortened(analysis),
        files_by_rule=heatmap_of(file_rows(files, severity), RuleColumns(files, severity), severity),
        folders_by_criterion=heatmap_of(
            folder_rows(files, severity), CriterionColumns.failed_in(files, severity), severity
        ),
        earliest_audit=min((since for _, since in dated), default=None),
    )


def _shortened(analysis: Analysis) -> Analysis:
    """Every list that is cut has its full count beside it."""
    insights, documents = analysis.insights, analysis.documents
    del analysis.patterns[ENTRIES_KEPT:], analysis.templates[ENTRIES_KEPT:]
    for names in (
        *(it.affected_files for it in analysis.patterns),
        *(it.files for it in analysis.templates),
        *(insights.coverage.failed, insights.coverage.partial, insights.folders, insights.producers),
        documents.missing_titles,
    ):
        del names[NAMES_KEPT:]
    documents.authors = dict(islice(documents.authors.items(), NAMES_KEPT))
    return analysis


def _slices(dated: Iterable[tuple[FileFacts, datetime]]) -> list[Slice]:
    by_moment, groups = defaultdict(list), defaultdict(list)
    for file, since in dated:
        by_moment[file.scope.ui_type, since].append(file)
    for (ui_type, since), files in by_moment.items():
        groups[ui_type, week_of(since)] += files
    columns = CriterionColumns([*CRITERIA, NO_CRITERION])
    return [
        Slice(
            format=ui_type,
            week=week,
            sums=sums_of(files),
            criteria={
                severity or ANY_SEVERITY: {
                    key: it for key, it in cells_of(files, columns, severity).items() if it.files
                }
                for severity in (None, *Severity)
            },
        )
        for (ui_type, week), files in groups.items()
    ]
