"""Comparisons for a pipeline. A token belongs to one project, so no route names it."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.conf import settings
from django.http import HttpResponse
from ninja import File, Query, Router, Status, UploadedFile
from ninja.errors import HttpError

from compare.models import Comparison, FileVersion
from compare.runs import downloads, glossary, library, lookup, submit
from compare.runs.errors import NotYet, Refused
from compare.schemas import ComparisonOut, Definition, FileOut, NewComparison, OtherFiles, Retry, SavedName, TargetOut
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.bodies import body_as
from studio.api.describing import ANY_FILE, gives, takes
from studio.api.paging import Window, paged
from studio.projects.scopes import Scope

router = Router(tags=["compare"])


@router.get("/compare/files", response=list[FileOut])
def files(request: TokenRequest, response: HttpResponse, window: Query[Window], page: int = 1) -> list[FileOut]:
    """The latest version of each of the project's files, newest first, 200 to a page."""
    versions = library.latest_versions(request.auth.project)
    return [_file_out(it) for it in paged(request, response, versions, _window(request, window, page))]


@router.post("/compare/files", response={201: FileOut}, auth=needs(Scope.COMPARE))
def add_file(request: TokenRequest, file: File[UploadedFile]) -> Status[FileOut]:
    """Add a file to the project. It is a new file even if another has its name."""
    [version] = library.add_files(request.auth.actor, request.auth.project, [library.incoming(file)])
    return Status(201, _file_out(version))


@router.post("/compare/files/{file_id}/versions", response={201: FileOut}, auth=needs(Scope.COMPARE))
def add_version(request: TokenRequest, file_id: str, file: File[UploadedFile]) -> Status[FileOut]:
    """Replace a file with a new version."""
    version = library.add_version(request.auth.actor, request.auth.project, file_id, library.incoming(file))
    return Status(201, _file_out(version))


@router.delete("/compare/files/{file_id}", response={204: None}, auth=needs(Scope.COMPARE))
def revoke_file(request: TokenRequest, file_id: str) -> Status[None]:
    """Revoke every version of a file, and withhold what comparisons found in it."""
    library.revoke(request.auth.actor, request.auth.project, file_id)
    return Status(204, None)


@router.get("/compare/glossary", response=dict[str, str])
def read_glossary(request: TokenRequest) -> dict[str, str]:
    """The project's terms, each with the column that it means."""
    return glossary.glossary_of(request.auth.project)


@router.post("/compare/glossary", response=dict[str, str], auth=needs(Scope.COMPARE), openapi_extra=takes(Definition))
def define_term(request: TokenRequest) -> dict[str, str]:
    """Add or change a term. The body is `{"term": …, "column": …}`."""
    body = body_as(request, Definition)
    with _refusals():
        glossary.define(request.auth.actor, request.auth.project, body.term, body.column)
    return glossary.glossary_of(request.auth.project)


@router.delete("/compare/glossary", response=dict[str, str], auth=needs(Scope.COMPARE))
def forget_term(request: TokenRequest, term: str) -> dict[str, str]:
    """Take a term out."""
    glossary.forget(request.auth.actor, request.auth.project, term)
    return glossary.glossary_of(request.auth.project)


@router.get("/comparisons", response=list[ComparisonOut])
def comparisons(
    request: TokenRequest, response: HttpResponse, window: Query[Window], saved: bool = False, page: int = 1
) -> list[ComparisonOut]:
    """The project's comparisons, or only the saved ones, newest first, 200 to a page."""
    found = lookup.comparisons_of(request.auth)
    listed = paged(request, response, found.exclude(saved_as="") if saved else found, _window(request, window, page))
    return [_comparison_out(it) for it in listed]


@router.post(
    "/comparisons", response={202: ComparisonOut}, auth=needs(Scope.COMPARE), openapi_extra=takes(NewComparison)
)
def create_comparison(request: TokenRequest) -> Status[ComparisonOut]:
    """Queue a comparison. The body is `{"source": ID, "targets": [ID, …], "options": {…}, "title": …}`."""
    body = body_as(request, NewComparison)
    with _refusals():
        made = submit.submit(
            request.auth.actor, request.auth.project, body.source, body.targets, body.options, body.title
        )
    return Status(202, comparison_state(request, made.pk))


