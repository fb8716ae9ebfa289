"""A run that a person chose as the baseline, and what has been fixed since."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.http import Http404

from audits.analysis.baseline import Baseline, KnownFile
from audits.analysis.earlier_report import baseline_from
from audits.gate.settings_files import is_on_target
from audits.models import FixSincePin, PinnedBaseline, Run
from studio.audit_log import trail
from studio.projects.access import Actor, lock_project, require_role
from studio.projects.models import Project, Role


def pinned_run(project: Project) -> Run | None:
    pin = _pin_of(project)
    return pin.run if pin else None


@transaction.atomic
def pin_baseline(actor: Actor, project: Project, run: Run | None) -> None:
    """None goes back to the target branch. With `gateOn: new` this forgives findings, so it takes an approver."""
    require_role(actor, project, Role.PRODUCT_OWNER)
    if run and run.report_id is None:
        raise Http404
    lock_project(project)
    PinnedBaseline.objects.filter(project=project).delete()
    if run is None:
        trail.append(actor, project, "BaselineChanged", f"Made the branch {project.target_branch} the baseline.")
    else:
        PinnedBaseline.objects.create(project=project, run=run)
        trail.append(
            actor, project, "BaselineChanged", f"Made run {run.number} the baseline.", trace=run.trace.trace_id
        )


def pinned_baseline(run: Run) -> Baseline | None:
    """The pinned run's findings, less those that have been fixed since."""
    if (pin := _pin_of(run.trace.project)) is None:
        return None
    assert pin.run.report is not None
    baseline = baseline_from(pin.run.report.read(), _name_of(pin))
    fixed = set(pin.fixes.filter(Q(trace=None) | Q(trace=run.trace)).values_list("fingerprint", flat=True))
    for file in baseline.files:
        file.fixed += [it.fingerprint for it in file.findings if it.fingerprint in fixed]
        file.findings = [it for it in file.findings if it.fingerprint not in fixed]
        for finding in file.findings:
            finding.arrived_as = None
    return baseline


def note_fixes(run: Run, baseline: Baseline | None, known: Iterable[KnownFile]) -> None:
    """Records the pinned findings that this run fixed. The caller holds the project's lock."""
    project = run.trace.project
    pin = _pin_of(project)
    if not (pin and baseline) or baseline.name != _name_of(pin) or run.sent_at < pin.run.sent_at:
        return
    is_shared = is_on_target(run, project) or (
        run.moves_branch and (run.branch, run.folder) == (pin.run.branch, pin.run.folder)
    )
    trace = None if is_shared else run.trace
    fixed = {name for file in known for name in file.fixed}
    pinned = {it.fingerprint for file in baseline.files for it in file.findings}
    # What the trace had fixed for itself is no longer among its baseline's findings.
    pinned.update(pin.fixes.filter(trace=run.trace).values_list("fingerprint", flat=True) if is_shared else ())
    FixSincePin.objects.bulk_create((FixSincePin(pin=pin, trace=trace, fingerprint=it) for it in fixed & pinned), 500)


def _pin_of(project: Project) -> PinnedBaseline | None:
    return PinnedBaseline.objects.filter(project=project).select_related("run__trace").first()


def _name_of(pin: PinnedBaseline) -> str:
    return f"run {pin.run.number} of {pin.run.trace.trace_id}"
