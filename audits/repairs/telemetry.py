"""Counts the fixes that were applied."""

from audits.repairs.models import FixMode, Review
from studio.telemetry import spans
from studio.telemetry.counting import Metric, count

AUTO_FIXES = Metric(
    "a11y_auto_fixes_total", "Fixes that were applied to a copy.", label="fix_mode", values=tuple(FixMode.values)
)


def count_fixes(review: Review, applied: int) -> None:
    """`applied` is how many fixes a verification has just applied, without those that an earlier one had."""
    trace = review.run.trace
    spans.annotate({"a11y.fix_mode": review.fix_mode, "a11y.fixes": applied})
    if applied:
        count(AUTO_FIXES.step(trace.project, trace.trace_id, applied, review.fix_mode))
