"""The six events that others tell the studio of. Each is recorded under its name, and does what its route does."""

from typing import Any

from ninja import Status
from ninja.errors import HttpError

from audits.releases.api import ReleaseIn, ReleaseOut, declare
from audits.repairs.api.plans import AnswerIn, PlanOut, answer
from audits.repairs.models import PlanState
from audits.runs.api.audit_request import AuditIn, Templates, TraceContext, TraceId, start_audit
from audits.runs.api.pipeline import RunOut, run_out
from audits.shared.api import trace_of
from audits.traces.api.traces import retry_trace
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.routing import Routes
from studio.api.schemas import OptionalNote
from studio.projects.scopes import Scope

router = Routes("audits_routes_events", tags=["events"])


class UpdateIn(AuditIn):
    traceId: TraceId


class ValidationIn(AuditIn):
    template: Templates = []
    """Without it, the trace's latest files are audited again, and only `traceId` and `tenantId` may be given."""


class PlanAcceptedIn(TraceContext):
    plan: int | None = None
    """Its number. Without it: the one plan that waits for an answer."""
    moduleId: str | None = None
    """Chooses among several that wait."""
    note: OptionalNote = ""


@router.post("/events/PullRequestCreated", response={202: RunOut}, auth=needs(Scope.AUDIT))
def pull_request_created(request: TokenRequest, given: AuditIn) -> Status[RunOut]:
    """Audit a pull request's changed templates. The body brings them: nothing is fetched."""
    return Status(202, run_out(start_audit(request.auth, given, "PullRequestCreated")))


@router.post("/events/ComponentGenerated", response={202: RunOut}, auth=needs(Scope.AUDIT))
def component_generated(request: TokenRequest, given: AuditIn) -> Status[RunOut]:
    """Audit a component that was just written."""
    return Status(202, run_out(start_audit(request.auth, given, "ComponentGenerated")))


@router.post("/events/ComponentUpdated", response={202: RunOut}, auth=needs(Scope.AUDIT))
def component_updated(request: TokenRequest, given: UpdateIn) -> Status[RunOut]:
    """Audit a new version, as the trace's next run."""
    return Status(202, run_out(start_audit(request.auth, given, "ComponentUpdated")))


@router.post("/events/ManualValidationRequested", response={202: RunOut}, auth=needs(Scope.AUDIT))
def manual_validation_requested(request: TokenRequest, given: ValidationIn) -> Status[RunOut]:
    """Audit the templates given, or else a trace's latest files again."""
    if "template" in given.model_fields_set:
        return Status(202, run_out(start_audit(request.auth, given, "ManualValidationRequested")))
    if given.traceId is None or given.model_fields_set - TraceContext.model_fields.keys():
        raise HttpError(400, "Give a template to audit, or else only the traceId of a trace to audit again.")
    given.require_tenant_of(request.auth)
    return retry_trace(request, given.traceId)


@router.post("/events/FixPlanAccepted", response=PlanOut, auth=needs(Scope.REPAIR))
def fix_plan_accepted(request: TokenRequest, given: PlanAcceptedIn) -> dict[str, Any]:
    """Accept a fix plan. The answer is the plan, as FixPlan.yaml has it."""
    given.require_tenant_of(request.auth)
    number = given.plan
    if number is None:
        waiting = trace_of(request, given.traceId).fix_plans.filter(state=PlanState.ISSUED)
        numbers = [it.number for it in waiting if given.moduleId in (None, it.module_id)]
        if len(numbers) != 1:
            raise HttpError(409, "Several plans wait. Give `plan`." if numbers else "No such plan waits for an answer.")
        [number] = numbers
    return answer(request, given.traceId, number, AnswerIn(accept=True, note=given.note))


@router.post("/events/ReleaseIntentDeclared", response=ReleaseOut, auth=needs(Scope.RELEASE))
def release_intent_declared(request: TokenRequest, intent: ReleaseIn) -> ReleaseOut:
    """Declare a release, and learn whether it may go."""
    return declare(request, intent)
