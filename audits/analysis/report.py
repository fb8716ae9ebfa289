"""Turns the engine's results into the report that every output is made from."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace as replace_terms
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from audits.analysis.assessment import Assessment, Terms, assess
from audits.analysis.baseline import FixedFinding, KnownFile
from audits.analysis.coverage import CHANGED_SUBMODULE, Coverage, coverage_of
from audits.analysis.gate import NO_FAILURES, NOTHING_REACHED, Ground, RunStatus, Verdict, judge, unseen_submodules
from audits.analysis.insights.analysis import Insights, analyse
from audits.analysis.insights.facts import facts_of
from audits.analysis.insights.inventory import DocumentMetadata
from audits.analysis.insights.library import Library
from audits.analysis.insights.patterns import Pattern
from audits.analysis.insights.settings import InsightSettings
from audits.analysis.insights.templates import TemplateAnalysis
from audits.analysis.score import grade_of, mean_score
from audits.engine.findings import FileResult, Record, Severity
from audits.engine.walk import EMPTY_SUBMODULE

SEVERITIES_BY_PROFILE = {
    "strict": {Severity.CRITICAL, Severity.MODERATE, Severity.LOW},
    "moderate": {Severity.CRITICAL, Severity.MODERATE},
    "minimal": {Severity.CRITICAL},
}
DEFAULT_PROFILE = "moderate"
# A trace's id names a folder and a URL segment.
TRACE_ID_PATTERN = r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}"


class Context(Record, kw_only=True):
    """Where and how a run took place."""

    profile: str = DEFAULT_PROFILE
    standard: str = "wcag22aa"
    mode: str = "verifier"
    environment: str | None = None
    branch: str | None = None
    commit: str | None = None
    tenant_id: str | None = None
    studio_view: str | None = None  # the trace's page, when a studio ran it
    retry_count: int = 0
    baseline: str | None = None  # what the findings were compared with
    documents: DocumentMetadata = msgspec.field(default_factory=DocumentMetadata)


class OverallScore(Record, kw_only=True):
    score: int | None
    grade: str | None


class ScorecardRow(Record, kw_only=True):
    path: str
    score: int | None
    grade: str | None
    critical: int
    moderate: int
    low: int
    score_change: int | None = None


class RemediationDelta(Record, kw_only=True):
    fixed: int = 0
    new: int = 0
    persistent: int = 0
    regressed: int = 0
    percent_reduction: float | None = None  # of the baseline's findings in these files; below 0 when there are more


class Report(Record, kw_only=True):
    schema_version: int = 1
    trace_id: str
    status: RunStatus
    reasons: list[str]
    overall_score: OverallScore
    files: list[FileResult]
    patterns: list[Pattern]
    scorecard: list[ScorecardRow]
    template_analysis: list[TemplateAnalysis] = []
    insights: Insights = msgspec.field(default_factory=Insights)
    metadata: Context
    remediation_delta: RemediationDelta
    coverage: Coverage = msgspec.field(default_factory=Coverage)
    grounds: list[Ground] = []  # the reasons, each with the line of the policy that gave it
    file_grounds: dict[str, list[Ground]] = {}  # by path: each file's own verdict, unless it simply passes
    blocking: dict[str, str] = {}  # fingerprint: the rule that it blocks by
    overrides: dict[str, int] = {}  # fingerprint: the override that covers it
    rests_on_overrides: bool = False  # without them it could not merge
    commented_out: list[str] = []  # the fingerprints that comments suppress
    refused_comments: dict[str, str] = {}  # fingerprint: the reason in a comment that does not count yet
    excluded: list[str] = []
    excluded_by: dict[str, str] = {}  # path: the line of the policy, or the setting, that leaves it out
    skipped: dict[str, str] = {}  # folders, ending in "/", and files that were not looked at, and why
    notices: list[str] = []  # such as that the change edits the settings, which do not count yet
    fixed: list[FixedFinding] = []
    carried: list[KnownFile] = []  # what a run that takes this report as its baseline must know beyond `files`

    def __post_init__(self) -> None:
        if not self.coverage.summary:  # a stored report may have none
            self.coverage = coverage_of(self.files, self.skipped)


def new_trace_id() -> str:
    return f"trace-{datetime.now(UTC):%Y-%m-%d}-{secrets.token_hex(4)}"


def build_report(
    results: Sequence[FileResult],
    trace_id: str,
    context: Context,
    terms: Terms | None = None,
    settings: InsightSettings | None = None,
) -> Report:
    terms = terms or Terms()
    assessments, verdict = _decide(results, terms, context.profile)
    files = [it.file for it in assessments]
    fixed = [finding for it in assessments for finding in _fixed(it, context.profile)]
    overrides = {name: override for it in assessments for name, override in it.overrides.items()}
    overall = mean_score(file.score for file in files)
    analysis = analyse(Library([facts_of(it, SEVERITIES_BY_PROFILE[context.profile]) for it in files], settings))
    baseline = terms.baseline.name if terms.baseline else None
    excluded = {path: terms.policy.line_excluding(path) for path in terms.excluded}
    assessed = {file.path for file in files}
    excluded |= {
        it.path: it.excluded_by or terms.policy.line_excluding(it.path) for it in results if it.path not in assessed
    }
    return Report(
        trace_id=trace_id,
        status=verdict.status,
        reasons=[ground.reason for ground in verdict.grounds],
        overall_score=OverallScore(score=overall, grade=None if overall is None else grade_of(overall)),
        files=files,
        patterns=analysis.patterns,
        template_analysis=analysis.templates,
        insights=analysis.insights,
        scorecard=[scorecard_row(it.file, it.before) for it in assessments],
        metadata=replace(context, standard=terms.policy.standard, baseline=baseline, documents=analysis.documents),
        remediation_delta=remediation_delta(files, len(fixed)),
        coverage=coverage_of(files, terms.skipped, is_unread_excused=verdict.status.allows_merge),
        grounds=verdict.grounds,
        file_grounds={it.file.path: own for it in assessments if (own := judge([it]).grounds) != [NO_FAILURES]},
        blocking=verdict.blocking,
        overrides=overrides,
        rests_on_overrides=bool(overrides)
        and verdict.status.allows_merge
        and _needs_overrides(results, terms, context),
        commented_out=sorted(name for it in assessments for name in it.commented_out),
        refused_comments={name: why for it in assessments for name, why in it.refused_comments.items()},
        excluded=sorted(excluded),
        excluded_by=dict(sorted(excluded.items())),
        skipped=dict(terms.skipped),
        fixed=fixed,
        carried=_carried(assessments, terms),
    )


def scorecard_row(file: FileResult, before: KnownFile | None = None) -> ScorecardRow:
    counts = Counter(finding.severity for finding in file.violations)
    was = before.score if before else None
    return ScorecardRow(
        path=file.path,
        score=file.score,
        grade=file.grade,
        critical=counts[Severity.CRITICAL],
        moderate=counts[Severity.MODERATE],
        low=counts[Severity.LOW],
        score_change=None if file.score is None or was is None else file.score - was,
    )


def _decide(results: Sequence[FileResult], terms: Terms, profile: str) -> tuple[list[Assessment], Verdict]:
    # An audit of a change lists only the skipped folders that the change touches.
    unseen = (CHANGED_SUBMODULE, EMPTY_SUBMODULE) if terms.is_change_only else (CHANGED_SUBMODULE,)
    submodules = [path.rstrip("/") for path, why in terms.skipped.items() if why in unseen]
    if terms.reaches_nothing:
        warning = Ground(status=RunStatus.WARNED, reason=unseen_submodules(submodules))
        return [], Verdict([warning if submodules else NOTHING_REACHED], {})
    assessments = assess(results, terms)
    excluded = len(terms.excluded) + len(results) - len(assessments) if terms.is_change_only else 0
    # A profile chooses what is shown. It never hides what blocks, or asking for less would open the gate.
    verdict = judge(assessments, excluded, submodules)
    hid = [it.hide_all_but(SEVERITIES_BY_PROFILE[profile], verdict.blocking) for it in assessments]
    return assessments, judge(assessments, excluded, submodules) if any(hid) else verdict


def _needs_overrides(results: Sequence[FileResult], terms: Terms, context: Context) -> bool:
    lapsed = [replace(it, kind="lapsed") if it.kind == "override" else it for it in terms.decisions]
    return not _decide(results, replace_terms(terms, decisions=lapsed), context.profile)[1].status.allows_merge


def _fixed(assessment: Assessment, profile: str) -> list[FixedFinding]:
    return [it for it in assessment.comparison.fixed if it.severity in SEVERITIES_BY_PROFILE[profile]]


def remediation_delta(files: Sequence[FileResult], fixed: int) -> RemediationDelta:
    changes = Counter(finding.change or "new" for file in files for finding in file.violations)
    counts = {name: changes[name] for name in ("new", "persistent", "regressed")}
    return added_up([RemediationDelta(fixed=fixed, **counts)])


def added_up(deltas: Sequence[RemediationDelta]) -> RemediationDelta:
    fixed, new = sum(it.fixed for it in deltas), sum(it.new for it in deltas)
    persistent, regressed = sum(it.persistent for it in deltas), sum(it.regressed for it in deltas)
    before = persistent + fixed
    return RemediationDelta(
        fixed=fixed,
        new=new,
        persistent=persistent,
        regressed=regressed,
        percent_reduction=round(100 * (fixed - new - regressed) / before, 1) if before else None,
    )


def _carried(assessments: Sequence[Assessment], terms: Terms) -> list[KnownFile]:
    paired = {it.before.path for it in assessments if it.before}
    untouched = [it for it in terms.baseline.files if it.path not in paired] if terms.baseline else []
    return [known for it in assessments if (known := it.unreported)] + untouched
