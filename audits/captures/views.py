"""A page as the browser drew it: its tab stops, its findings and its transcript."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from audits.analysis.insights.themes import title_of
from audits.captures.heat import Spot, spot_at, standing_findings
from audits.captures.models import StoredView
from audits.engine.findings import Box, PageView
from audits.engine.markup.dialects import dialect_named
from audits.gate.ruling import ruling_of
from audits.models import StoredFinding
from audits.shared.lookup import get_run, get_trace
from studio.projects.access import signed_in

FINDINGS_SHOWN = 200
FRAME_MARGIN = 3
MARKER_RADIUS = 12
SPOT_MARGIN = 12


class Boxed(NamedTuple):
    finding: StoredFinding
    title: str
    is_question: bool
    box: Box | None


class Stop(NamedTuple):
    number: int
    x: int
    y: int


@require_safe
def show(request: HttpRequest, number: int, file_id: int, **trace_key: str) -> HttpResponse:
    stored = _get(request, number, file_id, trace_key)
    file, view = stored.file, stored.read()
    findings = _findings(stored, view)
    boxed = [(it.box.width * it.box.height, it) for it in findings[:FINDINGS_SHOWN] if it.box]
    context = {
        "trace": file.run.trace,
        "run": file.run,
        "file": file,
        "is_template": dialect_named(file.ui_type).is_template,
        "now": ruling_of(file.run).files[file.path],
        "view": view,
        "findings": findings[:FINDINGS_SHOWN],
        "total": len(findings),
        # The smaller are drawn last, so that they can be clicked inside the larger.
        "boxes": [it for _, it in sorted(boxed, key=lambda pair: -pair[0])],
        "spots": [_spot(it, it.box) for it in findings if it.box],
        "stops": _stops(view),
    }
    return render(request, "captures/page.html", context)


@require_safe
@cache_control(private=True, max_age=3600)
def screenshot(request: HttpRequest, number: int, file_id: int, **trace_key: str) -> HttpResponse:
    return HttpResponse(_get(request, number, file_id, trace_key).screenshot.read(), content_type="image/webp")


def _get(request: HttpRequest, number: int, file_id: int, trace_key: dict[str, str]) -> StoredView:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    return get_object_or_404(StoredView, file__run=run, file=file_id)


def _findings(stored: StoredView, view: PageView) -> list[Boxed]:
    return [
        Boxed(it, title_of(it.rule_id), weight == "question", _around(view.boxes.get(it.fingerprint)))
        for it, weight in standing_findings(stored.file)
    ]


def _spot(boxed: Boxed, box: Box) -> Spot:
    weight = "question" if boxed.is_question else boxed.finding.severity
    return spot_at(weight, (box.left, box.top, box.left + box.width, box.top + box.height), SPOT_MARGIN)


def _around(box: Box | None) -> Box | None:
    if box is None:
        return None
    return Box(
        left=box.left - FRAME_MARGIN,
        top=box.top - FRAME_MARGIN,
        width=box.width + 2 * FRAME_MARGIN,
        height=box.height + 2 * FRAME_MARGIN,
    )


def _stops(view: PageView) -> list[Stop]:
    """Each number sits on its element's upper left corner, but within the picture."""
    return [
        Stop(number, max(MARKER_RADIUS, stop.box.left - FRAME_MARGIN), max(MARKER_RADIUS, stop.box.top - FRAME_MARGIN))
        for number, stop in enumerate(view.tab_stops, start=1)
        if stop.box
    ]
