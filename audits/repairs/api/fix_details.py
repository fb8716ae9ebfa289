"""A fix's history and picture, and the images that share one description."""

from datetime import datetime

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, File, Query, Schema, UploadedFile

from audits.repairs.api.common import answering_refusals
from audits.repairs.api.reviews import REVIEW, DecisionIn, review_of
from audits.repairs.reviewing.answers import apply_workbook
from audits.repairs.reviewing.decisions import answer_question
from audits.repairs.reviewing.groups import QuestionGroup, group_of, picture_groups
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.describing import gives
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.projects.scopes import Scope
from studio.web.downloads import attachment

router = Routes("audits_repairs_routes_fix_details")
FIX = REVIEW + "/fixes/{int:fix_number}"


class FixHistoryOut(Schema):
    author: str | None
    action: str
    text: str
    overtaken: bool
    at: datetime


class AnswersOut(Schema):
    taken: int
    refused: list[str] = Field(description="The place and the reason of each.")
    unmatched: int = Field(description="Answers to questions that this review does not have.")


class PictureGroupOut(Schema):
    number: int
    revision: int
    state: str
    subject: str | None
    answer: str | None
    mayBeBlank: bool
    expressionExample: str | None
    isExpression: bool
    problem: str | None = Field(description="Why the answer was refused.")
    fixes: list[int] = Field(description="One for each place that shows the image.")


@router.get(f"{FIX}/history", response=list[FixHistoryOut])
def fix_history(
    request: TokenRequest, response: HttpResponse, trace_id: str, number: int, fix_number: int, window: Query[Window]
) -> list[FixHistoryOut]:
    """The decisions and comments on a fix, the earliest first."""
    notes = get_object_or_404(review_of(request, trace_id, number).fixes, number=fix_number).notes.all()
    return [
        FixHistoryOut(
            author=it.author or None, action=it.action, text=it.text, overtaken=it.overtaken, at=it.created_at
        )
        for it in paged(request, response, notes, window)
    ]


@router.get(f"{FIX}/after.png", openapi_extra=gives("image/png"))
def picture_after(request: TokenRequest, trace_id: str, number: int, fix_number: int) -> HttpResponse:
    """A picture of the element with the fix applied, where there is one."""
    picture = get_object_or_404(review_of(request, trace_id, number).fixes, number=fix_number).picture_after
    if picture is None:
        raise Http404
    return HttpResponse(picture.read(), content_type="image/png")


@router.get(f"{REVIEW}/images", response=list[PictureGroupOut])
def list_images(
    request: TokenRequest, response: HttpResponse, trace_id: str, number: int, window: Query[Window]
) -> list[PictureGroupOut]:
    """Each image that lacks a description, once."""
    groups = picture_groups(review_of(request, trace_id, number))
    return [_group_out(it) for it in paged(request, response, groups, window)]


@router.post(REVIEW + "/images/{int:fix_number}", response=PictureGroupOut, auth=needs(Scope.REPAIR))
def describe(
    request: TokenRequest, trace_id: str, number: int, fix_number: int, decision: DecisionIn
) -> PictureGroupOut:
    """Describe an image in every place that shows it (`accept`), or mark it as decoration (`decorative`)."""
    review = review_of(request, trace_id, number)
    with answering_refusals():
        answer_question(
            request.auth.actor,
            review,
            fix_number,
            decision.action,
            decision.text,
            decision.revision,
            decision.isExpression,
        )
    return _group_out(group_of(review.fixes.get(number=fix_number)))


@router.get(f"{FIX}/preview", openapi_extra=gives("application/octet-stream"))
def preview(request: TokenRequest, trace_id: str, number: int, fix_number: int) -> HttpResponse:
    """A PNG or an SVG of what a fix's question is about, where there is one."""
    fix = get_object_or_404(review_of(request, trace_id, number).fixes, number=fix_number)
    if fix.picture is None:
        raise Http404
    return attachment(fix.picture.read(), "preview.svg" if fix.preview_is_svg else "preview.png")


@router.post(f"{REVIEW}/answers", response=AnswersOut, auth=needs(Scope.REPAIR))
def upload_answers(request: TokenRequest, trace_id: str, number: int, workbook: File[UploadedFile]) -> AnswersOut:
    """Take the answers in the workbook that `downloads/questions.xlsx` gave."""
    with answering_refusals():
        taken = apply_workbook(request.auth.actor, review_of(request, trace_id, number), workbook.open())
    return AnswersOut(taken=taken.applied, refused=taken.refusals, unmatched=taken.unknown)


def _group_out(group: QuestionGroup) -> PictureGroupOut:
    return PictureGroupOut(
        number=group.number,
        revision=group.revision,
        state=group.state,
        subject=group.fixes[0].subject or None,
        answer=group.answer,
        mayBeBlank=group.may_be_blank,
        expressionExample=group.expression_example or None,
        isExpression=group.is_expression,
        problem=group.refusal or None,
        fixes=[fix.number for fix in group.fixes],
    )
