from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from audits.shared.lookup import get_run, get_trace
from audits.traces.criteria import criteria_of, draft_of
from studio.projects.access import signed_in


@require_safe
def show(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    return render(request, "audits/criteria.html", {"trace": run.trace, "run": run, "table": criteria_of(run)})


@require_safe
def draft(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    return draft_of(get_run(get_trace(signed_in(request), **trace_key), number))
