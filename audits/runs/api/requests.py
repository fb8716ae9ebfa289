from django.http import HttpResponse
from ninja import Query, Schema, Status

from audits.gate.judging import kept_evidence
from audits.runs.api.audit_request import AuditIn, PreviousViolation, start_audit
from audits.runs.api.pipeline import RunOut, run_out
from audits.runs.api.previous import Fate, fates_of
from audits.shared.api import RUN, finished_run_of
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.projects.scopes import Scope

router = Routes("audits_routes_requests", tags=["audits"])


class PreviousViolationOut(Schema):
    ruleId: str
    fingerprint: str | None
    path: str | None
    now: Fate


@router.post("/audits", response={202: RunOut}, auth=needs(Scope.AUDIT))
def request_audit(request: TokenRequest, given: AuditIn) -> Status[RunOut]:
    """Queue an audit of templates that the request holds as text."""
    return Status(202, run_out(start_audit(request.auth, given)))


@router.get(f"{RUN}/previous-violations", response=list[PreviousViolationOut])
def list_previous_violations(
    request: TokenRequest, response: HttpResponse, trace_id: str, number: int, window: Query[Window]
) -> list[PreviousViolationOut]:
    """What became of each of the request's `previousViolations`. One is `fixed` only if the run looked for it."""
    run = finished_run_of(request, trace_id, number)
    claims = [PreviousViolation(**it) for it in paged(request, response, run.previous_violations, window)]
    evidence = kept_evidence(run)
    fates = fates_of(claims, evidence.results if evidence else [], run.standard)
    return [PreviousViolationOut(**it.model_dump(), now=now) for it, now in zip(claims, fates, strict=True)]
