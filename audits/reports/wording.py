"""Words that the terminal, Markdown and pages share."""

import re
from collections.abc import Mapping, Sequence

from audits.analysis.gate import CHANGE_TAILS, Ground
from audits.analysis.report import RemediationDelta, Report
from audits.engine.findings import FileStatus

NAMES_LISTED = 5
POLICY_LINE = re.compile(r"(blockOn|warnOn|minimumScore):? (.+?)( \(.*\))?")


def sentence_of(reasons: Sequence[str]) -> str:
    text = ", ".join(reasons)
    return f"{text[:1].upper()}{text[1:]}."


def rule_in_words(line: str) -> str:
    """A policy's line, which a report keeps as the YAML has it, with or without its origin after it."""
    if not (parts := POLICY_LINE.fullmatch(line)):
        return line
    key, terms, origin = parts.groups("")
    if key == "minimumScore":
        return f"“Block files that score below {terms}”{origin}"
    named = dict(term.split(": ", 1) for term in terms.split(", "))
    severity = {"moderate": "moderate or critical", "low": "all"}.get(named.get("severity", ""), named.get("severity"))
    level = f"WCAG {named['wcagLevel']}" if "wcagLevel" in named else None
    change = named.get("change", "")
    kinds = [severity, "new" * (change == "new"), level, named.get("rule"), "findings" + CHANGE_TAILS.get(change, "")]
    return f"“{'Block' if key == 'blockOn' else 'Warn of'} {' '.join(filter(None, kinds))}”{origin}"


def deciding_line(ground: Ground) -> str | None:
    return f"{rule_in_words(ground.rule)} ({ground.origin})" if ground.rule else None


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
    return f"{delta.new} new, {delta.regressed} came back, {delta.persistent} still open, {delta.fixed} fixed"


def unreadable_in_words(cause: str) -> str:
    return f"Assistive technology cannot read this document, so it scores at most 24. {cause[:1].upper()}{cause[1:]}"
