"""What an open Review page swaps in. It sends the stamp of each region, and gets back those that have changed."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from audits.repairs.models import Review
from audits.repairs.reviewing.groups import question_groups
from audits.repairs.views.cards import cards_for, fixes_to_show
from audits.repairs.views.common import review_at
from audits.repairs.views.frame import frame
from audits.repairs.views.questions import row_of

STAMP = re.compile(r"([0-9]{1,9}):([0-9]{1,18})")


@require_safe
@never_cache
def show(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    context = changed_regions(request, review_at(request, number, trace_key), request.GET)
    response = render(request, "repairs/parts/live.html", context)
    if context["has_changed"]:
        response["HX-Trigger"] = "review-changed"  # for a tab that has no regions, and is fetched whole
    return response


def changed_regions(request: HttpRequest, review: Review, sent: QueryDict) -> dict[str, Any]:
    context = frame(request, review)
    cards, rows = _stamps(sent, "card"), _stamps(sent, "question")
    fixes = [fix for fix in fixes_to_show(review).filter(number__in=cards) if fix.stamp != cards[fix.number]]
    groups = question_groups(review) if rows else []
    return context | {
        "has_changed": sent.get("shown") != context["version"],
        "cards": cards_for(review, fixes) if fixes else [],
        "rows": [row_of(it, context["ruling"].blocking) for it in groups if rows.get(it.number, it.stamp) != it.stamp],
    }


def _stamps(sent: QueryDict, name: str) -> dict[int, int]:
    return {int(found[1]): int(found[2]) for found in map(STAMP.fullmatch, sent.getlist(name)) if found}
