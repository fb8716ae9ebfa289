"""What audits add to metrics, spans and logs. All of it is called inside the transaction that stores the work."""

import logging
from typing import Any

from django.db import transaction

from audits.models import Run, Status
from audits.repairs.models import FixMode, Review
from studio.telemetry import spans
from studio.telemetry.counting import Histogram, Metric, count
from studio.timeline.models import Event

logger = logging.getLogger(__name__)

SEVERITIES = ("critical", "moderate", "low")
OUTCOMES = (Status.PASSED.value, Status.WARNED.value, Status.BLOCKED.value, Status.INCOMPLETE.value)
RUN_ENDINGS = ("AccessibilityCheckPassed", "AccessibilityCheckFailed")  # a run has exactly one of them
MODULES_NAMED = 50

VIOLATIONS = Metric("a11y_violations_total", "Findings of the runs that ended.", label="severity", values=SEVERITIES)
AUTO_FIXES = Metric(
    "a11y_auto_fixes_total", "Fixes that were applied and verified.", label="fix_mode", values=tuple(FixMode.values)
)
BLOCKED_TRACES = Metric("a11y_blocked_traces_total", "Traces that a run blocked. Each counts once.")
SCORE = Metric("a11y_score_gauge", "The score of the latest run that has one.", "gauge")
RETRIES = Metric("a11y_retry_count", "Runs that ended and were not the first of their trace.", "tally")
FIX_PLANS = Metric("a11y_fix_plan_issued_total", "Fix plans that were issued.")
RUNS = Metric("a11y_runs_total", "Runs that ended.", label="status", values=OUTCOMES)
RUN_TIME = Histogram(
    "a11y_run_duration_seconds",
    "From a worker's taking a run to its end.",
    (0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900),
)
METRICS = [VIOLATIONS, AUTO_FIXES, BLOCKED_TRACES, SCORE, RETRIES, FIX_PLANS, RUNS, RUN_TIME]


def on_event(event: Event, **_signal: Any) -> None:
    """Receives `event_recorded`."""
    data = event.data
    if "traceId" not in data:
        return
    spans.annotate({"a11y.trace_id": data["traceId"], "a11y.tenant_id": data.get("tenantId")})
    if event.name in RUN_ENDINGS:
        _on_run_ended(Run.objects.get(trace__timeline=event.timeline, number=data["run"]), event)
    elif event.name == "FixPlanIssued":
        count(FIX_PLANS.step(event.timeline.project, data["traceId"]))


def count_fixes(review: Review, verified: int) -> None:
    """`verified` is how many fixes a second audit has just proved, without those that an earlier one had."""
    trace = review.run.trace
    spans.annotate({"a11y.trace_id": trace.trace_id, "a11y.fix_mode": review.fix_mode, "a11y.fixes": verified})
    if verified:
        count(AUTO_FIXES.step(trace.project, trace.trace_id, verified, review.fix_mode))


def _on_run_ended(run: Run, event: Event) -> None:
    project, trace_id = event.timeline.project, event.data["traceId"]
    seconds = max((run.finished_at - run.started_at).total_seconds(), 0) if run.finished_at and run.started_at else None
    steps = [VIOLATIONS.step(project, trace_id, getattr(run, it), it) for it in SEVERITIES if getattr(run, it)]
    steps.append(RUNS.step(project, trace_id, label=run.status))
    if run.score is not None:
        steps.append(SCORE.step(project, trace_id, run.score))
    if run.number > 1:
        steps.append(RETRIES.step(project, trace_id))
    if run.status == Status.BLOCKED and not _was_blocked_before(run):
        steps.append(BLOCKED_TRACES.step(project, trace_id))
    if seconds is not None:
        steps += RUN_TIME.steps(trace_id, seconds)
    count(*steps)

    modules = list(run.files.order_by("path").values_list("module_id", flat=True)[:MODULES_NAMED])
    fields = {
        "event": "AccessibilityCheckCompleted",
        "traceId": trace_id,
        "tenantId": project.tenant.slug,
        "project": project.slug,
        "run": run.number,
        "moduleId": modules[0] if len(modules) == 1 else None,
        "moduleIds": modules,
        "environment": run.environment or None,
        "mode": run.mode,
        "fixMode": run.fix_mode or None,
        "status": run.status,
        "score": run.score,
        "violations": run.violations,
        "durationSeconds": seconds,
    }
    line = "%s AccessibilityCheckCompleted: Run %d is %s."
    transaction.on_commit(lambda: logger.info(line, trace_id, run.number, run.status, extra={"fields": fields}))
    spans.annotate(
        {
            "a11y.run": run.number,
            "a11y.module_id": fields["moduleId"],
            "a11y.module_ids": modules,
            "a11y.status": run.status,
            "a11y.score": run.score,
            "a11y.violations": run.violations,
            "a11y.mode": run.mode,
            "a11y.fix_mode": run.fix_mode or "none",
        }
    )


def _was_blocked_before(run: Run) -> bool:
    return Run.objects.filter(trace=run.trace_id, status=Status.BLOCKED).exclude(pk=run.pk).exists()