@router.get("/comparisons/{int:number}", response=ComparisonOut)
def comparison_state(request: TokenRequest, number: int) -> ComparisonOut:
    """How far each target has come."""
    return _comparison_out(_comparison(request, number))


@router.get("/comparisons/{int:number}/downloads/{name}", openapi_extra=gives(ANY_FILE))
def comparison_download(request: TokenRequest, number: int, name: str) -> HttpResponse:
    """`comparison.json`, or any export that it lists under `artifacts`."""
    with _refusals():
        return downloads.download(_comparison(request, number), name)


@router.post("/comparisons/{int:number}/cancel", response=ComparisonOut, auth=needs(Scope.COMPARE))
def cancel_comparison(request: TokenRequest, number: int) -> ComparisonOut:
    """Stop the targets that are under way. Those that have ended keep their results."""
    submit.cancel(request.auth.actor, _comparison(request, number))
    return comparison_state(request, number)


@router.post(
    "/comparisons/{int:number}/targets/{file_id}/retry",
    response={202: ComparisonOut},
    auth=needs(Scope.COMPARE),
    openapi_extra=takes(Retry, required=False),
)
def retry_target(request: TokenRequest, number: int, file_id: str) -> Status[ComparisonOut]:
    """Compare one target again. The body may give another `key`, `sheetKeys`, `dates`, `decimal` or `encoding`."""
    job = lookup.get_target(_comparison(request, number), file_id).job
    given = {name: it for name, it in msgspec.to_builtins(body_as(request, Retry)).items() if it is not None}
    with _refusals():
        submit.retry(request.auth.actor, job, given.pop("key", None), given)
    return Status(202, comparison_state(request, number))


@router.post(
    "/comparisons/{int:number}/save", response=ComparisonOut, auth=needs(Scope.COMPARE), openapi_extra=takes(SavedName)
)
def save_comparison(request: TokenRequest, number: int) -> ComparisonOut:
    """Keep a comparison under a name. The body is `{"name": …}`."""
    with _refusals():
        submit.save_as(request.auth.actor, _comparison(request, number), body_as(request, SavedName).name)
    return comparison_state(request, number)


@router.post(
    "/comparisons/{int:number}/again",
    response={202: ComparisonOut},
    auth=needs(Scope.COMPARE),
    openapi_extra=takes(OtherFiles, required=False),
)
def run_again(request: TokenRequest, number: int) -> Status[ComparisonOut]:
    """Run it on its files' latest versions, or on the `source` and `targets` that the body gives."""
    earlier, body = _comparison(request, number), body_as(request, OtherFiles)
    with _refusals():
        made = submit.run_again(request.auth.actor, earlier, body.source, body.targets)
    return Status(202, comparison_state(request, made.pk))


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise HttpError(400, str(error)) from error
    except NotYet as error:
        raise HttpError(409, str(error)) from error


def _window(request: TokenRequest, window: Window, page: int) -> Window:
    if not 0 < page < 1_000_000:
        raise HttpError(400, "page: give a number from 1.")
    return window if "offset" in request.GET else window.model_copy(update={"offset": (page - 1) * window.limit})


def _comparison(request: TokenRequest, number: int) -> Comparison:
    project = request.auth.project
    return lookup.get_comparison(request.auth, project.tenant.slug, project.slug, number)


def _file_out(it: FileVersion) -> FileOut:
    return FileOut(id=it.reference, name=it.name, kind=it.kind, version=it.digest, size=it.blob.size)


def _comparison_out(comparison: Comparison) -> ComparisonOut:
    targets = lookup.targets_of(comparison)
    return ComparisonOut(
        id=comparison.pk,
        title=str(comparison),
        savedAs=comparison.saved_as or None,
        ended=all(it.summary for it in targets),
        source=comparison.source.reference,
        sourceChanged=bool(comparison.source.newer),
        targets=[
            TargetOut(
                id=it.job.version.reference,
                name=it.job.version.name,
                status=it.status,
                stage=None if it.summary else it.job.stage or None,
                differs=it.summary.differs if it.summary and it.summary.status != "failed" else None,
                error=it.summary.error if it.summary else None,
                changed=bool(it.job.version.newer),
            )
            for it in targets
        ],
        studioView=settings.PUBLIC_URL + comparison.get_absolute_url(),
    )
