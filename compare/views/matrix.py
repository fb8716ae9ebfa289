"""A comparison's own page, and what can be done to it as a whole."""

import zlib
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from compare.engine.report import overview
from compare.models import Comparison
from compare.runs import downloads, lookup, submit
from compare.runs.errors import NotYet, Refused
from studio.projects.access import has_role, signed_in
from studio.projects.models import Role

EVENTS_SHOWN = 12


@require_safe
def show(request: HttpRequest, **key: Any) -> HttpResponse:
    comparison = lookup.get_comparison(signed_in(request), **key)
    return render(request, "compare/comparison.html", _context(request, comparison))


@require_safe
@never_cache
def live(request: HttpRequest, **key: Any) -> HttpResponse:
    comparison = lookup.get_comparison(signed_in(request), **key)
    if request.GET.get("shown") == _version(comparison):
        return HttpResponse(status=204)
    return render(request, "compare/matrix.html", _context(request, comparison) | {"swapped": True})


@require_POST
def cancel(request: HttpRequest, **key: Any) -> HttpResponse:
    comparison = lookup.get_comparison(signed_in(request), **key)
    submit.cancel(signed_in(request), comparison)
    return redirect(comparison)


@require_POST
def save(request: HttpRequest, **key: Any) -> HttpResponse:
    comparison = lookup.get_comparison(signed_in(request), **key)
    try:
        submit.save_as(signed_in(request), comparison, request.POST.get("name", ""))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        saved = f"Saved as “{comparison.saved_as}”. Run it again from the list of comparisons."
        messages.success(request, saved if comparison.saved_as else "It is no longer among the saved comparisons.")
    return redirect(comparison)


@require_safe
def download(request: HttpRequest, name: str, **key: Any) -> HttpResponse:
    comparison = lookup.get_comparison(signed_in(request), **key)
    try:
        return downloads.download(comparison, name)
    except NotYet as error:
        messages.info(request, str(error))
        return redirect(comparison)


def _version(comparison: Comparison) -> str:
    states = [(it.job.pk, it.status, it.job.stage) for it in lookup.targets_of(comparison)]
    return str(zlib.crc32(repr(states).encode()))


def _context(request: HttpRequest, comparison: Comparison) -> dict[str, Any]:
    targets = lookup.targets_of(comparison)
    ended = [it.summary for it in targets if it.summary]
    differing = sum(it.differs for it in ended)
    partial, failed = (sum(it.status == status for it in ended) for status in ("partial", "failed"))
    outcomes = {it.outcome for it in targets}
    ranked = ("cancelled", "differs", "partial", "failed", "revoked", "unfinished", "consistent", "same")
    return {
        "comparison": comparison,
        "project": comparison.project,
        "targets": targets,
        "source_is_replaced": lookup.is_replaced(comparison.source, comparison),
        "ended": len(ended),
        "under_way": len(ended) < len(targets),
        "outcome": next((it for it in ranked if it in outcomes), "running"),
        "overview": overview(len(targets), differing, partial, failed),
        "source": lookup.source_of(comparison),
        "version": _version(comparison),
        "events": comparison.timeline.events.reverse()[:EVENTS_SHOWN],
        "may_run": has_role(signed_in(request), comparison.project, Role.DEVELOPER),
    }
