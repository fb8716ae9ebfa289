"""The library. It belongs to the tenant, and is reached through any project of it that the person may see."""

from itertools import groupby

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from audits.engine.documents.formats import kind_of
from audits.repairs.diffing import compare
from audits.repairs.library import variants
from audits.repairs.library.starters import STARTERS, Starter
from audits.repairs.reviewing.resending import send_variant
from audits.repairs.views.cards import Change, lines_of
from audits.repairs.views.common import run_at, showing_refusals
from audits.traces.highlight import highlight_all
from studio.projects.access import get_project, has_role, signed_in
from studio.projects.models import Role
from studio.web.downloads import attachment

PAGE_SIZE = 50
LINES_SHOWN = 500


@require_safe
def listing(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    found = get_project(signed_in(request), tenant, project)
    by_name = (list(versions) for _, versions in groupby(found.tenant.variants.all(), lambda it: it.name))
    newest = [next((it for it in versions if not it.deprecated_at), versions[0]) for versions in by_name]
    page = Paginator(newest, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"project": found, "page": page, "query": request.GET, "starters": STARTERS.values()}
    return render(request, "repairs/library.html", context)


@require_safe
def show_variant(request: HttpRequest, tenant: str, project: str, variant_id: int) -> HttpResponse:
    found = get_project(signed_in(request), tenant, project)
    variant = variants.get_variant(found, variant_id)
    lines = [] if kind_of(variant.path) else lines_of(variant.content)
    context = {
        "project": found,
        "variant": variant,
        "versions": found.tenant.variants.filter(name=variant.name),
        "lines": highlight_all(lines[:LINES_SHOWN], variant.ui_type),
        "more_lines": len(lines[LINES_SHOWN:]),
        "may_deprecate": variants.may_deprecate(signed_in(request), variant),
    }
    return render(request, "repairs/variant.html", context)


@require_safe
def download_variant(request: HttpRequest, tenant: str, project: str, variant_id: int) -> HttpResponse:
    variant = variants.get_variant(get_project(signed_in(request), tenant, project), variant_id)
    return attachment(variant.read(), variant.path)


@require_POST
def deprecate(request: HttpRequest, tenant: str, project: str, variant_id: int) -> HttpResponse:
    variant = variants.get_variant(get_project(signed_in(request), tenant, project), variant_id)
    with showing_refusals(request):
        variants.deprecate(signed_in(request), variant, request.POST.get("reason", ""))
        messages.success(request, f"{variant} is no longer offered.")
    return redirect("variant", tenant, project, variant_id)


@require_safe
def show_starter(request: HttpRequest, tenant: str, project: str, slug: str) -> HttpResponse:
    found, starter = get_project(signed_in(request), tenant, project), _starter(slug)
    lines = highlight_all(starter.read().decode().splitlines(), "html")
    context = {"project": found, "starter": starter, "lines": lines}
    return render(request, "repairs/starter.html", context)


@require_safe
def download_starter(request: HttpRequest, tenant: str, project: str, slug: str) -> HttpResponse:
    get_project(signed_in(request), tenant, project)
    return attachment(_starter(slug).read(), _starter(slug).path)


@require_safe
def show_offer(request: HttpRequest, number: int, variant_id: int, path: str, **trace_key: str) -> HttpResponse:
    run = run_at(request, number, trace_key)
    variant = variants.get_variant(run.trace.project, variant_id)
    source = get_object_or_404(run.files, path=path).source
    if source is None:
        raise Http404
    context = {
        "trace": run.trace,
        "run": run,
        "path": path,
        "variant": variant,
        "changes": [] if kind_of(path) else [Change(path, compare(lines_of(source), lines_of(variant.content)))],
        "is_same_source": source.sha256 == variant.original_digest,
        "is_tied": run.trace.is_tied_to_commit(),
        "may_act": has_role(signed_in(request), run.trace.project, Role.DEVELOPER),
    }
    return render(request, "repairs/offer.html", context)


@require_POST
def take_offer(request: HttpRequest, number: int, variant_id: int, path: str, **trace_key: str) -> HttpResponse:
    run = run_at(request, number, trace_key)
    with showing_refusals(request):
        send_variant(signed_in(request), run, path, variants.get_variant(run.trace.project, variant_id))
    return redirect(run.trace)


def _starter(slug: str) -> Starter:
    if slug not in STARTERS:
        raise Http404
    return STARTERS[slug]
