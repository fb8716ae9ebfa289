from typing import Any

from django import template

from audits.integrations.models import PullRequest
from audits.models import Run

register = template.Library()


@register.inclusion_tag("integrations/on_trace.html")
def pull_request_of(run: Run) -> dict[str, Any]:
    return {"pull": PullRequest.objects.filter(trace=run.trace_id).select_related("connection").first()}
