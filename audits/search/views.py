from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from audits.engine.rules.catalog import RULES
from audits.engine.rules.wcag import CRITERIA
from audits.gate.catching_up import catch_up
from audits.search.matching import search
from audits.search.occurrences import traces_reporting
from audits.traces.trace_list import terms_of
from studio.projects.access import signed_in

SHOWN, SHOWN_ON_REQUEST = 10, 100
TRACES_SHOWN = 25


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    words, wants_more = " ".join(terms_of(request.GET.get("q", ""))), "more" in request.GET
    catch_up(signed_in(request))
    matches = search(signed_in(request), words, SHOWN_ON_REQUEST if wants_more else SHOWN)
    return render(request, "audits/search/results.html", {"words": words, "matches": matches, "wants_more": wants_more})


@require_safe
def rule(request: HttpRequest, rule_id: str) -> HttpResponse:
    if rule_id not in RULES:
        raise Http404
    catch_up(signed_in(request))
    traces = traces_reporting(signed_in(request), rule_id, TRACES_SHOWN + 1)
    context = {
        "rule": RULES[rule_id],
        "criteria": [CRITERIA[number] for number in RULES[rule_id].wcag if number in CRITERIA],
        "traces": traces[:TRACES_SHOWN],
        "has_more": len(traces) > TRACES_SHOWN,
    }
    return render(request, "audits/search/rule.html", context)
