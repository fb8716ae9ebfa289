"""The overrides and answers that apply to a trace now."""

import hashlib
from collections.abc import Iterable

import msgspec
from django.db.models import Q

from audits.analysis.decisions import Decision, Mark
from audits.models import Override, OverrideState, Run, Scope, Trace
from audits.models.overrides import STANDING_SCOPES, OverrideQuery


def decisions_on(trace: Trace) -> list[Decision]:
    overrides = [
        Decision(
            id=it.number,
            kind="override" if it.current_state == OverrideState.APPROVED else "lapsed",
            note=f"{it}{', a false alarm' if it.is_false_alarm else ''}: {it.reason}",
            marks=it.covered,
        )
        for it in _once_approved(trace).order_by("number")
    ]
    answers = [
        Decision(
            id=it.pk,
            kind="pass" if it.passes else "fail",
            note=f"A reviewer found that it {'passes' if it.passes else 'fails'}: {it.note}",
            marks=[msgspec.convert(it.mark, Mark)],
        )
        for it in trace.project.answers.order_by("pk")
    ]
    return overrides + answers


def digest_of(decisions: Iterable[Decision]) -> str:
    """Identifies a set of decisions. While it stays the same, a verdict based on them still holds."""
    return hashlib.sha256(" ".join(f"{it.kind}{it.id}" for it in decisions).encode()).hexdigest()


def lift_of(run: Run) -> Override | None:
    """The override that lifts the whole gate, if any. It never applies to a production trace or a cancelled run."""
    if run.cancelled_by or run.trace.production_environment():
        return None
    return Override.objects.filter(trace=run.trace, scope=Scope.GATE).in_force().first()


def _once_approved(trace: Trace) -> OverrideQuery:
    bearing = Q(scope__in=(*STANDING_SCOPES, Scope.FILE)) | Q(scope__in=(Scope.TRACE, Scope.CHOSEN), trace=trace)
    return Override.objects.filter(bearing, project=trace.project).exclude(approved_at=None)
