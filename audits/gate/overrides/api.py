from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Literal

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, File, Query, Schema, Status, UploadedFile
from ninja.errors import HttpError
from pydantic import AwareDatetime

from audits.analysis.yaml_nodes import MAX_BYTES
from audits.gate.overrides import deciding
from audits.gate.overrides.exceptions_file import FILE_NAME, export_exceptions, import_exceptions
from audits.gate.overrides.requesting import OverrideRequest, override_all, request_override
from audits.models import Override, OverrideState
from audits.shared.api import RUN, FindingNumbers, answering_bad_settings, finished_run_of, page_of, run_of, trace_of
from audits.shared.lookup import get_finding
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.describing import gives
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.api.schemas import ONE_LINE, Input, Note, OptionalNote
from studio.projects.access import Actor
from studio.projects.scopes import Scope
from studio.web.downloads import attachment

router = Routes("audits_routes_overrides", tags=["overrides"])
OVERRIDE = "/overrides/{int:number}"
LAST_EXPIRY = datetime(9000, 12, 31, tzinfo=UTC)


class OverrideIn(Input):
    scope: Literal["finding", "module", "file", "chosen", "trace", "gate"]
    """One finding, its rule in its module, a file that could not be audited, chosen findings in this trace, all that
    blocks it, or the whole gate."""
    path: Annotated[str, Field(max_length=800, pattern=ONE_LINE)] = ""
    """The file, for the scope `file`."""
    findings: FindingNumbers = []
    """Their numbers in this run: one for `finding` and `module`, any for `chosen`, and none for the others."""
    ground: Literal["risk", "false-alarm"]
    reason: Note
    linkedIssue: Annotated[str, Field(max_length=300, pattern=ONE_LINE)] = ""
    expires: Annotated[AwareDatetime, Field(le=LAST_EXPIRY)] | None = None
    retry: bool = False
    """Audit the trace again once it is approved."""


class OverrideDecisionIn(Input):
    note: OptionalNote = ""
    """Needed to reject or revoke."""


class OverrideOut(Schema):
    number: int
    state: OverrideState
    scope: str
    traceId: str | None
    ruleId: str | None
    moduleId: str | None
    fingerprints: list[str]
    ground: str
    reason: str
    linkedIssue: str | None
    expires: datetime | None
    requestedBy: str
    requestedAt: datetime
    firstApprovedBy: str | None = Field(description="Where a regulated organisation needs two approvers.")
    approvedBy: str | None
    approvedAt: datetime | None
    note: str | None
    studioView: str


class ImportedOut(Schema):
    overrides: list[OverrideOut]
    skipped: int


@router.get("/overrides", response=list[OverrideOut])
def list_overrides(
    request: TokenRequest,
    response: HttpResponse,
    window: Query[Window],
    state: Literal["", "requested", "approved", "ended"] = "",
    traceId: str = "",
) -> list[OverrideOut]:
    """The project's overrides, the newest first."""
    overrides = Override.objects.filter(project=request.auth.project)
    if traceId:
        overrides = overrides.filter(trace=trace_of(request, traceId))
    waiting, in_force = overrides.waiting(), overrides.in_force()
    ended = overrides.exclude(pk__in=(waiting | in_force).values("pk"))
    chosen = {"": overrides, "requested": waiting, "approved": in_force, "ended": ended}[state]
    listed = chosen.select_related("project__tenant", "trace", "requested_by", "approved_by").order_by("-number")
    return [_override_out(it) for it in paged(request, response, listed, window)]


