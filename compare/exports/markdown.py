"""The report as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from compare.engine.evidence import Envelope
from compare.engine.report import Comparison, Report
from compare.exports import lines

SHOWN = 200
SPECIAL = re.compile(r"[\\`*_\[\]<>|~&#@$]|:(?=//)|(?<=www)\.")
MARKS = {"same": "{}", "added": "<ins>{}</ins>", "removed": "<del>{}</del>"}


def render(report: Report) -> str:
    return "\n\n".join(filter(None, _blocks(report))) + "\n"


def _blocks(report: Report) -> Iterator[str]:
    yield f"# Comparison of {_text(report.source.name)}"
    yield report.reduction.conclusions[0].text
    outcomes = ((it.id, it.name, it.engine or "", it.status, it.headline) for it in report.targets)
    yield _table(("Id", "Target", "Format", "Status", "Outcome"), outcomes)
    yield from _file("Source", report.source)
    for target in report.targets:
        yield from _file("Target", target)
        if target.comparison:
            yield from _comparison(target.comparison)
    if report.artifacts:
        yield "## Exports"
        yield _list(it.name for it in report.artifacts)


def _file(role: str, file: Envelope) -> Iterator[str]:
    yield f"## {role}: {_text(lines.described(file))}"
    yield _text(f"{file.summary} Version {file.version[:19]}." if file.version else file.summary)
    yield _list(f"Warning: {text}" for text in (file.error, *file.warnings) if text)


def _comparison(comparison: Comparison) -> Iterator[str]:
    yield _list(f"Warning: {text}" for text in comparison.warnings)
    conclusions = ((lines.LEVELS[it.level], it.text, lines.places(it.citations)) for it in comparison.conclusions)
    yield _table(("About", "Conclusion", "Where"), conclusions)
    for diff in comparison.tables:
        changes, more = lines.cell_changes(diff, SHOWN)
        if changes or diff.group_totals:
            yield f"### {_text(diff.source.sheet or '')} against {_text(diff.target.sheet or '')}"
        yield _table(("Change", "Key", "Column", "Before", "After"), changes)
        yield _more(more, "rows")
        totals = ((", ".join(it.group), it.column, it.before, it.after, it.change) for it in diff.group_totals[:SHOWN])
        yield _table(("Group", "Total", "Before", "After", "Change"), totals)
        yield _more(len(diff.group_totals) - SHOWN, "totals")
    yield "\n".join(
        f"- **{what}**, {_text(where)}: {''.join(MARKS[change].format(_text(text)) for change, text in spans)}"
        for what, where, spans in lines.passage_changes(comparison, SHOWN)
    )
    yield _more(len(comparison.passage_changes) - SHOWN, "sentences")
    claims = (
        (it.verdict, it.sentence, it.explanation, it.arithmetic or "", lines.places(it.citations))
        for it in comparison.claims or []
    )
    yield _table(("Verdict", "Sentence", "Reason", "Arithmetic", "Where"), claims)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = [f"| {' | '.join(map(_text, row))} |" for row in rows]
    return "\n".join([f"| {' | '.join(header)} |", "|---" * len(header) + "|", *body]) if body else ""


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {_text(item)}" for item in items)


def _more(count: int, what: str) -> str:
    return f"And {count:,} more {what}, which the JSON report has." if count > 0 else ""


def _text(text: str) -> str:
    return SPECIAL.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f]+", " ", text))
