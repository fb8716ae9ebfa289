"""A project's files, and its glossary."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from compare.engine.manifest import ENGINES
from compare.runs import glossary, library
from compare.runs.errors import Refused
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming
from studio.phrases import counted
from studio.projects.access import get_project, has_role, require_role, signed_in
from studio.projects.models import Project, Role

PER_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
def files(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    user, place = signed_in(request), get_project(signed_in(request), tenant, project)
    if request.method == "POST":
        with _reporting(request):
            added = library.add_files(user, place, _uploads(request, place))
            messages.success(request, f"Added {counted(len(added), 'file')}.")
        return redirect("compare-files", tenant, project)
    page = Paginator(library.latest_versions(place), PER_PAGE).get_page(request.GET.get("page"))
    context = {"project": place, "page": page, "accept": ",".join(ENGINES)}
    return render(request, "compare/files.html", context | {"may_run": has_role(user, place, Role.DEVELOPER)})


@require_POST
def new_version(request: HttpRequest, tenant: str, project: str, file_id: str) -> HttpResponse:
    user, place = signed_in(request), get_project(signed_in(request), tenant, project)
    with _reporting(request):
        version = library.add_version(user, place, file_id, _uploads(request, place)[0])
        messages.success(request, f"{version} is at version {version.number}.")
    return redirect("compare-files", tenant, project)


@require_POST
def revoke(request: HttpRequest, tenant: str, project: str, file_id: str) -> HttpResponse:
    library.revoke(signed_in(request), get_project(signed_in(request), tenant, project), file_id)
    messages.success(request, "The file is revoked.")
    return redirect("compare-files", tenant, project)


@require_http_methods(["GET", "HEAD", "POST"])
def terms(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    user, place = signed_in(request), get_project(signed_in(request), tenant, project)
    if request.method == "POST":
        with _reporting(request):
            if "forget" in request.POST:
                glossary.forget(user, place, request.POST["forget"])
            else:
                glossary.define(user, place, request.POST.get("term", ""), request.POST.get("column", ""))
            messages.success(request, "The glossary is changed. It counts from the next comparison or retry.")
        return redirect("compare-glossary", tenant, project)
    context = {"project": place, "page": Paginator(place.glossary.all(), PER_PAGE).get_page(request.GET.get("page"))}
    return render(request, "compare/glossary.html", context | {"may_run": has_role(user, place, Role.DEVELOPER)})


def _uploads(request: HttpRequest, project: Project) -> list[Incoming]:
    require_role(signed_in(request), project, Role.DEVELOPER)
    if not (uploads := request.FILES.getlist("files")):
        raise Refused("Choose a file to upload.")
    return [library.incoming(upload) for upload in uploads]


@contextmanager
def _reporting(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except (Refused, UploadRefused) as refusal:
        messages.error(request, str(refusal))
