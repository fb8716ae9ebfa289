"""A branch's verdict and score, from all its files, whichever runs audited them."""

from django.db import transaction
from django.db.models import Avg
from msgspec.structs import replace

from audits.analysis.score import grade_of
from audits.gate.ruling import Ruling, current_report, ruling_of
from audits.gate.standing import STOPPED, Standing, standing_of
from audits.models import Branch, BranchFile, Run
from audits.signals import run_rejudged
from studio.phrases import counted
from studio.projects.access import lock_project

BATCH_SIZE = 500


def standing_of_branch(branch: Branch) -> Standing:
    """Its latest run's verdict, unless that passed only because it left out a file that cannot merge."""
    _fill_in_verdicts(branch)
    standing = standing_of(branch.latest_run)
    earlier = branch.files.exclude(file__run=branch.latest_run)
    if (grounds := standing.ruling.grounds) and earlier.exists():  # its counts are not those of the whole branch
        last = replace(grounds[-1], reason=f"{grounds[-1].reason.rstrip('.')} in the files that were audited last")
        standing = standing._replace(ruling=standing.ruling._replace(grounds=[*grounds[:-1], last]))
    for status in STOPPED:
        if standing.approved and (count := earlier.filter(verdict=status).count()):
            stopped = Ruling.without_report(status, f"{counted(count, 'file')} from earlier runs did not pass")
            standing = Standing(stopped._replace(coverage=standing.ruling.coverage), run=standing.run)
    grade = None if branch.score is None else grade_of(branch.score)
    return standing._replace(ruling=standing.ruling._replace(score=branch.score, grade=grade))


def mean_score_of(branch: Branch) -> int | None:
    mean = branch.files.aggregate(mean=Avg("score"))["mean"]
    return None if mean is None else int(mean + 0.5)


def rejudge_files_of(run: Run) -> None:
    """Applies current overrides and answers to a branch's files from this run. The caller holds the project's lock."""
    rows = list(BranchFile.objects.filter(file__run=run).only("branch", "path", "verdict", "score", "grade"))
    if not rows:
        return
    ruling = ruling_of(run)
    for row in rows:
        now = ruling.files[row.path]
        row.verdict = now.status
        if now.score is not None:
            row.score, row.grade = now.score, now.grade or ""
    BranchFile.objects.bulk_update(rows, ["verdict", "score", "grade"], BATCH_SIZE)
    branch = rows[0].branch
    Branch.objects.filter(pk=branch.pk).update(score=mean_score_of(branch))
    run_rejudged.send(Run, run=run, report=current_report(run))


def _fill_in_verdicts(branch: Branch) -> None:
    """Computes the verdicts of files that an earlier release stored without one."""
    runs = Run.objects.filter(pk__in=branch.files.filter(verdict="").values("file__run"))
    if runs.exists():
        with transaction.atomic():
            lock_project(branch.project)
            for run in runs.select_related("trace__project__tenant"):
                rejudge_files_of(run)
        branch.refresh_from_db(fields=["score"])
