from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from audits.models import Run
from audits.runs import downloads, submit
from audits.runs.lookup import get_run, get_trace
from audits.views.results import results_context
from studio.jobs.models import JobState
from studio.projects.access import has_role, signed_in
from studio.projects.models import Role

EVENTS_SHOWN = 30
RUNS_SHOWN = 20


@require_safe
def show(request: HttpRequest, number: int | None = None, **trace_key: str) -> HttpResponse:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    page = {"is_live": number is None, "page_url": request.path}
    return render(request, "audits/trace.html", _body(request, run, request.GET) | page)


@require_safe
@never_cache
def live(request: HttpRequest, **trace_key: str) -> HttpResponse:
    """What an open trace page swaps in. The whole body is sent only when the run or its outcome is a new one."""
    run = get_run(get_trace(signed_in(request), **trace_key))
    if request.GET.get("shown") == _version(run):
        return render(request, "audits/trace/live_progress.html", _progress(run))
    # The page's own filters are not known here, so the address is reset with them.
    url = run.trace.get_absolute_url()
    response = render(request, "audits/trace/live_body.html", _body(request, run, QueryDict()) | {"page_url": url})
    response["HX-Replace-Url"] = url
    return response


@require_POST
def retry(request: HttpRequest, **trace_key: str) -> HttpResponse:
    trace = get_trace(signed_in(request), **trace_key)
    try:
        submit.retry(signed_in(request), trace)
    except submit.RunInProgress as error:
        messages.info(request, str(error))
    return redirect(trace)


@require_safe
def download(request: HttpRequest, number: int, name: str, **trace_key: str) -> HttpResponse:
    return downloads.download(get_run(get_trace(signed_in(request), **trace_key), number), name)


def _version(run: Run) -> str:
    return f"{run.number}-{run.status}"


def _progress(run: Run) -> dict[str, Any]:
    events = run.trace.timeline.events
    return {"trace": run.trace, "run": run, "events": events.reverse()[:EVENTS_SHOWN], "event_count": events.count()}


def _body(request: HttpRequest, run: Run, query: QueryDict) -> dict[str, Any]:
    runs = list(run.trace.runs.order_by("-number")[:RUNS_SHOWN])
    context = _progress(run) | {
        "version": _version(run),
        "runs": runs,
        "is_latest": run == runs[0],
        "may_run": has_role(signed_in(request), run.trace.project, Role.DEVELOPER),
        "query": query,
    }
    return context | results_context(run, query) if run.state == JobState.FINISHED else context
