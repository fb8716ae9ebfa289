"""What audits add to metrics, spans and logs. Counts are written in the transaction that stores the work."""

import logging
from typing import Any

from django.db import transaction

from audits.models import Run, RunChunk, Status
from audits.repairs.models import Verification
from audits.repairs.telemetry import AUTO_FIXES
from studio.jobs.models import Job, JobState
from studio.projects.models import Project
from studio.telemetry import spans
from studio.telemetry.counting import Histogram, Metric, count
from studio.telemetry.models import Sample
from studio.timeline.models import Event

logger = logging.getLogger(__name__)

SEVERITIES = ("critical", "moderate", "low")
OUTCOMES = (Status.PASSED.value, Status.WARNED.value, Status.BLOCKED.value, Status.INCOMPLETE.value)
RUN_ENDINGS = ("AccessibilityCheckPassed", "AccessibilityCheckFailed")  # a run has exactly one of them
MODULES_NAMED = 50

VIOLATIONS = Metric("a11y_violations_total", "Findings of the runs that ended.", label="severity", values=SEVERITIES)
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
    spans.name_subject(data["traceId"], data.get("tenantId"))
    if event.name in RUN_ENDINGS:
        _on_run_ended(Run.objects.get(trace__timeline=event.timeline, number=data["run"]), event)
    elif event.name == "FixPlanIssued":
        count(FIX_PLANS.step(event.timeline.project, data["traceId"]))


def on_job_span(job: Job, **_signal: Any) -> None:
    """Receives `job_span_began`. These jobs may record no event, from which their span would learn its trace."""
    match job:
        case Run():
            runs = Run.objects.filter(pk=job.pk)
        case RunChunk():
            runs = Run.objects.filter(pk=job.run_id)
        case Verification():
            runs = Run.objects.filter(review=job.review_id)
        case _:
            return
    for trace_id, tenant, number in runs.values_list("trace__trace_id", "trace__project__tenant__slug", "number"):
        spans.name_subject(trace_id, tenant)
        spans.annotate({"a11y.run": number})


def _on_run_ended(run: Run, event: Event) -> None:
    project, trace_id = event.timeline.project, event.data["traceId"]
    seconds = max((run.finished_at - run.started_at).total_seconds(), 0) if run.finished_at and run.started_at else None
    count(*_steps_of(run, project, trace_id, seconds))
    _tell_of_end(run, project, trace_id, seconds)


def _steps_of(run: Run, project: Project, trace_id: str, seconds: float | None) -> list[Sample]:
    steps = [VIOLATIONS.step(project, trace_id, getattr(run, it), it) for it in SEVERITIES if getattr(run, it)]
    steps.append(RUNS.step(project, trace_id, label=run.status))
    if run.score is not None:
        steps.append(SCORE.step(project, trace_id, run.score))
    if run.number > 1:
        steps.append(RETRIES.step(project, trace_id))
    if run.status == Status.BLOCKED and not _was_blocked_before(run):
        steps.append(BLOCKED_TRACES.step(project, trace_id))
    if seconds is not None and not run.cancelled_by:
        steps += RUN_TIME.steps(trace_id, seconds)
    return steps


def _tell_of_end(run: Run, project: Project, trace_id: str, seconds: float | None) -> None:
    modules = list(run.files.order_by("path").values_list("module_id", flat=True)[:MODULES_NAMED])
    if run.module_id and not modules:  # a run that failed has no files
        modules = [run.module_id]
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
        "cancelled": bool(run.cancelled_by),
        "score": run.score,
        "violations": run.violations if run.state == JobState.FINISHED else None,  # not known is not none found
        "durationSeconds": seconds,
    }
    attributes = {
        "a11y.run": run.number,
        "a11y.module_id": fields["moduleId"],
        "a11y.module_ids": modules,
        "a11y.status": run.status,
        "a11y.cancelled": fields["cancelled"],
        "a11y.score": run.score,
        "a11y.violations": fields["violations"],
        "a11y.mode": run.mode,
        "a11y.fix_mode": run.fix_mode or "none",
    }
    line = "%s AccessibilityCheckCompleted: Run %d is %s."
    # Neither may tell of a verdict that is then rolled back.
    transaction.on_commit(lambda: logger.info(line, trace_id, run.number, run.status, extra={"fields": fields}))
    transaction.on_commit(lambda: spans.annotate(attributes))


def _was_blocked_before(run: Run) -> bool:
    return Run.objects.filter(trace=run.trace_id, status=Status.BLOCKED).exclude(pk=run.pk).exists()
