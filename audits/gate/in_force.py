"""The overrides and answers that apply to a run now."""

import hashlib
from collections.abc import Iterable

import msgspec
from django.db.models import Q

from audits.analysis.decisions import Decision, Mark
from audits.gate.origins import Origins
from audits.models import Override, OverrideState, Run, Scope, Trace
from audits.models.overrides import STANDING_SCOPES, OverrideQuery


def decisions_on(run: Run) -> list[Decision]:
    trace, origins = run.trace, Origins(run)
    overrides = [
        Decision(
            id=it.number,
            kind="override" if it.current_state == OverrideState.APPROVED else "lapsed",
            note=f"{it}{', a false alarm' if it.is_false_alarm else ''}: {it.reason}",
            marks=it.covered,
            foreign_paths=origins.foreign(it.folder, (mark.path for mark in it.covered if it.trace_id != trace.pk)),
        )
        for it in _once_approved(trace).order_by("number")
    ]
    answers = [
        Decision(
            id=it.pk,
            kind="pass" if it.passes else "fail",
            note=f"A reviewer found that it {'passes' if it.passes else 'fails'}: {it.note}",
            marks=[msgspec.convert(it.mark, Mark)],
            foreign_paths=origins.foreign(it.folder, [it.mark["path"]]),
        )
        for it in trace.project.answers.order_by("pk")
    ]
    return overrides + answers


def digest_of(decisions: Iterable[Decision]) -> str:
    """Identifies a set of decisions. While it stays the same, a verdict based on them still holds."""
    names = (f"{it.kind}{it.id}{'~' * len(it.foreign_paths)}" for it in decisions)
    return hashlib.sha256(" ".join(names).encode()).hexdigest()


def lift_of(run: Run) -> Override | None:
    """The override that lifts the whole gate, if any. It never applies to a production trace or a cancelled run."""
    if run.cancelled_by or run.trace.production_environment():
        return None
    return Override.objects.filter(trace=run.trace, scope=Scope.GATE).in_force().first()


def _once_approved(trace: Trace) -> OverrideQuery:
    bearing = Q(scope__in=(*STANDING_SCOPES, Scope.FILE)) | Q(scope__in=(Scope.TRACE, Scope.CHOSEN), trace=trace)
    return Override.objects.filter(bearing, project=trace.project).exclude(approved_at=None)
