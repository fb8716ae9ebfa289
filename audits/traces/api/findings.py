from datetime import date
from typing import Any, Literal

import msgspec
from django.http import Http404, HttpResponse
from ninja import Field, Query, Schema

from audits.engine.findings import Finding
from audits.gate.standing import standing_of
from audits.models import Run, StoredFinding
from audits.shared.api import RUN, finished_run_of, page_of
from audits.shared.lookup import get_finding, report_of
from audits.traces.finding_list import listed_findings
from audits.traces.finding_state import Shown, as_shown
from audits.traces.triage.answers import answer_to
from studio.accounts.tokens import TokenRequest
from studio.api.describing import gives
from studio.api.paging import Window, paged
from studio.api.routing import Routes

router = Routes("audits_routes_findings", tags=["findings"])
FINDING = RUN + "/findings/{int:finding_number}"
# A finding that an earlier release stored lacks the fields that were added since.
DEFAULTS = {it.encode_name: it.default for it in msgspec.structs.fields(Finding) if it.default is not msgspec.NODEFAULT}


class FindingFiltersIn(Schema):
    kind: Literal["violation", "review", "suppressed"] = "violation"
    severity: Literal["", "critical", "moderate", "low"] = ""
    change: Literal["", "blocking", "new", "persistent", "regressed"] = ""
    file: str = Field("", description="A path.")
    q: str = Field("", description="Part of a path, a rule's id or a message.")


class FindingOut(Schema):
    number: int
    kind: str
    path: str
    moduleId: str
    ruleId: str
    severity: str
    confidence: str
    message: str
    suggestion: str
    wcag: list[str]
    line: int | None
    column: int | None
    selector: str
    location: str
    fingerprint: str
    fix: str | None
    change: str | None
    blockedBy: str | None = Field(description="The part of the policy by which it blocks now.")
    suppressedBecause: str | None
    override: int | None = Field(description="The override in force that covers it.")
    requestedOverride: int | None
    owner: str | None
    due: date | None
    studioView: str


class ReviewAnswerOut(Schema):
    passes: bool
    note: str
    author: str | None


class FindingDetailOut(FindingOut):
    answer: ReviewAnswerOut | None
    report: dict[str, object] = Field(description="Its whole entry in the run's report.")


class FixedFindingOut(Schema):
    path: str
    ruleId: str
    severity: str
    fingerprint: str


@router.get(f"{RUN}/findings", response=list[FindingOut])
def list_findings(
    request: TokenRequest,
    response: HttpResponse,
    trace_id: str,
    number: int,
    filters: Query[FindingFiltersIn],
    window: Query[Window],
) -> list[dict[str, Any]]:
    """A finished run's findings of one kind as they stand now, with today's overrides and answers."""
    run = finished_run_of(request, trace_id, number)
    ruling = standing_of(run).ruling
    findings = listed_findings(run, ruling, filters.dict() | {"tab": filters.kind}).select_related("file")
    page = paged(request, response, findings.order_by("number"), window)
    return [_finding_out(it) for it in as_shown(run, ruling, page)]


@router.get(FINDING, response=FindingDetailOut)
def read_finding(request: TokenRequest, trace_id: str, number: int, finding_number: int) -> dict[str, Any]:
    """One finding, with a person's answer if it was a question."""
    finding = get_finding(finished_run_of(request, trace_id, number), finding_number)
    answer = None
    if given := answer_to(finding):
        author = given.author.username if given.author else None
        answer = ReviewAnswerOut(passes=given.passes, note=given.note, author=author)
    return findings_out(finding.run, [finding])[0] | {"answer": answer, "report": finding.data}


@router.get(f"{FINDING}/picture.png", openapi_extra=gives("image/png"))
def download_picture(request: TokenRequest, trace_id: str, number: int, finding_number: int) -> HttpResponse:
    """A picture of the element, where there is one."""
    picture = get_finding(finished_run_of(request, trace_id, number), finding_number).picture
    if picture is None:
        raise Http404
    return HttpResponse(picture.read(), content_type="image/png")


@router.get(f"{RUN}/fixed", response=list[FixedFindingOut])
def list_fixed_findings(
    request: TokenRequest, response: HttpResponse, trace_id: str, number: int, window: Query[Window]
) -> list[FixedFindingOut]:
    """What the baseline had, and this run looked for and did not find."""
    fixed = report_of(finished_run_of(request, trace_id, number)).fixed
    return [FixedFindingOut(**msgspec.to_builtins(it)) for it in paged(request, response, fixed, window)]


def findings_out(run: Run, findings: list[StoredFinding]) -> list[dict[str, Any]]:
    return [_finding_out(it) for it in as_shown(run, standing_of(run).ruling, findings)]


def _finding_out(shown: Shown) -> dict[str, Any]:
    finding, assignment = shown.finding, shown.assignment
    standing = {
        "number": finding.number,
        "kind": shown.kind,
        "path": finding.file.path,
        "moduleId": finding.file.module_id,
        "blockedBy": shown.blocked_by,
        "suppressedBecause": shown.suppressed_because,
        "override": shown.override,
        "requestedOverride": shown.requested.number if shown.requested else None,
        "owner": assignment.owner.username if assignment else None,
        "due": assignment.due if assignment else None,
        "studioView": page_of(finding),
    }
    return DEFAULTS | finding.data | standing
