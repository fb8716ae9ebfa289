"""The report for a terminal."""

import re
from collections.abc import Iterator

from compare.engine.evidence import Envelope
from compare.engine.report import Comparison, Report
from compare.exports import lines

SHOWN = 20
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")  # a file's text must not steer the terminal
MARKS = {"same": "{}", "added": "{{+{}+}}", "removed": "[-{}-]"}


def render(report: Report) -> str:
    return "".join(CONTROLS.sub(" ", line) + "\n" for line in _lines(report))


def _lines(report: Report) -> Iterator[str]:
    yield from _file("Source", report.source)
    for target in report.targets:
        yield ""
        yield from _file("Target", target)
        if target.comparison:
            yield f"  {target.headline}"
            yield from _comparison(target.comparison)
    yield ""
    yield report.reduction.conclusions[0].text
    if report.artifacts:
        yield f"Exports: {', '.join(it.name for it in report.artifacts)}"


def _file(role: str, file: Envelope) -> Iterator[str]:
    yield f"{role} {lines.described(file)}{': ' if file.summary else ''}{file.summary}"
    yield from (f"  ! {text}" for text in (file.error, *file.warnings) if text)


def _comparison(comparison: Comparison) -> Iterator[str]:
    yield from (f"  ! {warning}" for warning in comparison.warnings)
    yield from (f"  - {it.text} [{lines.LEVELS[it.level]}]" for it in comparison.conclusions)
    for diff in comparison.tables:
        changes, more = lines.cell_changes(diff, SHOWN)
        for change, key, column, before, after in changes:
            yield f"    {change:8} {key}: " + (f"{column}: “{before}” → “{after}”" if column else before or after)
        yield from _more(more, "rows")
        totals = [it for it in diff.group_totals if it.differs]
        yield from (f"    {', '.join(it.group)}: {it.column}: {it.before} → {it.after}" for it in totals[:SHOWN])
        yield from _more(len(totals) - SHOWN, "totals")
    for what, where, spans in lines.passage_changes(comparison, SHOWN):
        yield f"    {what}, {where}"
        yield "      " + "".join(MARKS[change].format(text) for change, text in spans)
    yield from _more(len(comparison.passage_changes) - SHOWN, "sentences")
    claims = sorted(comparison.claims or [], key=lambda it: (it.verdict != "contradicts", it.verdict))
    for claim in claims[:SHOWN]:
        yield f"    {claim.verdict}: {claim.sentence}"
        yield f"      {claim.explanation} ({lines.places(claim.citations)})"
    yield from _more(len(claims) - SHOWN, "claims")


def _more(count: int, what: str) -> list[str]:
    return [f"    … and {count:,} more {what}: use --format json, or --out for the exports"] if count > 0 else []
