"""Words that the terminal, Markdown and pages share."""

from collections.abc import Mapping, Sequence

from audits.analysis.gate import Ground
from audits.analysis.policy.model import DOCUMENT_SEVERITIES
from audits.analysis.report import RemediationDelta, Report
from audits.engine.documents.formats import ENDINGS
from audits.engine.findings import FileStatus

NAMES_LISTED = 5


def sentence_of(reasons: Sequence[str]) -> str:
    text = ", ".join(reasons)
    return f"{text[:1].upper()}{text[1:]}."


def severity_name(severity: str, ui_type: str) -> str:
    return DOCUMENT_SEVERITIES[severity] if ui_type in ENDINGS else severity


def deciding_line(ground: Ground) -> str | None:
    return f"`{ground.rule}` ({ground.origin})" if ground.rule else None


def score_in_words(report: Report) -> str | None:
    """The mean can be high while a few files shut people out, so a grade never stands without its verdict."""
    overall = report.overall_score
    return None if overall.score is None else f"{overall.score} ({overall.grade}, {report.status})"


def advice_of(report: Report) -> list[str]:
    """The way on, where the coverage line does not give it."""
    return list(dict.fromkeys(it.advice for it in report.grounds if it.advice and it.advice != report.coverage.remedy))


def not_audited(report: Report) -> dict[str, list[str]]:
    """The files by their reason, which hundreds may share."""
    return _paths_by_reason({it.path: it.error or "" for it in report.files if it.status == FileStatus.FAILED})


def left_out_in_words(report: Report) -> list[str]:
    """A sentence for each reason for which files were not looked at."""
    excluded = {path: f"Excluded by {report.excluded_by.get(path, 'the policy')}" for path in report.excluded}
    skipped = {path: f"Skipped, {why}" for path, why in report.skipped.items()}
    return [f"{reason}: {some_of(paths)}" for reason, paths in _paths_by_reason(excluded | skipped).items()]


def _paths_by_reason(reasons: Mapping[str, str]) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path, reason in reasons.items():
        paths.setdefault(reason, []).append(path)
    return paths


def some_of(names: Sequence[str], most: int = NAMES_LISTED) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def changes_in_words(delta: RemediationDelta) -> str:
    return f"{delta.new} new, {delta.regressed} regressed, {delta.persistent} persistent, {delta.fixed} fixed"


def unreadable_in_words(cause: str) -> str:
    return f"Assistive technology cannot read this document, so it scores at most 24. {cause[:1].upper()}{cause[1:]}"
