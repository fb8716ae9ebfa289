"""The retry rules: counting failed attempts, escalating, and noticing output that goes round in circles."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from audits.gate.listing import relist
from audits.gate.standing import MERGEABLE, standing_of
from audits.models import FindingKind, Run, Status, Trace
from audits.repairs.errors import Refused
from audits.repairs.locking import locked
from audits.repairs.models import OPEN_STATES, Attempt, Decision, ProposedFix, Review
from audits.repairs.outcome import verdict_of
from audits.repairs.text import checked_text
from audits.signals import gate_changed
from studio.audit_log import trail
from studio.phrases import counted
from studio.projects.access import Actor, require_role
from studio.projects.models import Role

MAX_FAILED_ATTEMPTS = 3


class Retries(NamedTuple):
    retry_count: int
    failures: int
    last_status: str
    last_fix_mode: str | None
    next_action: str


def count_attempt(run: Run) -> None:
    """Call it inside `locked`. Runs from before anyone asked for fixes are not attempts."""
    earlier = list(_attempts(run.trace).filter(run__number__lte=run.number))
    if earlier and earlier[-1].run == run:
        return
    # With what is suppressed, so that granting or revoking an override does not look like a change to the files.
    findings = run.findings.exclude(kind=FindingKind.NEEDS_REVIEW)
    attempt = Attempt(
        run=run,
        findings_digest=_digest(findings.values_list("fingerprint")),
        files_digest=_digest(run.inputs.values_list("path", "blob__sha256")),
        failures=0 if run.allows_merge or _is_headway(run, earlier) else 1 + (earlier[-1].failures if earlier else 0),
    )
    if run.status == Status.BLOCKED and (repeated := _returns_to(attempt, earlier)):
        attempt.repeats = repeated.run
        _hold(run, repeated.run)
    attempt.save()
    if attempt.failures == MAX_FAILED_ATTEMPTS + 1:
        message = f"{attempt.failures} attempts in a row have failed. A person should take this over."
        run.record("FixEscalated", message, failedAttempts=attempt.failures)


def review_loop(actor: Actor, trace: Trace, note: str) -> None:
    """Unlocks the gate, which then follows the latest run again. A pipeline cannot do this for itself."""
    require_role(actor, trace.project, Role.PRODUCT_OWNER)
    if not (note := checked_text(note)):
        raise Refused("Say what you found, for the record.")
    with locked(trace):
        if not open_loops(trace).update(loop_reviewed_by=str(actor)):
            raise Refused("The gate is not locked.")
        Trace.objects.filter(pk=trace.pk).update(held_because="")
        relist(trace)
        trail.append(actor, trace.project, "GateUnlocked", trace.held_because, why=note, trace=trace.trace_id)
        trace.runs.latest("number").record("FixPlanLoopReviewed", f"Unlocked the gate: “{note}”", actor)
        gate_changed.send(Run, project=trace.project)


def open_loops(trace: Trace) -> QuerySet[Attempt]:
    return _attempts(trace).filter(repeats__isnull=False, loop_reviewed_by="")


def mark_unfixable(run: Run) -> None:
    """A trace requires an override while something blocks it that the studio has no fix for, or was told to leave."""
    if run.trace.latest_run_id != run.pk:
        return
    # A run that has not been reviewed yet is as stuck as the last one that was.
    review = Review.objects.filter(run__trace=run.trace, fixes__isnull=False).order_by("run__number").last()
    left = ProposedFix.objects.filter(review=review, decision__in=[Decision.PLANNED, Decision.IGNORED])
    unfixable = left.filter(Q(grade="plan") | ~Q(decided_by="")).values_list("finding__fingerprint", flat=True)
    stuck = len(standing_of(run).ruling.blocking.keys() & set(unfixable))
    changed = Trace.objects.filter(pk=run.trace_id, requires_override=not stuck).update(requires_override=bool(stuck))
    if changed and stuck:
        message = f"{counted(stuck, 'blocking finding')} cannot be fixed here. That takes the author, or an override."
        run.record("OverrideRequired", message, requiresOverride=True)


def retries_of(run: Run) -> Retries | None:
    """Where the rules stand after this run. None if nobody had asked for fixes by then."""
    trace = run.trace
    attempts = list(_attempts(trace).filter(run__number__lte=run.number))
    if not attempts:
        return None
    last = attempts[-1]
    reviews = Review.objects.filter(run__trace=trace, run__number__lte=run.number).order_by("run__number")
    fix_mode = reviews.values_list("fix_mode", flat=True).last()
    return Retries(len(attempts) - 1, last.failures, last.run.status, fix_mode, _next_action(last))


def _next_action(attempt: Attempt) -> str:
    run, trace = attempt.run, attempt.run.trace
    review = Review.objects.filter(run=run).first()
    if open_loops(trace).exists():
        return "review-loop"
    if (standing := standing_of(run)).approved:
        return "merge"
    if attempt.failures > MAX_FAILED_ATTEMPTS:
        return "escalate"
    if standing.status == Status.INCOMPLETE:
        return "resubmit"
    if review and review.is_settled and verdict_of(review).status in MERGEABLE:
        return "apply-fixes"
    if review and (review.outcome is None or review.fixes.filter(decision=Decision.OPEN).exists()):
        return "review"
    if trace.fix_plans.filter(state__in=OPEN_STATES).exists():
        return "regenerate"
    return "override" if trace.requires_override else "fix"


def _attempts(trace: Trace) -> QuerySet[Attempt]:
    return Attempt.objects.filter(run__trace=trace).select_related("run").order_by("run__number")


def _is_headway(run: Run, earlier: list[Attempt]) -> bool:
    """A folder of documents is repaired over many rounds, and one that leaves fewer findings has not failed."""
    is_judged = run.is_of_uploaded_documents and run.status == Status.BLOCKED
    return is_judged and bool(earlier) and run.findings.count() < earlier[-1].run.findings.count()


def _returns_to(attempt: Attempt, earlier: list[Attempt]) -> Attempt | None:
    """A loop leaves a set of findings and comes back to it. Staying on one is only a failed attempt."""
    complete = [it for it in earlier if it.run.status != Status.INCOMPLETE]
    if not complete or complete[-1].findings_digest == attempt.findings_digest:
        return None
    if complete[-1].files_digest == attempt.files_digest:
        return None
    return next((it for it in complete if it.findings_digest == attempt.findings_digest), None)


def _hold(run: Run, repeated: Run) -> None:
    reason = f"Run {run.number} has exactly the findings of run {repeated.number}, so the fixes are going in circles."
    Trace.objects.filter(pk=run.trace_id).update(held_because=reason)
    run.record("FixPlanLoopDetected", f"{reason} The gate is locked until reviewed.", repeatsRun=repeated.number)


def _digest(rows: Iterable[object]) -> str:
    return hashlib.sha256("\n".join(sorted(map(repr, rows))).encode()).hexdigest()
