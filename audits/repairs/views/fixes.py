"""The Fixes tab, and the decisions that are made on it."""

from itertools import groupby
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from audits.analysis.insights.themes import title_of
from audits.repairs.errors import Refused
from audits.repairs.library.variants import variants_for
from audits.repairs.models import APPLIED_UNVERIFIED, LEFT_OUT, Decision, Review
from audits.repairs.outcome import get_review
from audits.repairs.reviewing import decisions
from audits.repairs.reviewing.decisions import PAST_TENSE, Action
from audits.repairs.reviewing.start import start_review
from audits.repairs.views.cards import cards_for, fixes_to_show
from audits.repairs.views.common import review_at, run_at, showing_refusals
from audits.repairs.views.frame import frame
from audits.repairs.views.live import changed_regions
from audits.repairs.views.questions import posted_answer
from studio.phrases import counted
from studio.projects.access import has_role, signed_in
from studio.projects.models import Role

PAGE_SIZE = 25
TO_CHECK, NOT_APPLIED = "to-check", "not-applied"
OUTCOMES = {TO_CHECK: APPLIED_UNVERIFIED, NOT_APPLIED: LEFT_OUT}
SHOWN_DECISIONS = [
    ("", "All"),
    (Decision.OPEN, "Undecided"),
    (Decision.ACCEPTED, "Accepted"),
    (TO_CHECK, "Applied, to check"),
    (NOT_APPLIED, "Not applied"),
    (Decision.REJECTED, "Rejected"),
    (Decision.IGNORED, "Ignored"),
    (Decision.PLANNED, "In a fix plan"),
]
LOOKUPS = {"rule": "finding__rule_id", "file": "finding__file__path", "decision": "decision", "fix": "number"}


class FixFilters(forms.Form):
    rule = forms.CharField(required=False, widget=forms.Select)
    file = forms.CharField(required=False, widget=forms.Select)
    decision = forms.ChoiceField(label="Show", required=False, choices=SHOWN_DECISIONS)
    view = forms.ChoiceField(label="Diff", required=False, choices=[("", "Side by side"), ("unified", "Unified")])
    fix = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1, widget=forms.HiddenInput)

    def offer(self, review: Review) -> None:
        for name in ("rule", "file"):
            values = review.fixes.order_by(LOOKUPS[name]).values_list(LOOKUPS[name], flat=True).distinct()
            named = ((it, f"{title_of(it).removesuffix('.')} ({it})" if name == "rule" else it) for it in values)
            self.fields[name].widget.choices = [("", "Any"), *named]
        if review.run.is_of_uploaded_documents:
            self.fields["view"].widget = forms.HiddenInput()


class DecisionForm(forms.Form):
    action = forms.TypedChoiceField(choices=[(it.value, it.value) for it in Action], coerce=Action)
    seen = forms.IntegerField(required=False, min_value=0)


def posted_decision(request: HttpRequest) -> tuple[Action, int]:
    form = DecisionForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return form.cleaned_data["action"], form.cleaned_data["seen"] or 0


