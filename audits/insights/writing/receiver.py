from typing import Any

from django.db import transaction

from audits.analysis.report import Report
from audits.insights.reading.summary import summarise
from audits.insights.writing.recurrences import note_recurrences
from audits.insights.writing.states import facts_in, files_taken, restate, take_in
from audits.models import Run
from studio.phrases import counted

GAPS_NAMED = 5


def on_run_finished(run: Run, report: Report, **_: Any) -> None:
    run.record("AnalysisStarted", f"Began to analyse the findings of {counted(len(report.files), 'file')}.")
    if run.moves_branch:
        _roll_up(run, report)
    coverage = report.insights.coverage
    names = [gap.path for gap in coverage.failed[:GAPS_NAMED]]
    more = f" and {len(coverage.failed) - GAPS_NAMED} more" if len(coverage.failed) > GAPS_NAMED else ""
    left_out = f" Not analysed: {', '.join(names)}{more}." if names else ""
    run.record(
        "AnalysisCompleted",
        f"{coverage.summary}, and found {counted(len(report.patterns), 'pattern')}.{left_out}",
        analysed=coverage.analysed,
        total=coverage.total,
        patterns=len(report.patterns),
    )


def on_run_rejudged(run: Run, report: Report, **_: Any) -> None:
    restate(run, report, facts_in(report))


def _roll_up(run: Run, report: Report) -> None:
    if taken := files_taken(run):
        facts = facts_in(report)
        rollups = take_in(run, report, facts, taken)
        note_recurrences(run, list(facts.values()), set(taken))
        # Not in the run's own transaction: on SQLite that holds up every other writer.
        transaction.on_commit(lambda: [summarise(rollup) for rollup in rollups], robust=True)
