"""What an export is made from: one run's report, or a project's current state."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from audits.analysis.gate import RunStatus
from audits.analysis.insights.analysis import Analysis
from audits.analysis.insights.facts import FileFacts, facts_of
from audits.analysis.report import SEVERITIES_BY_PROFILE, RemediationDelta, Report, added_up
from audits.engine.findings import Finding, Severity

AUTHOR = "Accessibility Studio"
CHANGES = ("fixed", "new", "persistent", "regressed")


class Milestone(NamedTuple):
    day: date
    files: int
    score: int | None
    critical: int | None


class Dossier(NamedTuple):
    subject: str
    day: date
    standards: Sequence[str]  # their ids. Files of different runs may have been judged by different ones
    lead: str  # a sentence on where the findings come from
    files: Sequence[FileFacts]
    findings: Sequence[tuple[Finding, str]]  # each with its file's path, of every severity
    undecided: int
    analysis: Analysis
    stopped: Collection[str]  # the paths that the policy does not let through
    excepted: Collection[str]  # the paths that only an override lets through
    blocking: Collection[tuple[str, str]]  # paths and fingerprints
    baseline: str  # empty if nothing was compared
    changes: Mapping[str, Counter[str]]  # by path, for the files that were compared: how many of each of CHANGES
    score_changes: Mapping[str, int | None]  # by path
    trend: Sequence[Milestone] = ()  # oldest first
    severity: Severity | None = None  # the only one to list and count

    @property
    def listed(self) -> list[tuple[Finding, str]]:
        return [it for it in self.findings if self.severity in (None, it[0].severity)]

    @property
    def delta(self) -> RemediationDelta | None:
        deltas = [RemediationDelta(**{name: it[name] for name in CHANGES}) for it in self.changes.values()]
        return added_up(deltas) if self.baseline else None


def dossier_of(report: Report, subject: str = "", day: date | None = None) -> Dossier:
    context = report.metadata
    places = {"Branch": context.branch, "Commit": context.commit, "Environment": context.environment}
    where = "".join(f" {name}: {value}." for name, value in places.items() if value)
    reasons = ", ".join(report.reasons)
    grounds = report.file_grounds.items()
    stopped = {path for path, its in grounds if its and not RunStatus(its[0].status).allows_merge}
    return Dossier(
        subject=subject or report.trace_id,
        day=day or date.today(),
        standards=[context.standard],
        lead=f"Verdict: {report.status} ({reasons}). {report.coverage.summary}{where} Profile: {context.profile}.",
        files=[facts_of(file, SEVERITIES_BY_PROFILE[context.profile]) for file in report.files],
        findings=[(finding, file.path) for file in report.files for finding in file.violations],
        undecided=sum(len(file.needs_review) for file in report.files),
        analysis=Analysis(
            insights=report.insights,
            patterns=report.patterns,
            templates=report.template_analysis,
            documents=context.documents,
        ),
        stopped=stopped,
        excepted={it.path for it in report.files if any(one.fingerprint in report.overrides for one in it.suppressed)},
        blocking={
            (it.path, one.fingerprint)
            for it in report.files
            for one in it.violations
            if one.fingerprint in report.blocking
        },
        baseline=context.baseline or "",
        changes=changes_in(report),
        score_changes={row.path: row.score_change for row in report.scorecard},
    )


def changes_in(report: Report, severity: Severity | None = None) -> dict[str, Counter[str]]:
    if not report.metadata.baseline:
        return {}
    changes: dict[str, Counter[str]] = defaultdict(Counter)
    for file in report.files:
        changes[file.path].update(it.change or "new" for it in file.violations if severity in (None, it.severity))
    for fixed in report.fixed:
        changes[fixed.path]["fixed"] += severity in (None, fixed.severity)
    return dict(changes)
