"""Brings a branch's rollups up to date. The branch's own list of files says what came, went or was renamed."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Exists, OuterRef

from audits.analysis.insights.facts import FileFacts, facts_of
from audits.analysis.insights.settings import USAGE_NAME
from audits.analysis.report import SEVERITIES_BY_PROFILE, Report, remediation_delta
from audits.engine.findings import Severity
from audits.gate.insight_settings import settings_of
from audits.insights.models import EVERY_ENVIRONMENT, FileState, Rollup
from audits.insights.totals import SUMS
from audits.insights.weeks import start_of, week_of
from audits.models import Branch, BranchFile, Run

BATCH_SIZE = 500
RECENT_POINTS = 30


def facts_in(report: Report) -> dict[str, FileFacts]:
    reported, standard = SEVERITIES_BY_PROFILE[report.metadata.profile], report.metadata.standard
    return {file.path: facts_of(file, reported, standard) for file in report.files}


def files_taken(run: Run) -> dict[str, int]:
    """The audited files that the branch has from this run, by path. A slow run or a retry rewinds none."""
    return dict(BranchFile.objects.filter(file__run=run).values_list("path", "file"))


def take_in(run: Run, report: Report, facts: dict[str, FileFacts], taken: dict[str, int]) -> list[Rollup]:
    branch = Branch.objects.get(project=run.trace.project, name=run.branch, folder=run.folder)
    delta = _delta(report, taken)
    changes = {row.path: row.score_change for row in report.scorecard}
    rollups = []
    for environment in sorted({EVERY_ENVIRONMENT, run.environment}):
        rollup, _ = branch.rollups.get_or_create(environment=environment, defaults={"updated_at": run.created_at})
        now = max(rollup.updated_at, run.created_at)
        _retire_states(rollup, run, now)
        states = [_state(rollup, facts[path], file_id, changes[path], now) for path, file_id in taken.items()]
        FileState.objects.bulk_create(states, batch_size=BATCH_SIZE)
        _add_point(rollup, now)
        _follow(rollup, run, report, delta, now)
        rollups.append(rollup)
    return rollups


def restate(run: Run, report: Report, facts: dict[str, FileFacts]) -> None:
    """After a decision changed how some of the run's files stand."""
    Rollup.objects.filter(run=run).update(delta=_delta(report, files_taken(run)))
    changed = []
    for state in FileState.objects.filter(file__run=run, until=None):
        now = _state(Rollup(pk=state.rollup_id), facts[state.path], state.file_id, state.score_change, state.since)
        if now.packed_facts != bytes(state.packed_facts):
            now.pk = state.pk
            changed.append(now)
    FileState.objects.bulk_update(changed, ["score", "packed_facts", *Severity], BATCH_SIZE)
    for rollup in Rollup.objects.filter(pk__in={state.rollup_id for state in changed}):
        rollup.points.filter(
            pk__in=list(rollup.points.order_by("-at", "-pk").values_list("pk", flat=True)[:1])
        ).delete()
        _add_point(rollup, rollup.updated_at)
        _save_changed(rollup)


def _retire_states(rollup: Rollup, run: Run, now: datetime) -> None:
    untouched = rollup.branch.files.filter(path=OuterRef("path")).exclude(file__run=run)
    over = rollup.files.filter(~Exists(untouched), until=None)
    over.filter(since__gte=start_of(week_of(now))).delete()  # no week closed on these
    over.update(until=now)


def _state(rollup: Rollup, facts: FileFacts, file_id: int, change: int | None, now: datetime) -> FileState:
    return FileState(
        rollup=rollup,
        file_id=file_id,
        path=facts.path,
        ui_type=facts.scope.ui_type,
        score=facts.score,
        score_change=change,
        packed_facts=msgspec.msgpack.encode(facts),
        since=now,
        **facts.counts(),
    )


def _add_point(rollup: Rollup, now: datetime) -> None:
    by_format = rollup.files.filter(until=None).values_list("ui_type").annotate(**SUMS)
    rollup.points.create(at=now, totals={ui_type: dict(zip(SUMS, sums, strict=True)) for ui_type, *sums in by_format})
    points = list(rollup.points.order_by("at", "pk").values_list("pk", "at"))
    closing = {week_of(at): pk for pk, at in points}
    rollup.points.filter(pk__in={pk for pk, _ in points[:-RECENT_POINTS]} - set(closing.values())).delete()


def _follow(rollup: Rollup, run: Run, report: Report, delta: dict[str, Any], now: datetime) -> None:
    settings = settings_of(run)
    if not settings.views and not run.covers(USAGE_NAME):  # a run of some files need not bring it
        settings.views = rollup.insight_settings.views
    rollup.settings = msgspec.msgpack.encode(settings)
    rollup.run, rollup.updated_at = run, now
    rollup.baseline, rollup.delta = report.metadata.baseline or "", delta
    _save_changed(rollup)


def _delta(report: Report, taken: Collection[str]) -> dict[str, Any]:
    """Without the files that the run carried over in a version which its folder has moved on from."""
    outdated = {it.path for it in report.files if it.path not in taken}
    files = [it for it in report.files if it.path in taken]
    delta = remediation_delta(files, sum(it.path not in outdated for it in report.fixed))
    return dict(msgspec.to_builtins(delta if outdated else report.remediation_delta))


def _save_changed(rollup: Rollup) -> None:
    rollup.summary = rollup.slices = None
    rollup.revision += 1
    rollup.save()
