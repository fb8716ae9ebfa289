"""The Images tab: every picture that lacks a description, once."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from audits.repairs.errors import Refused
from audits.repairs.reviewing.decisions import describe_image
from audits.repairs.reviewing.images import picture_group, picture_groups
from audits.repairs.views.common import review_at
from audits.repairs.views.fixes import posted_decision
from audits.repairs.views.frame import frame
from audits.repairs.views.questions import Answer, posted_answer
from studio.projects.access import signed_in

PAGE_SIZE = 50


@require_safe
def show(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    page = Paginator(picture_groups(review), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "repairs/images.html", frame(request, review) | {"page": page, "query": request.GET})


@require_POST
def describe(request: HttpRequest, number: int, fix_number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    action, seen = posted_decision(request)
    answer = posted_answer(request) or Answer("", False)
    context: dict[str, object] = {"said": "Saved."}
    try:
        describe_image(signed_in(request), review, fix_number, action, answer.text, seen, answer.is_expression)
    except Refused as error:
        context = {"refusal": str(error), "typed": answer}
    if not request.headers.get("HX-Request"):
        if "refusal" in context:
            messages.error(request, str(context["refusal"]))
        return redirect(f"{review.get_absolute_url()}images/#image-{fix_number}")
    group = picture_group(get_object_or_404(review.fixes, number=fix_number))
    return render(request, "repairs/parts/described_image.html", frame(request, review) | context | {"group": group})
