"""A finished run's page views, and what it tested of each criterion."""

from typing import Any

import msgspec
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Router, Schema

from audits.pages.criteria import criteria_of
from audits.pages.models import StoredView
from audits.pages.views.criteria import DOCX, draft_of
from audits.routes.common import RUN, finished_run_of
from studio.accounts.tokens import TokenRequest
from studio.api.describing import gives

router = Router(tags=["runs"])


class PageOut(Schema):
    width: int
    height: int
    tabStops: list[dict[str, Any]]
    transcript: list[Any]
    isTranscriptCut: bool
    boxes: dict[str, Any]


class CriterionOut(Schema):
    criterion: str
    title: str
    level: str
    state: str
    failures: int
    testedByRules: str
    testedByPeople: str
    untested: str


@router.get(f"{RUN}/pages/{{path:path}}", response=PageOut)
def read_page(request: TokenRequest, trace_id: str, number: int, path: str) -> PageOut:
    """An audited file as the browser drew it: its tab stops, its transcript, and each finding's box."""
    view = _view(request, trace_id, number, path).read()
    return PageOut(**msgspec.to_builtins(msgspec.structs.replace(view, screenshot=b"")))


@router.get(f"{RUN}/screenshots/{{path:path}}", openapi_extra=gives("image/webp"))
def download_screenshot(request: TokenRequest, trace_id: str, number: int, path: str) -> HttpResponse:
    """The picture that those boxes are placed on."""
    return HttpResponse(_view(request, trace_id, number, path).screenshot.read(), content_type="image/webp")


@router.get(f"{RUN}/criteria", response=list[CriterionOut])
def list_criteria(request: TokenRequest, trace_id: str, number: int) -> list[CriterionOut]:
    """Every criterion of the run's standard, with what rules and people tested, and what nobody did."""
    return [
        CriterionOut(
            criterion=row.criterion.number,
            title=row.criterion.name,
            level=row.criterion.level,
            state=row.state,
            failures=row.failures,
            testedByRules=row.by_rules,
            testedByPeople=row.by_people,
            untested=row.by_nobody,
        )
        for row in criteria_of(finished_run_of(request, trace_id, number)).rows
    ]


@router.get(f"{RUN}/criteria/draft.docx", openapi_extra=gives(DOCX))
def download_conformance_draft(request: TokenRequest, trace_id: str, number: int) -> HttpResponse:
    """The draft of a conformance report, for a person to finish."""
    return draft_of(finished_run_of(request, trace_id, number))


def _view(request: TokenRequest, trace_id: str, number: int, path: str) -> StoredView:
    return get_object_or_404(StoredView, file__run=finished_run_of(request, trace_id, number), file__path=path)
