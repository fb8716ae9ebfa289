"""The audit report's content, which each format then sets in its own way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from audits.analysis.insights.scope import format_name
from audits.analysis.insights.themes import title_of
from audits.analysis.policy.standards import STANDARDS
from audits.engine.documents.formats import kind_of
from audits.engine.findings import Finding, Severity
from audits.reports.exports import briefing, tables
from audits.reports.exports.dossier import Dossier
from audits.reports.exports.tables import Section, Table, Value, writable

MAX_FINDINGS = 5000
Placed = tuple[Finding, str]


def title_for(dossier: Dossier) -> str:
    return writable(f"Accessibility report: {dossier.subject}")


def shown(value: Value) -> str:
    return "–" if value in (None, "") else str(value)


def subtitle_for(dossier: Dossier) -> str:
    standards = " and ".join(STANDARDS[it].name for it in dossier.standards)
    return f"Standard: {standards} · {briefing.day_in_words(dossier.day)}"


def sections(dossier: Dossier) -> Iterator[Section]:
    """All of it, for a format that has no pages."""
    yield from briefing.sections(dossier)
    yield Section(1, "Appendix", _provenance(dossier), tables.summary(dossier))
    insights = dossier.analysis.insights
    first = insights.fix_first
    for table, text in (
        (tables.gaps(dossier), ""),
        (
            tables.fix_first(dossier)._replace(title="Changes that raise the score most"),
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
            yield Section(2, table.title, text, table)
    yield from _findings(dossier)


def short_appendix(dossier: Dossier) -> Iterator[Section]:
    """For paper: a line for each rule and each file, and none for single findings."""
    text = f"{_provenance(dossier)} The report as a web page lists each finding."
    yield Section(1, "Appendix", text, is_wide=True)
    for table in (_by_rule(dossier), tables.gaps(dossier), _by_file(dossier)):
        if table.rows:
            yield Section(2, table.title, "", table)


def _provenance(dossier: Dossier) -> str:
    return writable(" ".join([dossier.lead, *dossier.analysis.insights.problems]))


def _by_rule(dossier: Dossier) -> Table:
    formats = {it.path: format_name(it.scope.ui_type) for it in dossier.files}
    rows: list[list[Value]] = []
    for (severity, rule_id), members in _in_groups(dossier.listed):
        files = len({path for _, path in members})
        kinds = ", ".join(sorted({formats[path] for _, path in members}))
        rows.append(
            [title_of(rule_id), kinds, severity.capitalize(), files, len(members), "; ".join(_cited(dossier, members))]
        )
    return tables.table("Every barrier", ["Barrier", "Format", "Severity", "Files", "Findings", "Clause"], rows)


def _by_file(dossier: Dossier) -> Table:
    efforts, counts = briefing.efforts_in(dossier), Counter(path for _, path in dossier.listed)
    files = sorted(dossier.files, key=lambda it: (-1 if it.score is None else it.score, it.path))
    rows: Iterator[list[Value]] = (
        [it.path, efforts[it.path].value[0], it.score, None if it.score is None else counts[it.path]] for it in files
    )
    return tables.table("Every file", ["File", "Result", "Score", "Findings"], rows)


def _in_groups(found: Sequence[Placed], most: int | None = None) -> Iterator[tuple[tuple[Severity, str], list[Placed]]]:
    ordered = sorted(found, key=lambda it: (list(Severity).index(it[0].severity), it[0].rule_id, it[1]))
    return ((key, list(alike)) for key, alike in groupby(ordered[:most], lambda it: (it[0].severity, it[0].rule_id)))


def _cited(dossier: Dossier, members: Sequence[Placed]) -> list[str]:
    kinds = dict.fromkeys((tuple(it.wcag), kind_of(path) or "html") for it, path in members)
    return list(dict.fromkeys(name for kind in kinds for name in briefing.clauses_of(dossier, *kind)))


def _without_empty_columns(table: Table) -> Table:
    kept = [index for index in range(len(table.header)) if any(row[index] is not None for row in table.rows)]
    return Table(table.title, [table.header[it] for it in kept], [[row[it] for it in kept] for row in table.rows])


def _findings(dossier: Dossier) -> Iterator[Section]:
    if not (found := dossier.listed):
        return
    cut = f"These are the {MAX_FINDINGS:,} most severe of {len(found):,}. The JSON report has them all."
    yield Section(1, "Findings", cut if len(found) > MAX_FINDINGS else "By rule, the most severe first.")
    for (severity, rule_id), members in _in_groups(found, MAX_FINDINGS):
        heading = f"{rule_id}, {severity}"
        rows = ([path, it.location, it.message, it.suggestion] for it, path in members)
        text = title_of(rule_id) + "".join(f" {it}." for it in _cited(dossier, members))
        yield Section(2, heading, text, tables.table(heading, ["File", "Where", "Finding", "Suggested fix"], rows))
