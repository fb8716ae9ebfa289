from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from compare.engine.manifest import ENGINES, MAX_TARGETS
from compare.engine.options import Options
from compare.models import Comparison, FileVersion
from compare.runs import library, lookup, submit
from compare.runs.choices import choices_of, described
from compare.runs.errors import Refused
from compare.views.forms import ComparisonForm, chosen_files
from studio.files.errors import UploadRefused
from studio.projects.access import get_project, require_role, signed_in
from studio.projects.models import Project, Role

FILES_OFFERED = 300


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest, tenant: str, project: str, number: int | None = None) -> HttpResponse:
    """With a number, the form starts from that comparison."""
    user = signed_in(request)
    place = get_project(user, tenant, project)
    earlier = lookup.get_comparison(user, tenant, project, number) if number else None
    require_role(user, place, Role.DEVELOPER)
    given = request.POST if request.method == "POST" else request.GET
    source, targets = given.get("source", ""), given.getlist("targets")
    if request.method == "POST":
        form, is_htmx = ComparisonForm(request.POST), "HX-Request" in request.headers
        if form.is_valid():
            try:
                files = chosen_files(request.POST, request.FILES)
                options = form.options(submit.options_of(earlier) if earlier else Options())
                url = submit.submit(
                    user, place, *files, options, form.cleaned_data["title"], earlier
                ).get_absolute_url()
            except (Refused, UploadRefused) as refusal:
                form.add_error(None, str(refusal))
            else:
                return HttpResponseClientRedirect(url) if is_htmx else redirect(url)
        if is_htmx:  # only the errors are swapped in, so the chosen files are not lost
            return render(request, "design/errors.html", {"form": form})
    elif earlier:
        source, *targets = submit.references_of(earlier)
        initial = ComparisonForm.initial_from(submit.options_of(earlier))
        form = ComparisonForm(initial=initial | {"title": earlier.title or earlier.saved_as})
    else:
        form = ComparisonForm()
    context = {"project": place, "earlier": earlier, "form": form} | _choices(place, source, targets)
    return render(request, "compare/new.html", context | (_since(earlier) if earlier else {}))


def _since(earlier: Comparison) -> dict[str, Any]:
    jobs = [it.job for it in lookup.targets_of(earlier)]
    return {
        "revoked": [it for it in (earlier.source, *(job.version for job in jobs)) if it.file.revoked_at],
        "kept": [(job.version, words) for job in jobs if (words := described(choices_of(job)))],
    }


def _choices(project: Project, source: str, targets: list[str]) -> dict[str, Any]:
    """The chosen targets come first, which keeps their order."""
    chosen: list[FileVersion] = []
    for reference in [*targets[:MAX_TARGETS], source]:
        with suppress(Http404):
            chosen.append(library.get_version(project, reference))
    return {
        "files": list(dict.fromkeys([*chosen, *library.latest_versions(project)[:FILES_OFFERED]])),
        "source": source,
        "targets": targets,
        "accept": ",".join(ENGINES),
        "max_targets": MAX_TARGETS,
    }
