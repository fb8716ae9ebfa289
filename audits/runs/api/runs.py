from datetime import datetime

from django.http import Http404, HttpResponse
from ninja import Field, Query, Schema
from ninja.errors import HttpError

from audits.gate.ruling import with_rulings
from audits.runs.api.pipeline import RunOut, run_out
from audits.runs.cancel import RunEnded, cancel
from audits.runs.downloads import artifacts_of
from audits.shared.api import RUN, TRACE, finished_run_of, run_of, trace_of
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.describing import gives
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.projects.scopes import Scope
from studio.web.downloads import attachment

router = Routes("audits_routes_runs", tags=["runs"])


class ListedRunOut(Schema):
    run: int
    state: str
    status: str
    reasons: list[str]
    score: int | None
    coverage: str | None
    mode: str
    environment: str | None
    branch: str | None
    commit: str | None
    createdAt: datetime


class AuditedFileOut(Schema):
    path: str
    moduleId: str
    uiType: str
    status: str
    error: str | None
    verdict: str = Field(description="The one that the file would get alone.")
    score: int | None
    grade: str | None
    violations: int
    notChecked: list[dict[str, object]]


class ArtifactOut(Schema):
    path: str
    size: int


@router.get(f"{TRACE}/runs", response=list[ListedRunOut])
def list_runs(
    request: TokenRequest, response: HttpResponse, trace_id: str, window: Query[Window]
) -> list[ListedRunOut]:
    """A trace's runs as they ended, the latest first."""
    return [
        ListedRunOut(
            run=it.number,
            state=it.state,
            status=it.status,
            reasons=it.reasons,
            score=it.score,
            coverage=it.coverage or None,
            mode=it.mode,
            environment=it.environment or None,
            branch=it.branch or None,
            commit=it.commit or None,
            createdAt=it.created_at,
        )
        for it in paged(request, response, trace_of(request, trace_id).runs.order_by("-number"), window)
    ]


@router.post(f"{RUN}/cancel", response=RunOut, auth=needs(Scope.AUDIT))
def cancel_run(request: TokenRequest, trace_id: str, number: int) -> RunOut:
    """Stop a run that has not ended. It becomes incomplete, so its gate stays shut."""
    try:
        return run_out(cancel(request.auth.actor, run_of(request, trace_id, number)))
    except RunEnded as error:
        raise HttpError(409, str(error)) from error


@router.get(f"{RUN}/files", response=list[AuditedFileOut])
def list_audited_files(
    request: TokenRequest, response: HttpResponse, trace_id: str, number: int, window: Query[Window]
) -> list[AuditedFileOut]:
    """The files that a finished run audited, by path, with today's overrides and answers."""
    files = paged(request, response, finished_run_of(request, trace_id, number).files.order_by("path"), window)
    return [
        AuditedFileOut(
            path=it.path,
            moduleId=it.module_id,
            uiType=it.ui_type,
            status=it.status,
            error=it.error or None,
            verdict=now.status,
            score=now.score,
            grade=now.grade,
            violations=now.violations,
            notChecked=it.not_checked,
        )
        for it, now in with_rulings(files)
    ]


@router.get(f"{RUN}/artifacts", response=list[ArtifactOut])
def list_artifacts(
    request: TokenRequest, response: HttpResponse, trace_id: str, number: int, window: Query[Window]
) -> list[ArtifactOut]:
    """The files that `artifacts.zip` holds."""
    files = sorted(artifacts_of(finished_run_of(request, trace_id, number)).items())
    return [ArtifactOut(path=path, size=len(data)) for path, data in paged(request, response, files, window)]


@router.get(f"{RUN}/artifacts/{{path:path}}", openapi_extra=gives("application/octet-stream"))
def download_artifact(request: TokenRequest, trace_id: str, number: int, path: str) -> HttpResponse:
    """One artifact, by the path that the list gives."""
    artifacts = artifacts_of(finished_run_of(request, trace_id, number), beside=path)
    if path not in artifacts:
        raise Http404
    return attachment(artifacts[path], path)
