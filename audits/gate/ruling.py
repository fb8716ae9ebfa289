"""A run's verdict and scores with the current overrides and answers applied. The stored run never changes."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from audits.analysis.decisions import Decision, Mark, mark_of
from audits.analysis.gate import NO_FAILURES, Ground, RunStatus
from audits.analysis.report import RemediationDelta, Report
from audits.analysis.unread import unread_finding
from audits.engine.findings import FileResult
from audits.gate.brief_report import brief_report
from audits.gate.in_force import decisions_on, digest_of
from audits.gate.judging import judge_evidence, kept_evidence
from audits.models import AuditedFile, Run, Status, StoredFinding
from audits.shared.lookup import report_of
from audits.shared.remembering import remembered
from audits.shared.rows import findings_by_kind, severity_counts
from studio.phrases import counted


class FileRuling(NamedTuple):
    status: str  # the verdict that it would get alone
    score: int | None
    grade: str | None
    violations: int
    override: int | None = None  # the one that covers its not being audited


class Ruling(NamedTuple):
    """As much of a report as the gate and the pages need."""

    status: str
    grounds: list[Ground]
    score: int | None = None
    grade: str | None = None
    coverage: str = ""
    counts: dict[str, int] = {}  # by severity
    blocking: dict[str, str] = {}
    overrides: dict[str, int] = {}
    files: dict[str, FileRuling] = {}  # by path
    unread: dict[str, Mark] = {}  # by path: the files that hold up the gate because they were not audited whole
    left_out: dict[str, str] = {}  # excluded and skipped paths, and why
    moved: dict[str, tuple[str, str | None]] = {}  # fingerprint: its kind and reason, if a decision changed them
    baseline: str | None = None
    delta: RemediationDelta | None = None

    @property
    def scored_share(self) -> str:
        """Such as "2 of 4 files", where the score leaves some out. No grade is shown then."""
        scored = sum(file.score is not None for file in self.files.values())
        return f"{scored:,} of {counted(len(self.files), 'file')}" if scored < len(self.files) else ""

    @property
    def files_by_verdict(self) -> dict[str, int]:
        """Worst first."""
        counts = Counter(file.status for file in self.files.values())
        return {status: counts[status] for status in Status.values if counts[status]}

    @classmethod
    def without_report(cls, status: str, *reasons: str) -> "Ruling":
        ground = RunStatus(status) if status in (Status.PASSED, Status.WARNED) else RunStatus.INCOMPLETE
        return cls(status, [Ground(status=ground, reason=reason) for reason in reasons])


def ruling_of(run: Run) -> Ruling:
    if run.report_id is None:
        return Ruling.without_report(run.status, *run.reasons)
    decisions = decisions_on(run)

    def work_out() -> Ruling:
        report = _rejudged(run, decisions)
        return ruling_in(report)._replace(moved=_moved(run, report)) if report else ruling_in(brief_report(run))

    return remembered(("ruling", run.pk, run.created_at, digest_of(decisions)), work_out)


def ruling_in(report: Report) -> Ruling:
    return Ruling(
        status=Status.OVERRIDE.value if report.rests_on_overrides else report.status.value,
        grounds=report.grounds,
        score=report.overall_score.score,
        grade=report.overall_score.grade,
        coverage=report.coverage.summary,
        counts=severity_counts(report),
        blocking=report.blocking,
        overrides=report.overrides,
        files={file.path: _file_ruling(file, report) for file in report.files},
        unread={file.path: mark for file in report.files if (mark := _unread_mark(file, report))},
        left_out={path: f"Excluded by {report.excluded_by.get(path, 'the policy')}" for path in report.excluded}
        | {path: f"Skipped: {why}" for path, why in report.skipped.items()},
        baseline=report.metadata.baseline,
        delta=report.remediation_delta,
    )


def current_report(run: Run) -> Report:
    """The finished run's report, with today's overrides and answers."""
    return _rejudged(run, decisions_on(run)) or report_of(run)


def _rejudged(run: Run, decisions: list[Decision]) -> Report | None:
    """None if the stored report still holds."""
    evidence = kept_evidence(run) if digest_of(decisions) != run.decisions_digest else None
    return judge_evidence(run, evidence, decisions) if evidence else None


def findings_now(run: Run, ruling: Ruling, kind: str) -> QuerySet[StoredFinding]:
    """The run's findings that are of this kind today."""
    came = [name for name, (now, _) in ruling.moved.items() if now == kind]
    return run.findings.filter((Q(kind=kind) & ~Q(fingerprint__in=list(ruling.moved))) | Q(fingerprint__in=came))


def with_rulings(files: Iterable[AuditedFile]) -> list[tuple[AuditedFile, FileRuling]]:
    files = list(files)
    rulings = {run.pk: ruling_of(run) for run in {file.run for file in files}}
    return [(file, rulings[file.run_id].files[file.path]) for file in files]


def _file_ruling(file: FileResult, report: Report) -> FileRuling:
    status = (report.file_grounds.get(file.path) or [NO_FAILURES])[0].status
    unread = unread_finding(file)
    override = report.overrides.get(unread.fingerprint) if unread else None
    is_overridden = status.allows_merge and (
        override or any(it.fingerprint in report.overrides for it in file.suppressed)
    )
    word = Status.OVERRIDE.value if is_overridden else status.value
    return FileRuling(word, file.score, file.grade, len(file.violations), override)


def _unread_mark(file: FileResult, report: Report) -> Mark | None:
    holds_up = any(it.status == RunStatus.INCOMPLETE for it in report.file_grounds.get(file.path, ()))
    return mark_of(file.path, file.digest, unread) if holds_up and (unread := unread_finding(file)) else None


def _moved(run: Run, report: Report) -> dict[str, tuple[str, str | None]]:
    stored = dict(run.findings.values_list("fingerprint", "kind"))
    return {
        finding.fingerprint: (kind, finding.suppressed_because)
        for file in report.files
        for kind, finding in findings_by_kind(file)
        if stored.get(finding.fingerprint) != kind
    }
