"""A rollup's figures: the stored ones where they serve, else from its current files."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import TypeVar

import msgspec
from django.db.models import QuerySet

from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.heatmap import (
    Heatmap,
)
from audits.engine.findings import Record
from audits.insights.filters import Filters
from audits.insights.models import FileState, Rollup
from audits.insights.reading.figures import Figures, Shortened
from audits.insights.reading.rollups import Rollups
from audits.insights.reading.slices import Slice, slices_from
from audits.insights.weeks import week_of

Kept = TypeVar("Kept")


class Summary(Record, kw_only=True):
    """All of a rollup's unfiltered figures, as they are stored."""

    sums: dict[str, int]
    coverage: str
    analysis: Shortened
    files_by_rule: Heatmap
    folders_by_criterion: Heatmap
    earliest_audit: datetime | None


def current_states(rollups: Rollups, filters: Filters) -> QuerySet[FileState]:
    return filters.narrow(rollups.files.filter(until=None))


def dated_facts(rollups: Rollups, filters: Filters) -> list[tuple[FileFacts, datetime]]:
    states = current_states(rollups, filters).values_list("rollup", "packed_facts", "since")
    rows = [(rollups.facts_of(part, packed), since) for part, packed, since in states]
    return sorted(rows, key=lambda it: it[0].path)


def summary_of(rollups: Rollups, filters: Filters) -> Summary | Figures:
    if len(rollups.parts) == 1 and not filters.format and not filters.severity:
        whole = _unpacked(rollups.parts[0].summary, Summary) or summarise(rollups.parts[0])[0]
        if not whole.earliest_audit or week_of(whole.earliest_audit) >= filters.first_week:
            return whole
    return Figures(
        lambda: [file for file, _ in dated_facts(rollups, filters)],
        rollups.insight_settings,
        filters.severity,
        key_of(rollups, filters),
    )


def key_of(rollups: Rollups, filters: Filters) -> tuple[object, ...]:
    """Changes with anything that the filtered figures depend on."""
    versions = tuple((it.pk, it.updated_at, it.revision, it.branch.folder) for it in rollups.parts)
    return versions, filters.format, filters.severity, filters.first_week


def slices_of(parts: Iterable[Rollup], filters: Filters) -> list[Slice]:
    slices = (it for part in parts for it in _unpacked(part.slices, list[Slice]) or summarise(part)[1])
    return [it for it in slices if filters.format in ("", it.format) and it.week >= filters.first_week]


def summarise(rollup: Rollup) -> tuple[Summary, list[Slice]]:
    """Keeps the result, unless another run has come in meanwhile."""
    dated = dated_facts(Rollups([rollup]), Filters())
    figures, slices = Figures(lambda: [file for file, _ in dated], rollup.insight_settings, None), slices_from(dated)
    summary = Summary(
        sums=figures.sums,
        coverage=figures.coverage,
        analysis=figures.analysis,
        files_by_rule=figures.files_by_rule,
        folders_by_criterion=figures.folders_by_criterion,
        earliest_audit=min((since for _, since in dated), default=None),
    )
    Rollup.objects.filter(pk=rollup.pk, revision=rollup.revision).update(
        summary=msgspec.msgpack.encode(summary), slices=msgspec.msgpack.encode(slices)
    )
    return summary, slices


def _unpacked(packed: bytes | memoryview | None, kind: type[Kept]) -> Kept | None:
    with suppress(msgspec.DecodeError):  # none yet, or written by another version
        return msgspec.msgpack.decode(packed or b"", type=kind)
    return None
