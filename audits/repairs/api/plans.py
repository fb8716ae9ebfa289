from typing import Any

from django.http import Http404, HttpResponse
from ninja import File, Query, Schema, Status, UploadedFile

from audits.repairs.api.common import answering_refusals
from audits.repairs.artifacts import plan_data, retry_annotations
from audits.repairs.downloads import plan_download
from audits.repairs.planning.plans import answer_plan, get_plan
from audits.repairs.planning.retries import review_loop
from audits.repairs.reviewing.resending import send_component
from audits.runs.api.pipeline import RunOut, run_out
from audits.shared.api import trace_of
from audits.shared.lookup import get_run
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.describing import gives
from studio.api.paging import OptionalWindow, paged
from studio.api.routing import Routes
from studio.api.schemas import Input, Note
from studio.projects.scopes import Scope

router = Routes("audits_repairs_routes_plans")
PLAN = "/traces/{trace_id}/plans/{int:plan_number}"


class AnswerIn(Schema):
    accept: bool
    note: str = ""


class PlanOut(Schema):
    traceId: str
    moduleId: str
    plan: int
    path: str
    uiType: str
    state: str
    violations: list[dict[str, Any]]
    fixStrategy: str
    reason: str
    recommendedTemplate: str | None
    feAgentAction: str
    steps: list[dict[str, Any]]


class UnlockIn(Input):
    note: Note
    """What you found."""


@router.get("/traces/{trace_id}/plans", response=list[PlanOut])
def list_plans(
    request: TokenRequest, response: HttpResponse, trace_id: str, window: Query[OptionalWindow]
) -> list[dict[str, Any]]:
    """The trace's fix plans, each as FixPlan.yaml has it."""
    plans = trace_of(request, trace_id).fix_plans.select_related("variant")
    return [plan_data(plan) for plan in paged(request, response, plans, window)]


@router.get(PLAN, response=PlanOut)
def read_plan(request: TokenRequest, trace_id: str, plan_number: int) -> dict[str, Any]:
    """One plan."""
    return plan_data(get_plan(trace_of(request, trace_id), plan_number))


@router.get(f"{PLAN}/FixPlan.yaml", openapi_extra=gives("application/octet-stream"))
def plan_file(request: TokenRequest, trace_id: str, plan_number: int) -> HttpResponse:
    """One plan, as a file."""
    return plan_download(get_plan(trace_of(request, trace_id), plan_number))


@router.post(f"{PLAN}/answer", response=PlanOut, auth=needs(Scope.REPAIR))
def answer(request: TokenRequest, trace_id: str, plan_number: int, given: AnswerIn) -> dict[str, Any]:
    """Accept a plan, or reject it with a note."""
    plan = get_plan(trace_of(request, trace_id), plan_number)
    with answering_refusals():
        answer_plan(request.auth.actor, plan, given.accept, given.note)
    return plan_data(plan)


@router.post(f"{PLAN}/component", response={202: RunOut}, auth=needs(Scope.REPAIR))
def new_version(
    request: TokenRequest, trace_id: str, plan_number: int, component: File[UploadedFile]
) -> Status[RunOut]:
    """Send a new version of the plan's file, on a trace that has no commit. It is audited among the others."""
    plan = get_plan(trace_of(request, trace_id), plan_number)
    with answering_refusals():
        return Status(202, run_out(send_component(request.auth.actor, plan, component.open())))


@router.get("/traces/{trace_id}/retries", response=dict[str, Any])
def retries(request: TokenRequest, trace_id: str) -> dict[str, Any]:
    """Where the retry rules stand, and what to do next. 404 until fixes have been asked for."""
    trace = trace_of(request, trace_id)
    if not (annotations := retry_annotations(get_run(trace))):
        raise Http404
    return {"traceId": trace_id} | annotations | {"heldBecause": trace.held_because or None}


@router.post("/traces/{trace_id}/unlock", response={204: None}, auth=needs(Scope.APPROVE))
def unlock(request: TokenRequest, trace_id: str, given: UnlockIn) -> Status[None]:
    """Unlock a gate that was held because the fixes went in circles."""
    with answering_refusals():
        review_loop(request.auth.actor, trace_of(request, trace_id), given.note)
    return Status(204, None)
