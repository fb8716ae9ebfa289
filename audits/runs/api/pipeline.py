"""The routes that a pipeline uses. A token belongs to one project, so no route names it."""

import re

import msgspec
from django.http import HttpResponse
from ninja import File, Form, Schema, Status, UploadedFile
from ninja.errors import HttpError

from audits.gate.standing import Standing, gate_of, standing_of
from audits.models import Run
from audits.runs.downloads import download
from audits.runs.notices import notices_about
from audits.runs.request import COMMIT_PATTERN, RunRequest
from audits.runs.submit import submit
from audits.shared import lookup
from audits.shared.api import trace_of
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.describing import ANY_FILE, gives
from studio.api.routing import Routes
from studio.files.incoming import from_zip
from studio.projects.scopes import Scope

router = Routes("audits_api", tags=["audits"])


class RunOut(Schema):
    traceId: str
    run: int
    state: str
    status: str
    filesDone: int
    filesTotal: int
    error: str | None
    studioView: str
    notices: list[str]
    cancelledBy: str | None = None


class GateOut(Schema):
    traceId: str
    a11yStatus: str
    violations: int
    approved: bool


@router.post("/runs", response={202: RunOut}, auth=needs(Scope.AUDIT))
def create_run(
    request: TokenRequest, archive: File[UploadedFile | None] = None, options: Form[str] = "{}"
) -> Status[RunOut]:
    """Queue an audit of the files in a ZIP, or of the URLs in `site` of `options`, which is a JSON object."""
    try:
        run_request = msgspec.json.decode(options, type=RunRequest)
    except msgspec.DecodeError as error:
        raise HttpError(400, f"options: {error}") from error
    if (archive is None) == (run_request.site is None):
        raise HttpError(400, "Send either an archive or a site in the options.")
    files = from_zip(archive.name or "archive", archive.open()) if archive else []
    return Status(202, run_out(submit(request.auth.actor, request.auth.project, files, run_request)))


@router.get("/traces/{trace_id}/gate", response=GateOut)
def gate(request: TokenRequest, trace_id: str, commit: str | None = None) -> GateOut:
    """Whether the change may merge. With `commit`, only a run of that commit can approve."""
    if not re.match(COMMIT_PATTERN, commit or ""):
        raise HttpError(400, "commit: this is not a commit's id.")
    return _gate_out(trace_id, gate_of(trace_of(request, trace_id), commit))


@router.get("/traces/{trace_id}/runs/{int:number}/gate", response=GateOut)
def run_gate(request: TokenRequest, trace_id: str, number: int) -> GateOut:
    """The gate's answer for one run, whether or not it is the latest."""
    return _gate_out(trace_id, standing_of(lookup.get_run(trace_of(request, trace_id), number)))


@router.get("/traces/{trace_id}/runs/{int:number}", response=RunOut)
def run_state(request: TokenRequest, trace_id: str, number: int) -> RunOut:
    """How far a run has come."""
    return run_out(lookup.get_run(trace_of(request, trace_id), number))


@router.get("/traces/{trace_id}/runs/{int:number}/downloads/{name}", openapi_extra=gives(ANY_FILE))
def run_download(request: TokenRequest, trace_id: str, number: int, name: str) -> HttpResponse:
    """`report.json` as the run ended. As of now: `current-report.json`, `report.md`, `artifacts.zip` or an export."""
    return download(lookup.get_run(trace_of(request, trace_id), number), name)


def _gate_out(trace_id: str, standing: Standing) -> GateOut:
    return GateOut(
        traceId=trace_id, a11yStatus=standing.status, violations=standing.violations, approved=standing.approved
    )


def run_out(run: Run) -> RunOut:
    return RunOut(
        traceId=run.trace.trace_id,
        run=run.number,
        state=run.state,
        status=run.status,
        filesDone=run.files_done,
        filesTotal=run.files_total,
        error=run.error or None,
        studioView=run.studio_view,
        notices=notices_about(run),
        cancelledBy=run.cancelled_by or None,
    )
