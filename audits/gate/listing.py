"""Stores each trace's and branch's verdict in its row, so that lists can filter on it."""

from typing import Any, NamedTuple

from django.db.models import Q

from audits.gate.branches.standing import standing_of_branch
from audits.gate.ruling import Ruling
from audits.gate.standing import HELD, STOPPED, Standing, gate_of
from audits.models import Branch, Run, Scope, Status, Trace
from studio.projects.models import Project

UNMERGEABLE = "unmergeable"


class Listed(NamedTuple):
    status: str
    word: str
    approved: bool
    reason: str
    score: int | None
    grade: str | None
    coverage: str

    @property
    def shows_score(self) -> bool:
        """A list has no room to say that an incomplete run's score is of only some files."""
        return self.score is not None and self.status != Status.INCOMPLETE


def relist(trace: Trace) -> None:
    """Refreshes the stored verdicts of a trace and its branches. The caller holds the project's lock."""
    Trace.objects.filter(pk=trace.pk).update(**_copy_answer(trace))
    runs = trace.runs.exclude(report=None)
    for branch in trace.project.branches.filter(name__in=runs.values("branch"), folder__in=runs.values("folder")):
        Branch.objects.filter(pk=branch.pk).update(listing=_copy_of(standing_of_branch(branch))._asdict())


def listed_branch(branch: Branch) -> Listed:
    if branch.listing is None:  # it was stored before there were copies
        branch.listing = _copy_of(standing_of_branch(branch))._asdict()
        Branch.objects.filter(pk=branch.pk, listing__isnull=True).update(listing=branch.listing)
    return Listed(**branch.listing)


def listed(trace: Trace) -> Listed:
    if trace.listing is None:  # it was stored before there were copies
        Trace.objects.filter(pk=trace.pk, listing__isnull=True).update(**_copy_answer(trace))
    copy = Listed(**trace.listing or {})
    standing = Standing(Ruling(copy.status, []), held_because=trace.held_because)
    return copy._replace(word=HELD, approved=False, reason=standing.reason) if standing.word == HELD else copy


def having(status: str) -> Q:
    """The condition for the traces that are listed with this status, or as UNMERGEABLE."""
    is_held = ~Q(held_because="")
    if status == UNMERGEABLE:
        return Q(status__in=STOPPED) | is_held
    return is_held if status == HELD else Q(status=status) & ~is_held


def on_run_failed(run: Run, **_signal: Any) -> None:
    relist(run.trace)


def on_project_saved(instance: Project, update_fields: frozenset[str] | None, **_signal: Any) -> None:
    """A lift stops counting, or counts again, when the names of the production environments change."""
    if update_fields is None or "production_environments" in update_fields:
        for trace in instance.traces.filter(overrides__scope=Scope.GATE).distinct():
            relist(trace)


def _copy_answer(trace: Trace) -> dict[str, Any]:
    copy = _copy_of(gate_of(trace)._replace(held_because=""))  # a hold is read from the trace itself
    trace.status, trace.listing = copy.status, copy._asdict()
    return {"status": trace.status, "listing": trace.listing}


def _copy_of(standing: Standing) -> Listed:
    ruling = standing.ruling
    return Listed(
        standing.status, standing.word, standing.approved, standing.reason, ruling.score, ruling.grade, ruling.coverage
    )
