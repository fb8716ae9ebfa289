"""How a run stands now. The run never changes, but overrides come and go after it has ended."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Q, QuerySet

from audits.analysis.decisions import Decision
from audits.analysis.gate import Ground, RunStatus
from audits.analysis.report import RemediationDelta, Report
from audits.integrations.models import Check, Stage
from audits.models import Override, Run, Status, StoredFinding, Trace
from audits.overrides.in_force import decisions_on, digest_of, lift_of
from audits.runs.judging import judge_evidence, kept_evidence
from audits.runs.lookup import report_of
from audits.runs.rows import findings_by_kind, severity_counts

MERGEABLE = (Status.PASSED, Status.WARNED, Status.OVERRIDE)
CACHE_SECONDS = 3600


class Ruling(NamedTuple):
    """As much of a report as the gate and the pages need."""

    status: str
    grounds: list[Ground]
    score: int | None = None
    grade: str | None = None
    counts: dict[str, int] = {}  # by severity
    blocking: dict[str, str] = {}
    overrides: dict[str, int] = {}
    moved: dict[str, tuple[str, str | None]] = {}  # fingerprint: its kind and reason, if a decision changed them
    baseline: str | None = None
    delta: RemediationDelta | None = None


class Standing(NamedTuple):
    ruling: Ruling
    lift: Override | None = None
    held_because: str = ""

    @property
    def status(self) -> str:
        is_stopped = self.ruling.status in (Status.BLOCKED, Status.INCOMPLETE)
        return Status.OVERRIDE if self.lift and is_stopped else self.ruling.status

    @property
    def approved(self) -> bool:
        return self.status in MERGEABLE and not self.held_because

    @property
    def violations(self) -> int:
        return sum(self.ruling.counts.values())

    @property
    def summary(self) -> str:
        return ", ".join(ground.reason.rstrip(".") for ground in self.ruling.grounds)


def standing_of(run: Run) -> Standing:
    return Standing(_ruling(run), lift_of(run), run.trace.held_because)


def gate_of(trace: Trace, commit: str | None = None) -> Standing:
    """The latest run speaks for a trace. Given a commit, only the latest run of that very commit does.

    A pull request's trace answers as the commit's status does, since its newest commit may have no run.
    """
    if check := Check.deciding(trace, commit):
        return standing_of_check(check)
    runs = trace.runs.order_by("-number")
    if commit is not None:
        # An empty commit is a pipeline's unset variable. It must not match the runs that have none.
        runs = runs.exclude(commit="").filter(commit__iexact=commit)
    run = runs.first()
    return standing_of(run) if run else Standing(Ruling(Status.PENDING, []))


def standing_of_check(check: Check) -> Standing:
    if run := check.run():
        return standing_of(run)
    if check.stage == Stage.IRRELEVANT:
        trace = check.pull_request.trace
        return Standing(Ruling(Status.PASSED, []), held_because=trace.held_because if trace else "")
    return Standing(Ruling(Status.PENDING if check.stage == Stage.FETCHING else Status.INCOMPLETE, []))


def current_report(run: Run, decisions: list[Decision] | None = None) -> Report:
    """The finished run's report, with today's overrides and answers."""
    decisions = decisions_on(run.trace) if decisions is None else decisions
    evidence = kept_evidence(run) if digest_of(decisions) != run.decisions_digest else None
    return judge_evidence(run, evidence, decisions) if evidence else report_of(run)


def findings_now(run: Run, ruling: Ruling, kind: str) -> QuerySet[StoredFinding]:
    """The run's findings that are of this kind today."""
    came = [name for name, (now, _) in ruling.moved.items() if now == kind]
    return run.findings.filter((Q(kind=kind) & ~Q(fingerprint__in=list(ruling.moved))) | Q(fingerprint__in=came))


def _ruling(run: Run) -> Ruling:
    if run.report is None:
        return Ruling(run.status, [Ground(status=RunStatus.INCOMPLETE, reason=reason) for reason in run.reasons])
    decisions = decisions_on(run.trace)
    # The key names all that a ruling depends on, so an entry is never stale.
    key = f"ruling:{run.pk}:{run.created_at.timestamp()}:{digest_of(decisions)}"
    if (ruling := cache.get(key)) is None:
        ruling = _ruling_from(run, current_report(run, decisions))
        cache.set(key, ruling, CACHE_SECONDS)
    return ruling


def _ruling_from(run: Run, report: Report) -> Ruling:
    stored = dict(run.findings.values_list("fingerprint", "kind"))
    moved: dict[str, tuple[str, str | None]] = {
        finding.fingerprint: (kind, finding.suppressed_because)
        for file in report.files
        for kind, finding in findings_by_kind(file)
        if stored.get(finding.fingerprint) != kind
    }
    return Ruling(
        status=Status.OVERRIDE if report.rests_on_overrides else report.status.value,
        grounds=report.grounds,
        score=report.overall_score.score,
        grade=report.overall_score.grade,
        counts=severity_counts(report),
        blocking=report.blocking,
        overrides=report.overrides,
        moved=moved,
        baseline=report.metadata.baseline,
        delta=report.remediation_delta,
    )
