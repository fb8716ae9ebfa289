"""Chooses what a run is compared with."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.http import Http404

from audits.analysis.baseline import Baseline, KnownFile
from audits.analysis.earlier_report import baseline_from
from audits.engine.findings import FileResult, Record
from audits.models import Branch, BranchFile, PinnedBaseline, Run
from studio.projects.access import Actor, lock_project, require_role
from studio.projects.models import Project, Role
from studio.record import trail


class _Evidence(Record):
    """The part of a run's evidence that matters here."""

    baseline: Baseline | None


def baseline_for(run: Run, results: Sequence[FileResult]) -> Baseline | None:
    """The project's chosen run, or its target branch, or else this trace's own history. Only as far as it matters."""
    project = run.trace.project
    if pinned := pinned_run(project):
        return _of_run(pinned, _name_of(pinned), results, excuses=True)
    if branch := project.branches.filter(name=project.target_branch).first():
        return _before_first_attempt(run) or _of_branch(branch, results)
    if previous := run.trace.runs.filter(number__lt=run.number).exclude(report=None).order_by("number").last():
        return _of_run(previous, f"run {previous.number}", results, excuses=False)
    return None


def whole_baseline(project: Project) -> Baseline | None:
    if (pinned := pinned_run(project)) and pinned.report:
        return baseline_from(pinned.report.read(), _name_of(pinned))
    if branch := project.branches.filter(name=project.target_branch).first():
        known = branch.files.order_by("pk").values_list("known", flat=True)
        return Baseline(name=branch.name, files=msgspec.convert(list(known), list[KnownFile]))
    return None


def pinned_run(project: Project) -> Run | None:
    pinned = PinnedBaseline.objects.filter(project=project).select_related("run__trace").first()
    return pinned.run if pinned else None


@transaction.atomic
def pin_baseline(actor: Actor, project: Project, run: Run | None) -> None:
    """None goes back to the target branch. With `gateOn: new` this forgives findings, so it takes an approver."""
    require_role(actor, project, Role.PRODUCT_OWNER)
    lock_project(project)
    if run is None:
        PinnedBaseline.objects.filter(project=project).delete()
        trail.append(actor, project, "BaselineChanged", f"Made the branch {project.target_branch} the baseline.")
    elif run.report_id is None:
        raise Http404
    else:
        PinnedBaseline.objects.update_or_create(project=project, defaults={"run": run})
        trail.append(
            actor, project, "BaselineChanged", f"Made run {run.number} the baseline.", trace=run.trace.trace_id
        )


def _before_first_attempt(run: Run) -> Baseline | None:
    """For a retry on the target branch, whose first attempt has by now made its own findings the branch's old debt."""
    attempts = run.trace.runs.filter(number__lt=run.number, sent_at=run.sent_at, moves_branch=True)
    first = attempts.filter(branch=run.trace.project.target_branch).exclude(evidence=None).order_by("number").first()
    baseline = msgspec.json.decode(first.evidence.read(), type=_Evidence).baseline if first and first.evidence else None
    return baseline if baseline and baseline.name == run.branch else None


def _of_branch(branch: Branch, results: Sequence[FileResult]) -> Baseline:
    names = _names(results)
    rows = branch.files.values_list("pk", "path", "digest")
    wanted = BranchFile.objects.only("known").in_bulk([pk for pk, *known_by in rows if not names.isdisjoint(known_by)])
    return Baseline(name=branch.name, files=[msgspec.convert(wanted[pk].known, KnownFile) for pk in sorted(wanted)])


def _of_run(run: Run, name: str, results: Sequence[FileResult], excuses: bool) -> Baseline:
    assert run.report is not None
    baseline, names = baseline_from(run.report.read(), name, excuses), _names(results)
    baseline.files = [it for it in baseline.files if it.path in names or it.digest in names]
    return baseline


def _name_of(pinned: Run) -> str:
    return f"run {pinned.number} of {pinned.trace.trace_id}"


def _names(results: Sequence[FileResult]) -> set[str]:
    """A file is known again by its path or by its bytes."""
    return {name for result in results for name in (result.path, result.digest) if name}
