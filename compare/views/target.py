"""One target's page, and what can be done to it alone."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from compare.engine.options import split_names
from compare.runs import choosing, downloads, glossary, lookup, submit
from compare.runs.errors import NotYet, Refused
from compare.views import tabs
from compare.views.forms import QUESTIONS, joined
from studio.projects.access import has_role, signed_in
from studio.projects.models import Role


@require_safe
def show(request: HttpRequest, **key: Any) -> HttpResponse:
    target = _target(request, **key)
    comparison = target.job.comparison
    context: dict[str, Any] = {
        "comparison": comparison,
        "project": comparison.project,
        "target": target,
        "job": target.job,
        "key": joined(submit.options_of(target.job).key),
        "exports": downloads.exports_of(target),
        "may_run": has_role(signed_in(request), comparison.project, Role.DEVELOPER),
    }
    if target.summary:
        context |= tabs.context_of(target, request.GET)
        context["questions"] = [QUESTIONS[it] for it in context["result"].target.asks]
    return render(request, "compare/target.html", context)


@require_safe
@never_cache
def live(request: HttpRequest, **key: Any) -> HttpResponse:
    return HttpResponseClientRefresh() if _target(request, **key).summary else HttpResponse(status=204)


@require_POST
def retry(request: HttpRequest, **key: Any) -> HttpResponse:
    job, columns = _target(request, **key).job, None
    choices: dict[str, Any] = {name: request.POST[name] for name in QUESTIONS if name in request.POST}
    if "choose_key" in request.POST:
        columns = request.POST.getlist("column") or split_names(request.POST.get("key", "")[:2000])
        if sheet := request.POST.get("sheet"):
            choices["sheetKeys"], columns = submit.options_of(job).sheet_keys | {sheet: columns}, None
    try:
        submit.retry(signed_in(request), job, columns, choices)
    except (NotYet, Refused) as error:
        messages.info(request, str(error))
    return redirect(job.comparison if "to_matrix" in request.POST else job)


@require_POST
def link(request: HttpRequest, **key: Any) -> HttpResponse:
    """Corrects what a claim's words are taken to mean, for the whole project, and checks this target again."""
    user, job = signed_in(request), _target(request, **key).job
    try:
        with transaction.atomic():
            entry = glossary.define(
                user, job.comparison.project, request.POST.get("term", ""), request.POST.get("column", "")
            )
            job.comparison.record("GlossaryTermDefined", f"Linked “{entry.term}” to a column or a row.", user)
            submit.retry(user, job)
    except (NotYet, Refused) as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"In this project, “{entry.term}” now means “{entry.column}”.")
    return redirect(job)


@require_POST
def choose(request: HttpRequest, **key: Any) -> HttpResponse:
    job, claim = _target(request, **key).job, request.POST.get("claim", "")
    try:
        choosing.choose(signed_in(request), job, claim, request.POST.get("choice", ""))
    except (NotYet, Refused) as error:
        messages.error(request, str(error))
    return redirect(f"{job.get_absolute_url()}?{request.GET.urlencode()}#claim-{claim}")


def _target(request: HttpRequest, file_id: str, **key: Any) -> lookup.TargetState:
    return lookup.get_target(lookup.get_comparison(signed_in(request), **key), file_id)