@router.post(f"{RUN}/overrides", response={201: OverrideOut}, auth=needs(Scope.TRIAGE))
def ask_for_override(request: TokenRequest, trace_id: str, number: int, given: OverrideIn) -> Status[OverrideOut]:
    """Ask for an override. An approver's own request needs no queue, if their token has the scope `approve`."""
    # The gate of a run that failed can be lifted, though it has no findings.
    run = (run_of if given.scope == "gate" else finished_run_of)(request, trace_id, number)
    asked = OverrideRequest(
        reason=given.reason,
        scope=given.scope,
        is_false_alarm=given.ground == "false-alarm",
        risk_accepted=given.ground == "risk",
        linked_issue=given.linkedIssue,
        expires_at=given.expires,
        retries_when_approved=given.retry,
    )
    actor, may_approve = request.auth.actor, Scope.APPROVE in request.auth.scopes
    if given.scope == "chosen":
        return Status(201, _override_out(override_all(actor, run, given.findings, asked, may_approve)))
    is_of_one = given.scope in ("finding", "module")
    if len(given.findings) != is_of_one:
        raise HttpError(400, f"findings: the scope “{given.scope}” takes {'exactly one' if is_of_one else 'none'}.")
    finding = get_finding(run, given.findings[0]) if is_of_one else None
    return Status(201, _override_out(request_override(actor, run, asked, finding, may_approve, given.path)))


@router.get(OVERRIDE, response=OverrideOut)
def read_override(request: TokenRequest, number: int) -> OverrideOut:
    """One override."""
    return _override_out(get_object_or_404(request.auth.project.overrides, number=number))


@router.post(f"{OVERRIDE}/approve", response=OverrideOut, auth=needs(Scope.APPROVE))
def approve_override(request: TokenRequest, number: int, given: OverrideDecisionIn | None = None) -> OverrideOut:
    """Approve a request. In a regulated tenant it takes two people, and `state` stays `requested` after the first."""
    return _decide(request, number, deciding.approve, given)


@router.post(f"{OVERRIDE}/reject", response=OverrideOut, auth=needs(Scope.APPROVE))
def reject_override(request: TokenRequest, number: int, given: OverrideDecisionIn) -> OverrideOut:
    """Turn a request down. Its state becomes `declined`."""
    return _decide(request, number, deciding.decline, given)


@router.post(f"{OVERRIDE}/revoke", response=OverrideOut, auth=needs(Scope.APPROVE))
def revoke_override(request: TokenRequest, number: int, given: OverrideDecisionIn) -> OverrideOut:
    """End an override, or withdraw a request. Whoever asked for it may take it back."""
    return _decide(request, number, deciding.revoke, given)


@router.get(f"/overrides/{FILE_NAME}", openapi_extra=gives("application/yaml"))
def export_overrides(request: TokenRequest) -> HttpResponse:
    """The overrides in force, as a file for the repository."""
    return attachment(export_exceptions(request.auth.project), FILE_NAME, "application/yaml")


@router.post("/overrides/import", response=ImportedOut, auth=needs(Scope.TRIAGE))
def import_overrides(request: TokenRequest, file: File[UploadedFile]) -> ImportedOut:
    """Each entry of an ApprovedExceptions.yaml becomes a request of yours."""
    token = request.auth
    with answering_bad_settings():
        content = file.read(MAX_BYTES + 1)
        overrides, skipped = import_exceptions(token.actor, token.project, content, Scope.APPROVE in token.scopes)
    return ImportedOut(overrides=[_override_out(it) for it in overrides], skipped=skipped)


def _decide(
    request: TokenRequest,
    number: int,
    decide: Callable[[Actor, Override, str], Override],
    given: OverrideDecisionIn | None,
) -> OverrideOut:
    override = get_object_or_404(request.auth.project.overrides, number=number)
    return _override_out(decide(request.auth.actor, override, given.note if given else ""))


def _override_out(override: Override) -> OverrideOut:
    return OverrideOut(
        number=override.number,
        state=OverrideState(override.current_state),
        scope=override.scope,
        traceId=override.trace.trace_id if override.trace else None,
        ruleId=override.rule_id or None,
        moduleId=override.module_id or None,
        fingerprints=[mark.fingerprint for mark in override.covered],
        ground="false-alarm" if override.is_false_alarm else "risk",
        reason=override.reason,
        linkedIssue=override.linked_issue or None,
        expires=override.expires_at,
        requestedBy=override.requester,
        requestedAt=override.requested_at,
        firstApprovedBy=override.first_approver,
        approvedBy=override.approved_by.username if override.approved_by else None,
        approvedAt=override.approved_at,
        note=override.note or None,
        studioView=page_of(override),
    )
