"""The report for a person at a terminal: each finding at its source line, as a compiler shows an error."""

import re
from collections.abc import Mapping, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from audits.analysis.gate import RunStatus
from audits.analysis.report import Report
from audits.engine.findings import Confidence, FileResult, FileStatus, Finding, Severity
from audits.reports.causes import Placed, shared_causes
from audits.reports.digest import digest_lines
from audits.reports.wording import (
    advice_of,
    changes_in_words,
    deciding_line,
    left_out_in_words,
    not_audited,
    score_in_words,
    some_of,
    unreadable_in_words,
)
from studio.phrases import counted, plain_word

SEVERITY_STYLES = {Severity.CRITICAL: "bold red", Severity.MODERATE: "bold yellow", Severity.LOW: "bold cyan"}
STATUS_STYLES = {
    RunStatus.PASSED: "bold green",
    RunStatus.WARNED: "bold yellow",
    RunStatus.BLOCKED: "bold red",
    RunStatus.INCOMPLETE: "bold red",
}
# A file's content must not drive the terminal.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
PAGES_LISTED = 3
UNREAD_LISTED = 20
ALIKE_LISTED = 20


def print_report(report: Report, console: Console) -> None:
    shared = shared_causes(report)
    for file in report.files:
        if lines := _file(file, shared):
            console.print(Text("\n").join(lines), soft_wrap=True)
    console.print(Text("\n").join(_summary(report)), soft_wrap=True)


def _line(*parts: str | tuple[str, str]) -> Text:
    styled = [(part, "") if isinstance(part, str) else part for part in parts]
    return Text.assemble(*((CONTROL.sub("\ufffd", words.replace("\n", " ")), style) for words, style in styled))


def _file(file: FileResult, shared: Mapping[int, list[Placed]]) -> list[Text]:
    lines = []
    if file.status == FileStatus.PARTIAL:
        lines += [_line((f"{file.path}: ", "bold"), ("audited in part: ", "bold red"), file.error or ""), Text()]
    if file.unreadable:
        lines += [_line((f"{file.path}: ", "bold"), unreadable_in_words(file.unreadable)), Text()]
    for finding in file.violations:
        label = finding.severity + (f", {plain_word(finding.change)}" if finding.change else "")
        first, *others = shared.get(id(finding), [Placed(file.path, finding)])
        if first.finding is finding:
            lines += _finding(file.path, finding, label, SEVERITY_STYLES[finding.severity], others)
    for finding in file.needs_review:
        first, *others = shared.get(id(finding), [Placed(file.path, finding)])
        if first.finding is finding:
            lines += _finding(file.path, finding, "review", "bold magenta", others)
    for label, findings in (("suppressed", file.suppressed), ("dropped", file.dropped_results)):
        for finding in findings:
            place = _place(file.path, finding)
            lines += [_line((f"{place}: {label} [{finding.rule_id}]: {finding.suppressed_because}", "dim")), Text()]
    return lines


def _place(path: str, finding: Finding) -> str:
    return (
        f"{path}:{finding.line}:{finding.column}" if finding.line else ", ".join(filter(None, [path, finding.location]))
    )


def _finding(path: str, finding: Finding, label: str, style: str, others: Sequence[Placed] = ()) -> list[Text]:
    place = _place(path, finding)
    lines = [_line((f"{place}: ", "bold"), (f"{label}: ", style), finding.message, (f" [{finding.rule_id}]", "dim"))]
    margin = " " * (len(str(finding.line or "")) + 2)
    if excerpt := finding.excerpt:
        source = excerpt.text.replace("\t", " ")
        indent = len(source) - len(source.lstrip())
        before, element = source[indent : excerpt.start], source[excerpt.start : excerpt.start + excerpt.length]
        lines.append(_line((f"  {finding.line} | ", "dim"), source.strip()))
        lines.append(_line((f"{margin} | ", "dim"), " " * cell_len(before), ("^" * cell_len(element.rstrip()), style)))

    for step in finding.components:
        lines.append(_line((f"{margin} = in <{step.name}>: ", "dim"), f"{step.path}:{step.line}:{step.column}"))
    places = [f"{it.path}:{line}" for it in others for line in it.lines]
    notes = {
        "only": finding.when,
        "cause": " at ".join(filter(None, [finding.cause, finding.cause_at])) if finding.line else None,
        f"same cause in {len(places)} more": some_of(places, ALIKE_LISTED),
        "reaches": some_of(finding.reaches, PAGES_LISTED),
        "WCAG": ", ".join(finding.wcag),
        "EN 301 549": ", ".join(finding.en301549),
        "PDF/UA": ", ".join(finding.pdfua),
        "confidence": finding.confidence if finding.confidence != Confidence.HIGH and label != "review" else None,
        "fix": finding.suggestion,
    }
    return [*lines, *(_line((f"{margin} = {name}: ", "dim"), note) for name, note in notes.items() if note), Text()]


def _summary(report: Report) -> list[Text]:
    lines = []
    for reason, paths in not_audited(report).items():
        lines += [_line((f"{some_of(paths, UNREAD_LISTED)}: ", "bold"), ("not audited: ", "bold red"), reason), Text()]
    unchecked: dict[str, list[str]] = {}
    for file in report.files:
        for check, reason in {entry.check: entry.reason for entry in file.not_checked}.items():
            unchecked.setdefault(check, []).append(f"{file.path}: {reason}")
    if opaque := report.coverage.opaque_components:
        uses = some_of([f"{name} ({count:,})" for name, count in opaque.items()], UNREAD_LISTED)
        files = counted(len(unchecked.pop("components", ())), "file")
        advice = "Describe them under components in a11y-studio.yaml."
        lines.append(_line((f"Components that could not be followed, in {files}: {uses}. {advice}", "dim")))
    for check, reasons in unchecked.items():
        others = f" (and {counted(len(reasons) - 1, 'other file')})" if len(reasons) > 1 else ""
        lines.append(_line((f"Not fully checked, {check}: {reasons[0]}{others}", "dim")))

    if dropped := sum(file.dropped for file in report.files if not file.dropped_results):
        what = f"{counted(dropped, 'result')} that an unknown value may have caused"
        lines.append(_line((f"Left out: {what}. --show-dropped lists them.", "dim")))
    lines += (_line((it, "dim")) for it in left_out_in_words(report))
    lines += map(_line, digest_lines(report))
    lines += (_line((it, "yellow")) for it in report.notices)
    audited = sum(file.status != FileStatus.FAILED for file in report.files)
    score, to_review = score_in_words(report), sum(len(file.needs_review) for file in report.files)
    facts = [
        f"Audited {audited} of {counted(len(report.files), 'file')}",
        *([f"{partly} only in part"] if (partly := audited - report.coverage.read_whole) else []),
        *([f"score {score}"] if score else []),
        *([f"{to_review} for a person to review"] if to_review else []),
        *([f"{len(report.excluded)} excluded by the policy"] if report.excluded else []),
    ]
    lines.append(_line(", ".join(facts) + "."))
    if report.files:
        lines.append(_line(report.coverage.summary))
    lines += map(_line, advice_of(report))
    if report.metadata.baseline:
        lines.append(_line(f"Compared with {report.metadata.baseline}: {changes_in_words(report.remediation_delta)}."))
    if decided_by := deciding_line(report.grounds[0]):
        lines.append(_line((f"Decided by {decided_by}.", "dim")))
    verdict = _line((f"{report.status.upper()}: ", STATUS_STYLES[report.status]), ", ".join(report.reasons))
    view = [_line(report.metadata.studio_view)] if report.metadata.studio_view else []
    return [*lines, *view, verdict]
