from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from ninja import Field, Query, Schema, Status
from ninja.errors import HttpError

from audits.gate.catching_up import catch_up, listed_traces
from audits.gate.listing import listed
from audits.models import Trace
from audits.runs import submit
from audits.runs.api.pipeline import RunOut, run_out
from audits.shared.api import TRACE, page_of, trace_of
from audits.traces.trace_list import TraceFilters
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.api.schemas import Input, Note
from studio.files.limits import MAX_FILES
from studio.projects.access import projects_of
from studio.projects.scopes import Scope

router = Routes("audits_routes_traces", tags=["traces"])
Listed = Literal["", "unmergeable", "pending", "blocked", "incomplete", "warned", "passed", "override", "held"]


class TraceOut(Schema):
    traceId: str
    title: str
    status: str
    approved: bool
    reason: str
    score: int | None
    grade: str | None
    coverage: str | None
    heldBecause: str | None
    requiresOverride: bool
    latestRun: int | None
    branch: str | None
    commit: str | None
    environment: str | None
    createdAt: datetime
    updatedAt: datetime
    studioView: str


class RemovalIn(Input):
    paths: Annotated[list[str], Field(min_length=1, max_length=MAX_FILES)]
    reason: Note


class TimelineEventOut(Schema):
    id: int
    name: str
    message: str
    actor: str | None
    at: datetime
    data: dict[str, Any]


@router.get("/traces", response=list[TraceOut])
def list_traces(
    request: TokenRequest, response: HttpResponse, window: Query[Window], q: str = "", status: Listed = ""
) -> list[TraceOut]:
    """The project's traces, the latest first. `q` searches ids, titles, branches, commits and environments."""
    filters = TraceFilters({"q": q, "status": status}, projects=projects_of(request.auth))
    traces = filters.narrow(listed_traces(request.auth)).order_by("-updated_at", "-pk")
    return [trace_out(it) for it in paged(request, response, traces, window)]


@router.get(TRACE, response=TraceOut)
def read_trace(request: TokenRequest, trace_id: str) -> TraceOut:
    """One trace. To ask about one commit, use its gate."""
    catch_up(request.auth)
    return trace_out(trace_of(request, trace_id))


@router.get(f"{TRACE}/timeline", response=list[TimelineEventOut])
def read_timeline(
    request: TokenRequest, response: HttpResponse, trace_id: str, window: Query[Window]
) -> list[TimelineEventOut]:
    """What happened on a trace, the earliest first."""
    return [
        TimelineEventOut(
            id=it.pk, name=it.name, message=it.message, actor=it.actor_name or None, at=it.created_at, data=it.data
        )
        for it in paged(request, response, trace_of(request, trace_id).timeline.events.order_by("pk"), window)
    ]


@router.post(f"{TRACE}/retry", response={202: RunOut}, auth=needs(Scope.AUDIT))
def retry_trace(request: TokenRequest, trace_id: str) -> Status[RunOut]:
    """Audit the latest run's files again, under today's policy."""
    try:
        return Status(202, run_out(submit.retry(request.auth.actor, trace_of(request, trace_id))))
    except submit.RunInProgress as error:
        raise HttpError(409, str(error)) from error


@router.post(f"{TRACE}/remove-files", response={202: RunOut}, auth=needs(Scope.AUDIT))
def remove_files(request: TokenRequest, trace_id: str, given: RemovalIn) -> Status[RunOut]:
    """Take pages out of a trace of URLs, or files or folders out of one with no commit, and audit the rest again."""
    trace = trace_of(request, trace_id)
    return Status(202, run_out(submit.remove_files(request.auth.actor, trace, given.paths, given.reason)))


def trace_out(trace: Trace) -> TraceOut:
    run, answer = trace.latest_run, listed(trace)
    return TraceOut(
        traceId=trace.trace_id,
        title=trace.title,
        status=answer.status,
        approved=answer.approved,
        reason=answer.reason,
        score=answer.score,
        grade=answer.grade,
        coverage=answer.coverage or None,
        heldBecause=trace.held_because or None,
        requiresOverride=trace.requires_override,
        latestRun=run.number if run else None,
        branch=(run.branch or None) if run else None,
        commit=(run.commit or None) if run else None,
        environment=(run.environment or None) if run else None,
        createdAt=trace.created_at,
        updatedAt=trace.updated_at,
        studioView=page_of(trace),
    )