@require_safe
def show(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    run = run_at(request, number, trace_key)
    if request.headers.get("HX-Trigger") == "waiting-for-run":
        return HttpResponseClientRefresh() if run.has_ended else HttpResponse(status=204)
    if not Review.objects.filter(run=run).exists():
        may_act = has_role(signed_in(request), run.trace.project, Role.DEVELOPER)
        return render(request, "repairs/not_started.html", {"trace": run.trace, "run": run, "may_act": may_act})
    review = get_review(run)
    return render(request, "repairs/fixes.html", frame(request, review) | _listing(request, review))


@require_POST
def start(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    run = run_at(request, number, trace_key)
    with showing_refusals(request):
        address = start_review(signed_in(request), run).get_absolute_url()
        return redirect(f"{address}?{request.GET.urlencode()}" if request.GET else address)
    return redirect(run.trace)


@require_POST
def decide(request: HttpRequest, number: int, fix_number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    action, seen = posted_decision(request)
    given, comment = posted_answer(request), request.POST.get("comment", "")
    answer = given if action in (Action.ACCEPT, Action.DECORATIVE) else None
    text, is_expression = answer or (comment, False)
    refusal = ""
    try:
        decisions.decide(signed_in(request), review, fix_number, action, text, seen, is_expression)
        given, comment = (None, comment) if answer else (given, "")
    except Refused as error:
        refusal = str(error)
    if not request.headers.get("HX-Request"):
        if refusal:
            messages.error(request, refusal)
        return redirect(f"{review.get_absolute_url()}#fix-{fix_number}")
    [card] = cards_for(review, [get_object_or_404(fixes_to_show(review), number=fix_number)], given)
    said = "" if refusal else f"{PAST_TENSE[action].capitalize()} the fix at {card.fix.place}."
    context = {"card": card, "comment": comment, "said": said, "answer_refusal" if answer else "refusal": refusal}
    return render(request, "repairs/parts/decided_fix.html", frame(request, review) | context)


@require_POST
def decide_rule(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    action, _ = posted_decision(request)
    rule_id, path = (request.POST.get(name, "").replace("\0", "") for name in ("rule", "file"))
    try:
        done = decisions.decide_rule(signed_in(request), review, rule_id, action, path)
        said = f"{PAST_TENSE[action].capitalize()} {counted(done, 'finding')}." if done else "None was left to decide."
    except Refused as error:
        said = str(error)
    return _after_deciding(request, review, said)


@require_POST
def accept_complete(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    try:
        done = decisions.accept_complete(signed_in(request), review)
        said = f"Accepted {counted(done, 'fix', 'fixes')}." if done else "None was left to decide."
    except Refused as error:
        said = str(error)
    return _after_deciding(request, review, said)


def _after_deciding(request: HttpRequest, review: Review, said: str) -> HttpResponse:
    if not request.headers.get("HX-Request"):
        messages.info(request, said)
        return redirect(review)
    return render(request, "repairs/parts/live.html", changed_regions(request, review, request.POST) | {"said": said})


@require_safe
def picture_after(request: HttpRequest, number: int, fix_number: int, **trace_key: str) -> HttpResponse:
    blob = get_object_or_404(review_at(request, number, trace_key).fixes, number=fix_number).picture_after
    if blob is None:
        raise Http404
    return HttpResponse(blob.read(), content_type="image/png")


def _listing(request: HttpRequest, review: Review) -> dict[str, Any]:
    filters = FixFilters(request.GET)
    filters.offer(review)
    filters.is_valid()  # a value that is not valid is left out
    chosen = filters.cleaned_data
    conditions = {name: Q(**{lookup: chosen[name]}) for name, lookup in LOOKUPS.items() if chosen.get(name)}
    if chosen.get("decision") in OUTCOMES:
        conditions["decision"] = OUTCOMES[chosen["decision"]]
    fixes = fixes_to_show(review).filter(*conditions.values())
    page = Paginator(fixes, PAGE_SIZE).get_page(request.GET.get("page"))
    groups = [
        {"rule_id": rule_id, "title": title_of(rule_id), "cards": list(cards)}
        for rule_id, cards in groupby(cards_for(review, page), lambda card: card.fix.finding.rule_id)
    ]
    of_file = review.fixes.filter(finding__file__path=chosen["file"]) if chosen.get("file") else review.fixes.all()
    for group in groups:
        of_rule = of_file.filter(finding__rule_id=group["rule_id"])
        group |= {"total": of_rule.count(), "has_edits": of_rule.filter(grade__in=["safe", "review"]).exists()}
    offers = variants_for(review.run) if review.is_current else {}
    return {
        "filters": filters,
        "chosen": chosen,
        "page": page,
        "query": request.GET,
        "groups": groups,
        "offers": offers,
        "acceptable_rules": decisions.acceptable_rules(review),
        "is_filtered": any(chosen.get(name) for name in LOOKUPS),
    }
