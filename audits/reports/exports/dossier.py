"""What an export is made from: one run's report, or a project's current state."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from audits.analysis.insights.analysis import Analysis
from audits.analysis.insights.facts import FileFacts, facts_of
from audits.analysis.policy.standards import STANDARDS
from audits.analysis.report import SEVERITIES_BY_PROFILE, RemediationDelta, Report
from audits.engine.findings import Finding

AUTHOR = "Accessibility Studio"


class Dossier(NamedTuple):
    subject: str
    lead: str  # a sentence on where the findings come from
    files: Sequence[FileFacts]
    findings: Sequence[tuple[Finding, str]]  # each with its file's path
    undecided: int
    analysis: Analysis
    delta: RemediationDelta | None  # None without a baseline
    score_changes: Mapping[str, int | None]  # by path


def dossier_of(report: Report) -> Dossier:
    context, delta = report.metadata, report.remediation_delta
    places = {"Branch": context.branch, "Commit": context.commit, "Environment": context.environment}
    where = "".join(f" {name}: {value}." for name, value in places.items() if value)
    reasons = ", ".join(report.reasons)
    return Dossier(
        subject=report.trace_id,
        lead=f"Standard: {STANDARDS[context.standard].name}. Verdict: {report.status} ({reasons}). "
        f"{report.coverage.summary}{where} Profile: {context.profile}.",
        files=[facts_of(file, SEVERITIES_BY_PROFILE[context.profile]) for file in report.files],
        findings=[(finding, file.path) for file in report.files for finding in file.violations],
        undecided=sum(len(file.needs_review) for file in report.files),
        analysis=Analysis(
            insights=report.insights,
            patterns=report.patterns,
            templates=report.template_analysis,
            documents=context.documents,
        ),
        delta=delta if context.baseline else None,
        score_changes={row.path: row.score_change for row in report.scorecard},
    )
