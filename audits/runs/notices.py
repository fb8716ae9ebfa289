"""What a run's sender should know, and its report does not say."""

from audits.gate.baselines.pinning import pinned_run
from audits.gate.in_force import lift_of
from audits.gate.judging import policy_of
from audits.gate.ruling import ruling_of
from audits.gate.settings_files import is_on_target
from audits.gate.standing import STOPPED
from audits.models import Run
from audits.reports.wording import some_of


def notices_about(run: Run) -> list[str]:
    notices = sending_notices(run)
    if run.trace.held_because:
        notices.append(f"The trace is on hold. {run.trace.held_because}")
    if lift := lift_of(run):
        notices.append(f"An admin bypassed the gate for this trace: {lift.reason}")
    return notices


def sending_notices(run: Run) -> list[str]:
    target = run.trace.project.target_branch
    notices = []
    if run.waiting_settings:
        names = ", ".join(run.waiting_settings)
        notices.append(
            f"What {names} says about the gate counts once it is on {target}. This run went by what is there now."
        )
    if carried := list(
        run.inputs.filter(is_carried_over=True, is_target=True).order_by("path").values_list("path", flat=True)
    ):
        notices.append(f"Carried over from the version before, and audited again: {some_of(carried)}.")
    if run.removed:
        notices.append(f"Removed from this trace: {some_of(run.removed)}.")
    if run.branch == target and not run.moves_branch:
        notices.append(f"This run did not change the baseline. Only a pipeline or a product owner speaks for {target}.")
    if _is_first_baseline(run):
        notices.append(
            f"This first audit of {target} had nothing to be compared with, and has become the baseline. With gateOn: "
            "new, what it found does not stop later runs, not even a retry of this one."
        )
    return notices


def _is_first_baseline(run: Run) -> bool:
    """Only where that will excuse something that stopped the run."""
    project = run.trace.project
    if not is_on_target(run, project) or run.report_id is None or run.allows_merge or pinned_run(project):
        return False
    ruling, policy = ruling_of(run), policy_of(run)
    earlier = Run.objects.filter(trace__project=project, branch=run.branch, moves_branch=True, pk__lt=run.pk)
    if ruling.baseline == run.branch or earlier.exclude(report=None).exists():
        return False
    return any(it.status in STOPPED and policy.rules_for(path).gate_on == "new" for path, it in ruling.files.items())
