"""The report as a pull-request comment."""

import re
from collections.abc import Iterator, Sequence

from audits.analysis.gate import NO_FAILURES
from audits.analysis.report import Report
from audits.engine.findings import FileResult, FileStatus, Finding
from audits.engine.rules.wcag import CRITERIA
from audits.reports.digest import digest_lines
from audits.reports.wording import (
    advice_of,
    changes_in_words,
    deciding_line,
    left_out_in_words,
    score_in_words,
    sentence_of,
    unreadable_in_words,
)
from studio.phrases import plain_word

SPECIAL = re.compile(r"[\\`*_\[\]|~$!#@:]")
ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def render(report: Report) -> str:
    score = f" Score {words}." if (words := score_in_words(report)) else ""
    lines = [
        f"## Accessibility: {report.status}",
        "",
        f"{sentence_of(report.reasons)}{score} Trace {code(report.trace_id)}.",
        "",
        text(report.coverage.summary),
    ]
    if decided_by := deciding_line(report.grounds[0]):
        lines += ["", f"Decided by {text(decided_by)}."]
    if baseline := report.metadata.baseline:
        lines += ["", f"Compared with {text(baseline)}: {changes_in_words(report.remediation_delta)}."]
    for line in (*advice_of(report), *report.notices, *left_out_in_words(report), *digest_lines(report)):
        lines += ["", text(line)]
    for file in report.files:
        if file.violations or file.needs_review or file.suppressed or file.error or len(report.files) == 1:
            lines += ["", *_file(file, (report.file_grounds.get(file.path) or [NO_FAILURES])[0].status)]
    return "\n".join(lines) + "\n"


def text(words: str) -> str:
    """Users' words stay words: no markup, link, mention or table cell comes of them."""
    escaped = SPECIAL.sub(lambda found: f"\\{found[0]}", " ".join(words.split())).translate(ENTITIES)
    return escaped.replace("\\@", "@&#8203;")


def code(words: str) -> str:
    words = " ".join(words.split())
    fence = "`" * (max(map(len, re.findall("`+", words)), default=0) + 1)
    return f"{fence} {words} {fence}" if "`" in words else f"`{words}`"


def _file(file: FileResult, verdict: str) -> Iterator[str]:
    yield f"### {code(file.path)}" + ("" if file.score is None else f": {file.score} ({file.grade}, {verdict})")
    if file.error:
        label = "Not audited" if file.status == FileStatus.FAILED else "Audited in part"
        yield from ("", f"**{label}.** {text(file.error)}")
    elif not file.violations:
        yield from ("", "No automated failures.")
    if file.unreadable:
        yield from ("", text(unreadable_in_words(file.unreadable)))
    if file.violations:
        yield from ("", *_table(file.violations))
    if file.needs_review:
        yield from ("", "A person needs to decide these:", "", *_table(file.needs_review))
    if file.suppressed or file.not_checked:
        yield ""
    for finding in file.suppressed:
        reason = text(finding.suppressed_because or "")
        yield f"- Suppressed at {text(finding.location)}: {code(finding.rule_id)}, because {reason}"
    for entry in file.not_checked:
        yield f"- Not checked, {entry.check}: {text(entry.reason)}."


def _table(findings: Sequence[Finding]) -> Iterator[str]:
    yield "| Where | Severity | Finding | WCAG | Suggested fix |"
    yield "| --- | --- | --- | --- | --- |"
    for finding in findings:
        criteria = ", ".join(f"[{it}]({CRITERIA[it].url})" if it in CRITERIA else it for it in finding.wcag)
        for standard, clauses in (("EN 301 549", finding.en301549), ("PDF/UA", finding.pdfua)):
            criteria += f"; {standard} {', '.join(clauses)}" if clauses else ""
        severity = ", ".join(filter(None, [finding.severity, plain_word(finding.change or "")]))
        where = text(", ".join(filter(None, [finding.location, finding.when])))
        problem = f"{text(finding.message)} {code(finding.rule_id)}"
        yield f"| {where} | {severity} | {problem} | {criteria.removeprefix('; ')} | {text(finding.suggestion)} |"
