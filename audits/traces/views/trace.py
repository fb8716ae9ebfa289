from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from audits.analysis.coverage import UNREAD_ADVICE
from audits.gate.standing import Standing, standing_of
from audits.integrations.models import Check
from audits.integrations.verdicts import Elsewhere, decided_elsewhere
from audits.models import Override, Run, Scope, Status, StoredFinding
from audits.reports.exports import EXPORTS
from audits.runs import cancel as cancelling
from audits.runs import downloads, submit
from audits.runs.notices import sending_notices
from audits.shared.lookup import get_run, get_trace
from audits.traces.triage.forms import NoteForm
from audits.traces.views.results import results_context
from studio.files.errors import UploadRefused
from studio.jobs.models import JobState
from studio.projects.access import role_of, signed_in
from studio.projects.models import Role

EVENTS_SHOWN = 30
RUNS_SHOWN = 20


@require_safe
def show(request: HttpRequest, number: int | None = None, **trace_key: str) -> HttpResponse:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    page = {"is_live": number is None, "page_url": request.path}
    return render(request, "audits/trace.html", _body(request, run, standing_of(run), request.GET) | page)


@require_safe
@never_cache
def live(request: HttpRequest, **trace_key: str) -> HttpResponse:
    """What an open trace page swaps in. The whole body is sent only when the run or how it stands has changed."""
    run = get_run(get_trace(signed_in(request), **trace_key))
    standing = standing_of(run)
    if request.GET.get("shown") == _version(run, standing, decided_elsewhere(run, Check.deciding(run.trace))):
        return render(request, "audits/trace/live_progress.html", _progress(run))
    filters = QueryDict(request.headers.get("HX-Current-URL", "").partition("#")[0].partition("?")[2])
    context = _body(request, run, standing, filters) | {"page_url": run.trace.get_absolute_url()}
    return render(request, "audits/trace/live_body.html", context)


@require_POST
def retry(request: HttpRequest, **trace_key: str) -> HttpResponse:
    trace = get_trace(signed_in(request), **trace_key)
    try:
        submit.retry(signed_in(request), trace)
    except submit.RunInProgress as error:
        messages.info(request, str(error))
    except UploadRefused as error:
        messages.error(request, str(error))
    return redirect(trace)


@require_POST
def cancel(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    try:
        cancelling.cancel(signed_in(request), run)
    except cancelling.RunEnded as error:
        messages.info(request, str(error))
    return redirect(run.trace)


@require_safe
def download(request: HttpRequest, number: int, name: str, **trace_key: str) -> HttpResponse:
    return downloads.download(get_run(get_trace(signed_in(request), **trace_key), number), name)


def _version(run: Run, standing: Standing, elsewhere: Elsewhere | None) -> str:
    facts = (
        run.number,
        standing.status,
        standing.approved,
        standing.violations,
        len(standing.ruling.moved),
        len(standing.ruling.unread),
        bool(standing.held_because),
        Override.objects.filter(trace=run.trace).waiting().count(),
        run.trace.notes.count(),
        StoredFinding.objects.filter(run=run, proposed_fix__applied=True).count(),
        *((elsewhere.commit, elsewhere.verdict.word) if elsewhere else ()),
    )
    return "-".join(map(str, facts))


def _progress(run: Run) -> dict[str, Any]:
    events = run.trace.timeline.events
    return {"trace": run.trace, "run": run, "events": events.reverse()[:EVENTS_SHOWN], "event_count": events.count()}


def _body(request: HttpRequest, run: Run, standing: Standing, query: QueryDict) -> dict[str, Any]:
    trace, role = run.trace, role_of(signed_in(request), run.trace.project)
    runs = list(trace.runs.order_by("-number")[:RUNS_SHOWN])
    overrides = Override.objects.filter(project=trace.project).select_related("project__tenant", "requested_by")
    own = overrides.filter(trace=trace)
    bearing = own.waiting() | own.filter(scope=Scope.GATE).in_force()
    is_latest, check = run == runs[0], Check.deciding(trace)
    elsewhere = decided_elsewhere(run, check)
    context = _progress(run) | {
        "version": _version(run, standing, elsewhere),
        "standing": standing,
        "ruling": standing.ruling,
        # The banner of an incomplete run gives this advice itself, with a link.
        "coverage": standing.ruling.coverage.replace(f" {UNREAD_ADVICE}", "")
        if standing.word == Status.INCOMPLETE
        else standing.ruling.coverage,
        "notices": sending_notices(run),
        "overrides": (bearing | overrides.filter(number__in=set(standing.ruling.overrides.values()))).order_by(
            "number"
        ),
        "notes": trace.notes.select_related("author"),
        "note_form": NoteForm(run=run),
        "exports": EXPORTS,
        "runs": runs,
        "is_latest": is_latest,
        "is_of_pull_request": check is not None,
        "decides": check.run() == run if check else is_latest,
        "elsewhere": elsewhere if is_latest else None,
        "may_run": role != Role.VIEWER,
        "may_override": role != Role.VIEWER and bool(standing.ruling.blocking),
        "may_remove": role != Role.VIEWER and is_latest and (run.is_of_urls or not trace.is_tied_to_commit()),
        "may_pin": role in (Role.PRODUCT_OWNER, Role.ADMIN),
        "may_lift": role == Role.ADMIN and not run.cancelled_by and not trace.production_environment(),
        "query": query,
    }
    return context | results_context(run, standing.ruling, query) if run.state == JobState.FINISHED else context
