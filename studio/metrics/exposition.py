"""The studio's metrics, read from the database at each scrape."""

from collections.abc import Iterator

from prometheus_client.core import (
    CounterMetricFamily,
    Exemplar,
    GaugeMetricFamily,
    HistogramMetricFamily,
)
from prometheus_client.core import Metric as Family
from prometheus_client.registry import Collector

from studio.jobs.turns import waiting_by_queue
from studio.outbox.sender import pending_deliveries
from studio.projects.models import Project
from studio.telemetry.counting import SUM, Histogram, Metric, Series, declared_metrics, totals
from studio.telemetry.models import Sample


class StudioCollector(Collector):
    def collect(self) -> Iterator[Family]:
        samples, projects = totals(), list(Project.objects.select_related("tenant"))
        for metric in declared_metrics():
            yield _histogram(metric, samples) if isinstance(metric, Histogram) else _family(metric, samples, projects)
        depth = GaugeMetricFamily("a11y_queue_depth", "Jobs that wait for a worker.", labels=["queue"])
        for queue, waiting in waiting_by_queue().items():
            depth.add_metric([queue.value], waiting)
        yield depth
        unsent = pending_deliveries().count()
        yield GaugeMetricFamily(
            "a11y_webhook_deliveries_pending", "Events that wait to be sent or tried again.", unsent
        )


def _family(metric: Metric, samples: dict[Series, Sample], projects: list[Project]) -> Family:
    names = ["tenant", "project", *filter(None, [metric.label])]
    family_type = CounterMetricFamily if metric.kind == "counter" else GaugeMetricFamily
    family = family_type(metric.name, metric.help, labels=names)
    for project in projects:
        for label in metric.values:
            sample = samples.get((metric.name, project.pk, label))
            values = [project.tenant.slug, project.slug, label][: len(names)]
            # Counts start at 0, or Prometheus would miss the first increase. A missing score is omitted.
            if isinstance(family, CounterMetricFamily):
                family.add_metric(values, sample.value if sample else 0, exemplar=_exemplar(sample))
            elif sample or metric.kind == "tally":
                family.add_metric(values, sample.value if sample else 0)
    return family


def _histogram(metric: Histogram, samples: dict[Series, Sample]) -> Family:
    buckets: list[tuple[str, float] | tuple[str, float, Exemplar]] = []
    so_far = 0.0
    for bound in metric.buckets:
        sample = samples.get((metric.name, None, bound))
        so_far += sample.value if sample else 0
        exemplar = _exemplar(sample)
        buckets.append((bound, so_far, exemplar) if exemplar else (bound, so_far))
    total = samples.get((metric.name, None, SUM))
    return HistogramMetricFamily(metric.name, metric.help, buckets, total.value if total else 0)


def _exemplar(sample: Sample | None) -> Exemplar | None:
    return Exemplar(**sample.exemplar) if sample and sample.exemplar else None
