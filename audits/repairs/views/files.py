"""The Changed files tab, and what is done with the repaired files."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from audits.engine.documents.formats import kind_of
from audits.repairs import downloads
from audits.repairs.diffing import compare, marked
from audits.repairs.library.variants import save_variant, suggested_name
from audits.repairs.models import RepairedFile, Review
from audits.repairs.outcome import new_names_in
from audits.repairs.reviewing.resending import confirmed_in_editor, send_repaired
from audits.repairs.views.cards import Change, lines_of
from audits.repairs.views.common import review_at, showing_refusals
from audits.repairs.views.frame import frame
from studio.phrases import counted
from studio.projects.access import signed_in

PAGE_SIZE = 20


@require_safe
def show(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    outcome = review.outcome if review.is_settled else None
    files = RepairedFile.objects.filter(verification__in=[outcome] if outcome else [])
    page = Paginator(files.select_related("original", "repaired"), PAGE_SIZE).get_page(request.GET.get("page"))
    renamed = new_names_in(review)
    context = {
        "page": page,
        "query": request.GET,
        "entries": [_entry(review, file) | {"new_name": renamed.get(file.path)} for file in page],
    }
    return render(request, "repairs/files.html", frame(request, review) | context)


@require_safe
def download(request: HttpRequest, number: int, name: str, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    with showing_refusals(request):
        return downloads.review_download(review, name)
    return redirect(review)


@require_safe
def download_file(request: HttpRequest, number: int, path: str, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    with showing_refusals(request):
        return downloads.repaired_file(review, path)
    return redirect(review)


@require_POST
def send(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    with showing_refusals(request):
        confirmed = len(confirmed_in_editor(review.run.trace))
        run = send_repaired(signed_in(request), review)
        if confirmed:
            messages.info(
                request, f"Sent {counted(confirmed, 'PDF')} as confirmed in the tag editor, without other fixes."
            )
        return redirect(run.trace)
    return redirect(review)


@require_POST
def save_to_library(request: HttpRequest, number: int, path: str, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    with showing_refusals(request):
        variant = save_variant(signed_in(request), review, path, request.POST.get("name", ""))
        messages.success(request, f"Saved to the library as {variant}.")
    return redirect(f"{review.get_absolute_url()}files/")


def _entry(review: Review, file: RepairedFile) -> dict[str, Any]:
    audited = review.run.files.filter(path=file.path).first()
    if kind_of(file.path):
        fixes = review.fixes.filter(applied=True, finding__file=audited).select_related("finding__file")
        changes = [
            Change(fix.place, [], marked(it.before, fix.summary if fix.table else it.after))
            for fix in fixes
            for it in fix.changes
        ]
    else:
        changes = [Change(file.path, compare(lines_of(file.original), lines_of(file.repaired)))]
    name = suggested_name(review.run.trace.project, audited) if audited else ""
    return {"file": file, "audited": audited, "changes": changes, "name": name}
