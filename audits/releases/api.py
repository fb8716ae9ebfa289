from typing import Annotated

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError

from audits.gate.catching_up import catch_up
from audits.models import Release
from audits.releases.declaring import declare_release, hashes_of, review_release, sign_off
from audits.shared.api import RUN, run_of
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs, person_of
from studio.api.describing import gives
from studio.api.paging import Window, paged
from studio.api.schemas import Input, Note
from studio.files.limits import MAX_FILES
from studio.files.paths import safe_path
from studio.projects.scopes import Scope
from studio.web.downloads import attachment

router = Router(tags=["releases"])
Name = Annotated[str, Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]+$")]
Sha256 = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")]


class ReleaseIn(Schema):
    version: Name
    environment: Name = "production"
    files: Annotated[dict[str, Sha256], Field(min_length=1, max_length=MAX_FILES)]


class RunReleaseIn(Input):
    version: Name
    environment: Name = "production"


class SignOffIn(Input):
    traceId: str
    run: int
    """With `traceId`: the run that you looked at, as the release names it."""
    note: Note
    """How the missing parts were checked."""


class ReleaseOut(Schema):
    release: int
    version: str
    environment: str
    a11yRequired: bool
    status: str
    approved: bool
    reason: str
    traceId: str | None
    run: int | None


@router.post("/releases", response=ReleaseOut, auth=needs(Scope.RELEASE))
def declare(request: TokenRequest, intent: ReleaseIn) -> ReleaseOut:
    """ReleaseIntentDeclared. `files` gives each file's SHA-256 by its path. It is safe to repeat."""
    hashes = {safe_path(path): digest.lower() for path, digest in intent.files.items()}
    if len(hashes) < len(intent.files):
        raise HttpError(400, "files: two paths name the same file.")
    return _out(declare_release(request.auth.actor, request.auth.project, intent.version, intent.environment, hashes))


@router.post(f"{RUN}/release", response=ReleaseOut, auth=needs(Scope.RELEASE))
def declare_of_run(request: TokenRequest, trace_id: str, number: int, given: RunReleaseIn) -> ReleaseOut:
    """Declare a release of exactly the files that a run audited."""
    run, token = run_of(request, trace_id, number), request.auth
    if run.is_of_urls:
        raise HttpError(409, "A release is made of files, and this run audited URLs.")
    return _out(declare_release(token.actor, token.project, given.version, given.environment, hashes_of(run)))


@router.get("/releases", response=list[ReleaseOut])
def list_releases(request: TokenRequest, response: HttpResponse, window: Query[Window]) -> list[ReleaseOut]:
    """The project's releases, the newest first."""
    catch_up(request.auth)
    releases = request.auth.project.releases.select_related("run__trace").order_by("-number")
    return [_out(it) for it in paged(request, response, releases, window)]


@router.get("/releases/{int:number}", response=ReleaseOut)
def release_state(request: TokenRequest, number: int) -> ReleaseOut:
    """Whether the release may go."""
    return _out(review_release(get_object_or_404(request.auth.project.releases, number=number)))


@router.post("/releases/{int:number}/sign-off", response=ReleaseOut, auth=needs(Scope.APPROVE))
def sign_off_release(request: TokenRequest, number: int, given: SignOffIn) -> ReleaseOut:
    """Vouch for what the release's run audited only in part."""
    release = get_object_or_404(request.auth.project.releases, number=number)
    return _out(sign_off(person_of(request), release, run_of(request, given.traceId, given.run).pk, given.note))


@router.get("/releases/{int:number}/archive.zip", openapi_extra=gives("application/zip"))
def release_archive(request: TokenRequest, number: int) -> HttpResponse:
    """The signed artifacts as they were at approval."""
    return archive_of(get_object_or_404(request.auth.project.releases, number=number))


def archive_of(release: Release) -> HttpResponse:
    if release.archive is None:
        raise Http404
    return attachment(release.archive.read(), f"release-{release.number}.zip", "application/zip")


def _out(release: Release) -> ReleaseOut:
    return ReleaseOut(
        release=release.number,
        version=release.version,
        environment=release.environment,
        a11yRequired=release.project.a11y_required,
        status=release.state,
        approved=release.may_go,
        reason=release.reason,
        traceId=release.run.trace.trace_id if release.run else None,
        run=release.run.number if release.run else None,
    )
