"""Metrics are kept in the database, so every server gives the same figures, and a restart loses none.

A step is written in the transaction of the work that it counts, so it counts exactly when that work does.
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from studio.projects.models import Project
from studio.telemetry.models import Sample
from studio.telemetry.spans import current_ids

EXEMPLAR_CHARACTERS = 128  # OpenMetrics allows no more, over names and values
BATCH_SIZE = 500
SUM = "sum"

Series = tuple[str, int | None, str]


@dataclass(frozen=True)
class Metric:
    """Has a series for each project, and each of `values`. A gauge keeps its latest step; the others add them up."""

    name: str
    help: str
    kind: Literal["counter", "gauge", "tally"] = "counter"  # a tally is a counter whose name cannot end in _total
    label: str = ""
    values: tuple[str, ...] = ("",)

    def step(self, project: Project, trace_id: str, value: float = 1, label: str = "") -> Sample:
        return Sample(metric=self.name, project=project, label=label, value=value, exemplar=_exemplar(trace_id, value))


@dataclass(frozen=True)
class Histogram:
    """Has one set of buckets for the whole studio."""

    name: str
    help: str
    bounds: tuple[float, ...]

    @property
    def buckets(self) -> list[str]:
        return [*(str(float(bound)) for bound in self.bounds), "+Inf"]

    def steps(self, trace_id: str, value: float) -> list[Sample]:
        bucket = next(name for name in self.buckets if value <= float(name))
        return [
            Sample(metric=self.name, label=bucket, value=1, exemplar=_exemplar(trace_id, value)),
            Sample(metric=self.name, label=SUM, value=value),
        ]


def count(*steps: Sample) -> None:
    Sample.objects.bulk_create(steps)


def declared_metrics() -> list[Metric | Histogram]:
    return import_string(settings.METRICS)


def totals() -> dict[Series, Sample]:
    """One query, so it sees the rows either before a folding or after it."""
    return _merged(Sample.objects.order_by("at", "pk"))


@transaction.atomic
def fold_samples() -> None:
    """Replaces the rows of each series by one. Those that another process is folding are left to it."""
    rows = list(Sample.objects.select_for_update(skip_locked=True).order_by("at", "pk"))
    latest = _merged(rows)
    kept = {row.pk for row in latest.values()}
    folded = [row for row in rows if row.pk not in kept]
    for start in range(0, len(folded), BATCH_SIZE):
        Sample.objects.filter(pk__in=[row.pk for row in folded[start : start + BATCH_SIZE]]).delete()
    changed = [latest[series] for series in set(map(_series_of, folded))]
    Sample.objects.bulk_update(changed, ["value", "exemplar"], batch_size=BATCH_SIZE)


def _merged(rows: Iterable[Sample]) -> dict[Series, Sample]:
    """The last row of each series, made to stand for the earlier ones too."""
    gauges = {it.name for it in declared_metrics() if isinstance(it, Metric) and it.kind == "gauge"}
    latest: dict[Series, Sample] = {}
    for row in rows:
        if row.metric not in gauges and (earlier := latest.get(_series_of(row))):
            row.value += earlier.value
            row.exemplar = row.exemplar or earlier.exemplar
        latest[_series_of(row)] = row
    return latest


def _series_of(row: Sample) -> Series:
    return row.metric, row.project_id, row.label


def _exemplar(trace_id: str, value: float) -> dict[str, object] | None:
    labels = {"a11y_trace_id": trace_id}
    if ids := current_ids():
        both = labels | {"trace_id": ids["trace_id"]}
        labels = both if len("".join([*both, *both.values()])) <= EXEMPLAR_CHARACTERS else labels
    return {"labels": labels, "value": value, "timestamp": time.time()} if value else None
