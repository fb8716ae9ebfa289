"""The Questions tab: all that only a person can answer, each beside what it is about."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from audits.repairs.errors import Refused
from audits.repairs.models import Review
from audits.repairs.reviewing import answers
from audits.repairs.reviewing.decisions import answer_question
from audits.repairs.reviewing.groups import QuestionGroup, group_of, question_groups
from audits.repairs.views.common import review_at, showing_refusals
from audits.repairs.views.fixes import posted_decision
from audits.repairs.views.frame import frame
from audits.repairs.views.questions import Answer, posted_answer, row_of
from studio.phrases import counted
from studio.projects.access import signed_in

PAGE_SIZE = 100
FILTERS: dict[str, Callable[[QuestionGroup], bool]] = {
    "open": lambda it: it.is_open,
    "answered": lambda it: not it.is_open,
    "images": lambda it: it.fixes[0].describes_image,
}
# An uploaded SVG may hold scripts, which must not run if it is opened on its own.
IMAGE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"


@require_safe
def show(request: HttpRequest, number: int, shown: str, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    context = frame(request, review)
    groups = question_groups(review, context["ruling"].blocking)
    listed = {name: list(filter(is_listed, groups)) for name, is_listed in FILTERS.items()}
    path = request.GET.get("file", "")
    in_file = [it for it in listed[shown] if not path or path in it.paths]
    page = Paginator(in_file, PAGE_SIZE).get_page(request.GET.get("page"))
    context |= {
        "page": page,
        "query": request.GET,
        "rows": [row_of(it, context["ruling"].blocking) for it in page],
        "shown": shown,
        "path": path,
        "files": _files_asked_about(listed[shown], context["ruling"].blocking),
        "counts": {name: len(it) for name, it in listed.items()},
        "typed_count": _typed_count(review),
    }
    return render(request, "repairs/questions.html", context)


@require_POST
def answer(request: HttpRequest, number: int, fix_number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    action, seen = posted_decision(request)
    given = posted_answer(request) or Answer("", False)
    context: dict[str, Any] = {"said": "Applied."}
    try:
        answer_question(signed_in(request), review, fix_number, action, given.text, seen, given.is_expression)
    except Refused as error:
        context = {"answer_refusal": str(error)}
    if not request.headers.get("HX-Request"):
        if refusal := context.get("answer_refusal"):
            messages.error(request, refusal)
        return redirect(f"{review.get_absolute_url()}questions/")
    group = group_of(get_object_or_404(review.fixes, number=fix_number))
    context |= frame(request, review) | {"typed_count": _typed_count(review)}
    context["row"] = row_of(group, context["ruling"].blocking, None if "said" in context else given)
    return render(request, "repairs/parts/answered_question.html", context)


@require_POST
def save_typed(request: HttpRequest, number: int, fix_number: int, **trace_key: str) -> HttpResponse:
    """Answers with the words for the page's line of status."""
    review, typed = review_at(request, number, trace_key), posted_answer(request) or Answer("", False)
    try:
        answers.save_typed(signed_in(request), review, fix_number, *typed, alone="alone" in request.GET)
    except Refused as error:
        return HttpResponse(str(error), "text/plain; charset=utf-8", status=409)
    return HttpResponse(_typed_count(review), "text/plain; charset=utf-8")


@require_POST
def apply_typed(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    with showing_refusals(request):
        _report(request, answers.apply_typed(signed_in(request), review))
    return redirect(f"{review.get_absolute_url()}questions/")


@require_POST
def upload(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    with showing_refusals(request):
        if (workbook := request.FILES.get("workbook")) is None:
            raise Refused("Choose the workbook with your answers.")
        _report(request, answers.apply_workbook(signed_in(request), review, workbook.open()))
    return redirect(f"{review.get_absolute_url()}questions/")


@require_safe
def preview(request: HttpRequest, number: int, fix_number: int, **trace_key: str) -> HttpResponse:
    fix = get_object_or_404(review_at(request, number, trace_key).fixes, number=fix_number)
    if fix.picture is None:
        raise Http404
    kind = "image/svg+xml" if fix.preview_is_svg else "image/png"
    return HttpResponse(fix.picture.read(), kind, headers={"Content-Security-Policy": IMAGE_POLICY})


def _files_asked_about(groups: list[QuestionGroup], blocking: Collection[str]) -> list[tuple[str, int, int]]:
    """Each with its required questions and all of them. Those that the fewest answers would unblock come first."""
    total = Counter(path for it in groups for path in it.paths)
    blocked = ({fix.finding.file.path for fix in it.fixes if fix.finding.fingerprint in blocking} for it in groups)
    required = Counter(path for paths in blocked for path in paths)
    return sorted(((it, required[it], total[it]) for it in total), key=lambda it: (not it[1], it[1], it[0]))


def _report(request: HttpRequest, taken: answers.Taken) -> None:
    (messages.warning if taken.refusals or taken.unknown else messages.success)(request, str(taken))


def _typed_count(review: Review) -> str:
    count = len({it.shared_as for it in review.fixes.exclude(typed="").only("subject", "number", "choices", "review")})
    return f"{counted(count, 'answer')} saved, not applied yet." if count else "What you type is saved as you go."
