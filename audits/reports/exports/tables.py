"""The tables that every export shares. A number is a number, and all else is text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.groups import Group
from audits.analysis.insights.scope import format_name
from audits.analysis.insights.themes import title_of
from audits.analysis.policy.standards import STANDARDS
from audits.analysis.score import grade_of, mean_score
from audits.engine.findings import Severity
from audits.reports.exports.dossier import Dossier
from audits.reports.wording import some_of

Value = str | int | float | None
PATHS_NAMED = 3
CHANGE_TITLES = {"fixed": "Fixed", "new": "New", "persistent": "Still open", "regressed": "Came back"}
# XML cannot hold these, and UTF-8 cannot hold the halves that stand for a file name's undecodable bytes.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: list[list[Value]]


class Section(NamedTuple):
    level: int
    heading: str
    text: str = ""
    table: Table | None = None
    note: str = ""  # under the table
    starts_page: bool = False
    is_wide: bool = False  # from here on, the pages lie sideways


def writable(text: str) -> str:
    return UNWRITABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def table(title: str, header: Sequence[str], rows: Iterable[Iterable[Value]]) -> Table:
    return Table(title, header, [[writable(it) if isinstance(it, str) else it for it in row] for row in rows])


def summary(dossier: Dossier) -> Table:
    score = mean_score(file.score for file in dossier.files)
    counts = Counter(finding.severity for finding, _ in dossier.listed)
    rows: list[tuple[Value, Value]] = [
        ("Standard", " and ".join(STANDARDS[it].name for it in dossier.standards)),
        ("Coverage", dossier.analysis.insights.coverage.summary),
    ]
    if dossier.severity:
        rows.append(("Findings that are counted", f"Only {dossier.severity} ones. Scores count every severity"))
    if score is None:
        rows.append(("Overall score", "None, as no file was audited"))
    else:
        rows += [("Overall score", score), ("Grade", grade_of(score))]
        reported = {severity for file in dossier.files for severity in file.scope.severities}
        rows += [
            (f"{it.capitalize()} findings", counts[it]) for it in _severities(dossier) if counts[it] or it in reported
        ]
        rows.append(("For a person to decide", dossier.undecided))
    if delta := dossier.delta:
        rows += [("Compared with", dossier.baseline)]
        rows += [(title, getattr(delta, name)) for name, title in CHANGE_TITLES.items()]
        if delta.percent_reduction is not None:
            rows.append(("Reduction since the baseline, %", delta.percent_reduction))
    return table("Summary", ["Measure", "Value"], rows)


def scorecard(dossier: Dossier) -> Table:
    """The lowest score first. A count that was never taken is left empty, since 0 would be a pass."""
    rows, severities = [], _severities(dossier)
    titles = CHANGE_TITLES if dossier.baseline else {}
    for file in sorted(dossier.files, key=lambda it: (-1 if it.score is None else it.score, it.path)):
        about = [file.path, format_name(file.scope.ui_type), str(file.status)]
        grade = None if file.score is None else grade_of(file.score)
        counts, changes = file.counts(), dossier.changes.get(file.path)
        figures = [file.score, grade, *(counts[it] for it in severities), dossier.score_changes[file.path]]
        rows.append([*about, *figures, _note(file), *(None if changes is None else changes[it] for it in titles)])
    header = ["File", "Format", "Status", "Score", "Grade", *(it.capitalize() for it in severities), "Change", "Note"]
    return table("Scorecard", [*header, *titles.values()], rows)


def _severities(dossier: Dossier) -> list[Severity]:
    return [dossier.severity] if dossier.severity else list(Severity)


def _note(file: FileFacts) -> str | None:
    unreadable = "Assistive technology cannot read it, which caps its score." if file.scope.unreadable else None
    skipped = f"Not checked: {', '.join(sorted(file.scope.skipped))}." if file.scope.skipped else None
    return " ".join(filter(None, [file.error, unreadable, skipped])) or None


def fix_first(dossier: Dossier) -> Table:
    rows = (
        [it.action.replace("`", ""), it.summary, it.suggestion] for it in dossier.analysis.insights.fix_first.changes
    )
    return table("Fix first", ["Change", "What it removes", "How"], rows)


def patterns(dossier: Dossier) -> Table:
    rows: Iterable[list[Value]] = (
        [
            it.title,
            it.rule_id,
            it.classification,
            str(it.severity),
            it.summary,
            it.findings,
            it.template or some_of(it.affected_files, PATHS_NAMED),
        ]
        for it in dossier.analysis.patterns
    )
    return table("Patterns", ["Fault", "Rule", "Class", "Severity", "Frequency", "Findings", "In"], rows)


def themes(dossier: Dossier) -> Table:
    rows: Iterable[list[Value]] = (
        [it.title, it.summary, ", ".join(it.formats), it.findings] for it in dossier.analysis.insights.themes
    )
    return table("Themes across formats", ["Theme", "Frequency", "Formats", "Findings"], rows)


def templates(dossier: Dossier) -> Table:
    rows: Iterable[list[Value]] = (
        [it.name, it.file_count, it.score, " ".join(fault.title for fault in it.faults), it.recommendation]
        for it in dossier.analysis.templates
    )
    return table("Templates", ["Template", "Files", "Score", "Its own faults", "Recommendation"], rows)


def groups(title: str, noun: str, listed: Sequence[Group]) -> Table:
    rows: Iterable[list[Value]] = (
        [it.name, it.files, it.score, it.findings, it.rule_id and f"{title_of(it.rule_id)} ({it.frequency} of them)"]
        for it in listed
    )
    return table(title, [noun, "Files", "Score", "Findings", "Commonest fault"], rows)


def documents(dossier: Dossier) -> Table:
    facts = dossier.analysis.documents
    rows: dict[str, Value] = {
        "Documents": facts.documents,
        "Authors": ", ".join(f"{name} ({count})" for name, count in facts.authors.items()) or "None named",
        "Languages": ", ".join(f"{name} ({count})" for name, count in facts.languages.items()) or "None named",
        "Without a language": facts.without_language,
        "Without a title": facts.without_title,
        "First created": str(facts.first_created or "Unknown"),
        "Last changed": str(facts.last_modified or "Unknown"),
    }
    return table("Document properties", ["Property", "Value"], rows.items() if facts.documents else ())


def gaps(dossier: Dossier) -> Table:
    coverage = dossier.analysis.insights.coverage
    rows = [[it.path, "Not analysed", it.reason] for it in coverage.failed]
    rows += [[it.path, "Analysed in part", it.reason] for it in coverage.partial]
    return table("Files that were not fully analysed", ["File", "Status", "Cause"], rows)
