"""A run's report for download, with the gate's current verdict."""

from audits.analysis.gate import Ground, RunStatus
from audits.analysis.report import Report
from audits.gate.ruling import current_report
from audits.gate.standing import HELD, standing_of
from audits.models import Run, Status


def report_now(run: Run) -> Report:
    report, standing = current_report(run), standing_of(run)
    if standing.word == HELD:
        reason = f"the trace is on hold: {standing.reason.rstrip('.')}"
        report.status = RunStatus.BLOCKED
        report.grounds = [Ground(status=RunStatus.BLOCKED, reason=reason), *report.grounds]
        report.reasons = [reason, *report.reasons]
    elif standing.status == Status.OVERRIDE:
        report.notices = [*report.notices, f"It may merge. {standing.reason}"]
    return report
