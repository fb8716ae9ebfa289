"""The captures of a finished run's pages."""

from typing import Any

import msgspec
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Schema

from audits.captures.models import StoredView
from audits.shared.api import RUN, finished_run_of
from studio.accounts.tokens import TokenRequest
from studio.api.describing import gives
from studio.api.routing import Routes

router = Routes("audits_routes_pages", tags=["runs"])


class PageOut(Schema):
    width: int
    height: int
    tabStops: list[dict[str, Any]]
    transcript: list[Any]
    isTranscriptCut: bool
    boxes: dict[str, Any]


@router.get(f"{RUN}/pages/{{path:path}}", response=PageOut)
def read_page(request: TokenRequest, trace_id: str, number: int, path: str) -> PageOut:
    """An audited file as the browser drew it: its tab stops, its transcript, and each finding's box."""
    view = _view(request, trace_id, number, path).read()
    return PageOut(**msgspec.to_builtins(msgspec.structs.replace(view, screenshot=b"")))


@router.get(f"{RUN}/screenshots/{{path:path}}", openapi_extra=gives("image/webp"))
def download_screenshot(request: TokenRequest, trace_id: str, number: int, path: str) -> HttpResponse:
    """The picture that those boxes are placed on."""
    return HttpResponse(_view(request, trace_id, number, path).screenshot.read(), content_type="image/webp")


def _view(request: TokenRequest, trace_id: str, number: int, path: str) -> StoredView:
    return get_object_or_404(StoredView, file__run=finished_run_of(request, trace_id, number), file__path=path)
