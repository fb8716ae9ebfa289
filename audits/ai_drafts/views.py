import re

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from audits.ai_drafts.describing import ask_for_description, draft_under_way
from audits.ai_drafts.marks import usage_in
from audits.ai_drafts.models import Rewrite
from audits.ai_drafts.rewriting import requests
from audits.repairs.diffing import compare
from audits.repairs.errors import Refused
from audits.repairs.reviewing.groups import group_of
from audits.repairs.views.cards import Change, lines_of
from audits.repairs.views.common import review_at, run_at, showing_refusals
from audits.repairs.views.frame import frame
from audits.shared.lookup import get_trace
from studio.llm.asking import may_ask
from studio.llm.errors import NotAsked
from studio.projects.access import has_role, signed_in
from studio.projects.models import Role

PAGE_SIZE = 25
FILES_OFFERED = 300  # any other is reached from its findings
USUAL_INSTRUCTION = "Make this accessible."


@require_http_methods(["GET", "POST"])
@never_cache
def draft(request: HttpRequest, number: int, fix_number: int, **trace_key: str) -> HttpResponse:
    """A POST asks for a draft. A GET gives it, once it is there."""
    review, refusal = review_at(request, number, trace_key), ""
    if request.method == "POST":
        try:
            ask_for_description(signed_in(request), review, fix_number)
        except (Refused, NotAsked) as error:
            refusal = str(error)
    if not request.headers.get("HX-Request"):
        if refusal:
            messages.error(request, refusal)
        return redirect(f"{review.get_absolute_url()}images/#question-{fix_number}")
    group = group_of(get_object_or_404(review.fixes, number=fix_number, describes_image=True))
    if request.method == "GET" and draft_under_way(review.run, group):
        return HttpResponse(status=204)
    context = frame(request, review) | {"group": group, "draft_refusal": refusal}
    return render(request, "ai_drafts/description_news.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def rewrites(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    run, person = run_at(request, number, trace_key), signed_in(request)
    path, instruction, refusal = request.GET.get("path", ""), USUAL_INSTRUCTION, ""
    if re.fullmatch(r"[0-9]{1,9}", again := request.GET.get("again", "")):
        earlier = requests.get_rewrite(run.trace, int(again))
        path, instruction = earlier.path, earlier.instruction
    if request.method == "POST":
        path, instruction = request.POST.get("path", ""), request.POST.get("instruction", "")
        try:
            return redirect(requests.ask_for_rewrite(person, run, path, instruction))
        except (Refused, NotAsked) as error:
            refusal = str(error)
    is_open = may_ask(person, run.trace.project) and run.trace.latest_run_id == run.pk
    files = list(requests.rewritable_files(run)[:FILES_OFFERED]) if is_open else []
    if is_open and (chosen := requests.rewritable_file(run, path)) and chosen not in files:
        files.insert(0, chosen)
    context = {
        "trace": run.trace,
        "run": run,
        "files": files,
        "path": path,
        "instruction": instruction,
        "refusal": refusal,
        "usage": usage_in(run),
        "page": Paginator(requests.rewrites_of(run.trace), PAGE_SIZE).get_page(request.GET.get("page")),
        "query": request.GET,
    }
    return render(request, "ai_drafts/rewrites.html", context)


@require_safe
@never_cache
def show(request: HttpRequest, rewrite_number: int, **trace_key: str) -> HttpResponse:
    rewrite, person = _rewrite_at(request, rewrite_number, trace_key), signed_in(request)
    is_poll = bool(request.headers.get("HX-Request"))
    if is_poll and request.GET.get("shown") == rewrite.stage:
        return HttpResponse(status=204)
    trace = rewrite.trace
    context: dict[str, object] = {
        "trace": trace,
        "rewrite": rewrite,
        "trial": rewrite.trial,
        "is_poll": is_poll,
        "is_tied": trace.is_tied_to_commit(),
        "may_decide": rewrite.stage == "waiting" and has_role(person, trace.project, Role.DEVELOPER),
        "may_ask": may_ask(person, trace.project),
    }
    if rewrite.trial and rewrite.content:
        context["change"] = Change(rewrite.path, compare(lines_of(rewrite.original), lines_of(rewrite.content)))
    return render(request, "ai_drafts/rewrite.html", context)


@require_POST
def accept(request: HttpRequest, rewrite_number: int, **trace_key: str) -> HttpResponse:
    rewrite = _rewrite_at(request, rewrite_number, trace_key)
    with showing_refusals(request):
        requests.accept(signed_in(request), rewrite, "read" in request.POST)
        return redirect(rewrite.trace)
    return redirect(rewrite)


@require_POST
def reject(request: HttpRequest, rewrite_number: int, **trace_key: str) -> HttpResponse:
    rewrite = _rewrite_at(request, rewrite_number, trace_key)
    with showing_refusals(request):
        requests.reject(signed_in(request), rewrite)
    return redirect(rewrite)


@require_safe
def patch(request: HttpRequest, rewrite_number: int, **trace_key: str) -> HttpResponse:
    rewrite = _rewrite_at(request, rewrite_number, trace_key)
    with showing_refusals(request):
        return requests.patch_download(rewrite)
    return redirect(rewrite)


def _rewrite_at(request: HttpRequest, number: int, trace_key: dict[str, str]) -> Rewrite:
    return requests.get_rewrite(get_trace(signed_in(request), **trace_key), number)
