"""The copy of each trace's answer that lists filter on and show."""

from audits.gate.standing import gate_of
from audits.models import Trace
from studio.timeline.events import announce_change


def relist(trace: Trace) -> None:
    """Call it whenever the trace's answer may have changed, with the project's lock held."""
    Trace.objects.filter(pk=trace.pk).update(status=gate_of(trace).status)
    announce_change(trace.timeline_id)
