"""A Word, Excel, PowerPoint or PDF file: its findings, what each is about, and its outline."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from audits.engine.documents.formats import ENDINGS
from audits.engine.errors import FileError
from audits.gate.ruling import ruling_of
from audits.models import AuditedFile, StoredFinding
from audits.shared.lookup import get_run, get_trace
from audits.traces.document_heatmap import SHEET_NAMES, sheets_of
from audits.traces.document_outline import lines_of, position_of
from audits.traces.document_preview import outline_of, page_picture, printout_of
from studio.projects.access import signed_in

KIND_NAMES = {"docx": "Word document", "xlsx": "Excel workbook", "pptx": "PowerPoint presentation", "pdf": "PDF"}
FINDINGS_LISTED = 12
LINES_PER_PAGE = 200
SHEETS_PER_PAGE = 9
FRAME_MARGIN = 0.6  # per cent of the page, so that the frame does not cover what it points at


@require_safe
def show(request: HttpRequest, number: int, file_id: int, **trace_key: str) -> HttpResponse:
    file = _get(request, number, file_id, trace_key)
    context: dict[str, Any] = {
        "trace": file.run.trace,
        "run": file.run,
        "file": file,
        "now": ruling_of(file.run).files[file.path],
        "kind": KIND_NAMES[file.ui_type],
        "sheet_name": SHEET_NAMES.get(file.ui_type) if file.source_id else None,
    }
    if context["sheet_name"] and request.GET.get("tab") == "heatmap":
        return render(request, "audits/document.html", context | _heatmap(file, request.GET.get("page")))
    numbers = list(file.findings.order_by("number").values_list("number", flat=True))
    wanted = request.GET.get("finding")
    position = next((index for index, it in enumerate(numbers) if str(it) == wanted), 0)
    start = position - position % FINDINGS_LISTED
    listed = list(file.findings.order_by("number")[start : start + FINDINGS_LISTED])
    chosen = listed[position - start] if listed else None
    context |= {
        "findings": listed,
        "chosen": chosen,
        "frame": _frame(chosen),
        "total": len(numbers),
        "first": start + 1,
        "last": start + len(listed),
        "earlier": numbers[start - 1] if start else None,
        "later": next(iter(numbers[start + FINDINGS_LISTED :]), None),
    }
    return render(request, "audits/document.html", context | _outline(file, chosen, request.GET.get("page")))


@require_safe
@cache_control(private=True, max_age=3600)
def page(request: HttpRequest, number: int, file_id: int, page_number: int, **trace_key: str) -> HttpResponse:
    file = _get(request, number, file_id, trace_key)
    if file.ui_type not in SHEET_NAMES or file.source is None:
        raise Http404
    try:
        return HttpResponse(page_picture(file.source, file.ui_type, page_number), content_type="image/png")
    except FileError as error:
        raise Http404 from error


def _get(request: HttpRequest, number: int, file_id: int, trace_key: dict[str, str]) -> AuditedFile:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    return get_object_or_404(run.files.filter(ui_type__in=ENDINGS), pk=file_id)


def _heatmap(file: AuditedFile, page_number: str | None) -> dict[str, Any]:
    places, picture_error = {}, ""
    try:
        if file.source and file.ui_type != "pdf" and file.findings.exists():
            places = printout_of(file.source, file.ui_type).places
    except FileError as error:
        picture_error = str(error)
    sheets, unplaced = sheets_of(file, places)
    page = Paginator(sheets, SHEETS_PER_PAGE).get_page(page_number)
    return {"is_heatmap": True, "page": page, "unplaced": unplaced, "picture_error": picture_error}


def _frame(finding: StoredFinding | None) -> dict[str, str] | None:
    """As SVG attributes, since the content security policy allows no inline style."""
    if not finding or not finding.details.box:
        return None
    margins = (-FRAME_MARGIN, -FRAME_MARGIN, FRAME_MARGIN, FRAME_MARGIN)
    left, top, right, bottom = (
        min(100, max(0, 100 * share + margin)) for share, margin in zip(finding.details.box, margins, strict=True)
    )
    sides = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    return {name: f"{value:.2f}%" for name, value in sides.items()}


def _outline(file: AuditedFile, chosen: StoredFinding | None, page_number: str | None) -> dict[str, Any]:
    if file.source is None:
        return {"outline_error": "The file itself is not stored with this run."}
    try:
        lines = lines_of(outline_of(file.source, file.ui_type))
    except FileError as error:
        return {"outline_error": str(error)}
    position = position_of(chosen.details, lines) if chosen else None
    is_exact = position is not None and file.ui_type != "pdf"
    return {
        "page": Paginator(lines, LINES_PER_PAGE).get_page(page_number or (position or 0) // LINES_PER_PAGE + 1),
        "subject": lines[position or 0] if is_exact else None,
    }
