"""Turns the engine's results into the report that every output is made from."""

import secrets
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import replace

from audits.analysis.gate import RunStatus, judge
from audits.analysis.patterns import Pattern, find_patterns
from audits.analysis.score import grade_of, mean_score, score_of
from audits.engine.findings import FileResult, FileStatus, Record, Severity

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


class RemediationDelta(Record, kw_only=True):
    fixed: int = 0
    new: int = 0
    persistent: int = 0
    regressed: int = 0


class Report(Record, kw_only=True):
    schema_version: int = 1
    trace_id: str
    status: RunStatus
    reasons: list[str]
    overall_score: OverallScore
    files: list[FileResult]
    patterns: list[Pattern]
    scorecard: list[ScorecardRow]
    template_analysis: list[Any] = []
    metadata: Context
    remediation_delta: RemediationDelta


def new_trace_id() -> str:
    return f"trace-{datetime.now(UTC):%Y-%m-%d}-{secrets.token_hex(4)}"


def build_report(results: Sequence[FileResult], trace_id: str, context: Context) -> Report:
    files = [_scored(result, SEVERITIES_BY_PROFILE[context.profile]) for result in results]
    verdict = judge(files)
    overall = mean_score(file.score for file in files)
    return Report(
        trace_id=trace_id,
        status=verdict.status,
        reasons=verdict.reasons,
        overall_score=OverallScore(score=overall, grade=None if overall is None else grade_of(overall)),
        files=files,
        patterns=find_patterns(files),
        scorecard=[scorecard_row(file) for file in files],
        metadata=context,
        remediation_delta=RemediationDelta(new=sum(len(file.violations) for file in files)),
    )


def scorecard_row(file: FileResult) -> ScorecardRow:
    counts = Counter(finding.severity for finding in file.violations)
    return ScorecardRow(
        path=file.path,
        score=file.score,
        grade=file.grade,
        critical=counts[Severity.CRITICAL],
        moderate=counts[Severity.MODERATE],
        low=counts[Severity.LOW],
    )


def _scored(result: FileResult, reported: set[Severity]) -> FileResult:
    if result.status == FileStatus.FAILED:
        return result
    violations = [finding for finding in result.violations if finding.severity in reported]
    score = score_of(violations)
    return replace(
        result,
        violations=violations,
        needs_review=[finding for finding in result.needs_review if finding.severity in reported],
        score=score,
        grade=grade_of(score),
    )
