from typing import Any

from audits.models import Run, StoredFinding
from audits.repairs.locking import locked
from audits.repairs.models import Attempt, FixMode
from audits.repairs.planning.plans import resolve_plans
from audits.repairs.planning.retries import count_attempt, mark_unfixable
from audits.repairs.reviewing.proposals import plan_failed
from audits.repairs.reviewing.start import open_review


def on_run_finished(run: Run, **_: Any) -> None:
    """Part of the transaction that stores the run, so the gate never shows a loop as passed, even for a moment."""
    is_implementer = run.mode == "implementer"
    if not is_implementer and not Attempt.objects.filter(run__trace=run.trace).exists():
        return
    with locked(run.trace):
        count_attempt(run)
        resolve_plans(run)
        if run.trace.latest_run_id == run.pk:
            mark_unfixable(run)
            if is_implementer and run.violations:
                open_review(run, run.fix_mode or FixMode.AUTO)


def on_finding_failed(finding: StoredFinding, **_: Any) -> None:
    plan_failed(finding)
