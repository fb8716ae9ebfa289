"""Where a rule was reported."""

from django.db.models import Exists, OuterRef, Subquery

from audits.models import StoredFinding, Trace
from audits.shared.lookup import traces_of
from studio.projects.access import Actor


def traces_reporting(actor: Actor, rule_id: str, limit: int) -> list[Trace]:
    """The newest traces whose latest run has the rule. Each gets `first_finding`, the number of the first."""
    found = StoredFinding.objects.filter(rule_id=rule_id, run=OuterRef("latest_run"))
    traces = traces_of(actor).filter(Exists(found))
    first = Subquery(found.order_by("number").values("number")[:1])
    return list(traces.annotate(first_finding=first).order_by("-latest_run_id")[:limit])
