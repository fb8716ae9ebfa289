from typing import Annotated

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from ninja.errors import HttpError

from audits.models import Release
from audits.releases.declaring import declare_release, review_release
from audits.runs.downloads import attachment
from studio.api.auth import needs
from studio.files.limits import MAX_FILES
from studio.files.paths import safe_path
from studio.projects.scopes import Scope
from studio.projects.tokens import TokenRequest

router = Router(tags=["releases"])
Name = Annotated[str, Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]+$")]
Sha256 = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")]


class ReleaseIn(Schema):
    version: Name
    environment: Name = "production"
    files: Annotated[dict[str, Sha256], Field(min_length=1, max_length=MAX_FILES)]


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


@router.get("/releases/{int:number}", response=ReleaseOut)
def release_state(request: TokenRequest, number: int) -> ReleaseOut:
    """Whether the release may go."""
    return _out(review_release(get_object_or_404(request.auth.project.releases, number=number)))


@router.get("/releases/{int:number}/archive.zip")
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
