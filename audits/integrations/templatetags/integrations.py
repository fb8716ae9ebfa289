from typing import Any

from django import template

from audits.integrations.models import PullRequest
from audits.integrations.verdicts import verdict_on
from audits.models import Run

register = template.Library()


@register.inclusion_tag("integrations/on_trace.html")
def pull_request_of(run: Run) -> dict[str, Any]:
    pull = PullRequest.objects.filter(trace=run.trace_id).select_related("connection__project__tenant", "head").first()
    if pull is None or pull.head is None:
        return {}
    # Uploaded or repaired files may be the latest run, or the newest commit may have none.
    is_elsewhere = run.pk == run.trace.latest_run_id and pull.is_open and pull.head.run() != run
    return {"pull": pull, "verdict": verdict_on(pull.head) if is_elsewhere else None}
