from collections.abc import Iterable, Sequence

from audits.gate.standing import standing_of
from audits.models import Run, StoredFinding, Trace
from audits.runs.signals import gate_changed
from studio.projects.models import Project
from studio.timeline.events import announce_change

BATCH_SIZE = 500


def reconsider(project: Project, fingerprints: Sequence[str], trace_keys: Iterable[int | None] = ()) -> None:
    """After a decision about these findings, brings lists, open pages and releases up to date."""
    keys = set(filter(None, trace_keys))
    latest = StoredFinding.objects.filter(run__in=project.traces.values("latest_run"))
    for start in range(0, len(fingerprints), BATCH_SIZE):
        holding = latest.filter(fingerprint__in=fingerprints[start : start + BATCH_SIZE])
        keys.update(holding.values_list("run__trace", flat=True))
    for trace in project.traces.filter(pk__in=keys):
        Trace.objects.filter(pk=trace.pk).update(status=standing_of(trace.runs.latest("number")).status)
        announce_change(trace.timeline_id)
    gate_changed.send(Run, project=project)
