"""The audit report's content, which each format then sets in its own way."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from audits.analysis.insights.themes import title_of
from audits.engine.findings import Severity
from audits.reports.exports import tables
from audits.reports.exports.dossier import Dossier
from audits.reports.exports.tables import Table, Value, writable

MAX_FINDINGS = 5000
CAVEAT = "Automated checks find only some barriers. A high score means few automated failures, not conformance."


class Section(NamedTuple):
    level: int
    heading: str
    text: str = ""
    table: Table | None = None


def title_for(dossier: Dossier) -> str:
    return writable(f"Accessibility report: {dossier.subject}")


def shown(value: Value) -> str:
    return "–" if value in (None, "") else str(value)


def sections(dossier: Dossier) -> Iterator[Section]:
    insights = dossier.analysis.insights
    yield Section(1, "Summary", writable(" ".join([dossier.lead, CAVEAT, *insights.problems])), tables.summary(dossier))
    first = insights.fix_first
    for table, text in (
        (tables.gaps(dossier), ""),
        (
            tables.fix_first(dossier),
            f"Findings that these remove together: {first.findings}. The overall score would be {first.score_after}.",
        ),
        (tables.patterns(dossier), "A template fault lies in something shared. A systemic one is in many files."),
        (tables.themes(dossier), ""),
        (tables.templates(dossier), "A template is scored on its own faults, not on what authors added."),
        (tables.groups("Folders", "Folder", insights.folders), ""),
        (tables.groups("Producing programs", "Program", insights.producers), ""),
        (tables.documents(dossier), ""),
        (_without_empty_columns(tables.scorecard(dossier)), ""),
    ):
        if table.rows:
            yield Section(1, table.title, text, table)
    yield from _findings(dossier)


def _without_empty_columns(table: Table) -> Table:
    kept = [index for index in range(len(table.header)) if any(row[index] is not None for row in table.rows)]
    return Table(table.title, [table.header[it] for it in kept], [[row[it] for it in kept] for row in table.rows])


def _findings(dossier: Dossier) -> Iterator[Section]:
    if not dossier.findings:
        return
    found = sorted(dossier.findings, key=lambda it: (list(Severity).index(it[0].severity), it[0].rule_id, it[1]))
    cut = f"These are the {MAX_FINDINGS:,} most severe of {len(found):,}. The JSON report has them all."
    yield Section(1, "Findings", cut if len(found) > MAX_FINDINGS else "By rule, the most severe first.")
    for (severity, rule_id), alike in groupby(found[:MAX_FINDINGS], lambda it: (it[0].severity, it[0].rule_id)):
        members = list(alike)
        cited = {"WCAG": members[0][0].wcag, "EN 301 549": sorted({one for it, _ in members for one in it.en301549})}
        heading = f"{rule_id}, {severity}"
        rows = ([path, it.location, it.message, it.suggestion] for it, path in members)
        text = title_of(rule_id) + "".join(f" {name} {', '.join(it)}." for name, it in cited.items() if it)
        yield Section(2, heading, text, tables.table(heading, ["File", "Where", "Finding", "Suggested fix"], rows))
