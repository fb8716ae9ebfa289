"""A draft conformance report, in the layout of the VPAT's WCAG edition. It never says that a criterion is supported."""

from collections.abc import Iterator
from datetime import date

from audits.reports.conformance import Conformance, Row
from audits.reports.exports import word
from audits.reports.exports.tables import Section, table, writable
from studio.phrases import counted

PATHS_NAMED = 3
TO_WRITE = "To be written by the author."
DRAFT = (
    "This is a draft, not a claim of conformance. Rules can show that a criterion fails, but not that it is met. "
    "Before you publish it, have a person confirm each failure and evaluate each criterion that is marked "
    "Not Evaluated: a finished report uses that term only at level AAA."
)
TERMS = [
    ("Supports", "The criterion is met. Only a person can say so, so this draft never does."),
    ("Partially Supports", "Some of the product fails the criterion. Here: at most half of the files audited."),
    ("Does Not Support", "Most of the product fails the criterion. Here: more than half of the files audited."),
    ("Not Applicable", "The criterion has no bearing on the product. That is for a person to say."),
    ("Not Evaluated", "No failure is known, and nobody has evaluated the whole criterion."),
]


def render(conformance: Conformance, product: str, version: str, today: date) -> bytes:
    title = writable(f"Draft Accessibility Conformance Report: {product}")
    return word.write(title, _sections(conformance, product, version, today))


def level_of(row: Row) -> str:
    if not row.failures:
        return "Not Evaluated"
    return "Does Not Support" if 2 * len(row.failing) > row.files else "Partially Supports"


def _sections(conformance: Conformance, product: str, version: str, today: date) -> Iterator[Section]:
    methods = f"Automated rules on {counted(conformance.files, 'file')}, and reviewers’ answers to what they left open."
    about = [
        ("Name of Product/Version", f"{product}: {version}"),
        ("Report Date", today.isoformat()),
        ("Product Description", TO_WRITE),
        ("Contact Information", TO_WRITE),
        ("Notes", " ".join(conformance.limits) or "None."),
        ("Evaluation Methods Used", methods),
    ]
    yield Section(1, "About this report", DRAFT, table("About this report", ["Item", "Details"], about))
    levels = " and ".join(level for level, _ in conformance.by_level)
    covered = f"The WCAG success criteria of {conformance.standard.name}, at levels {levels}. No other requirement."
    yield Section(1, "Applicable Standards/Guidelines", covered)
    yield Section(1, "Terms", "", table("Terms", ["Term", "Meaning"], TERMS))
    yield Section(1, "WCAG Report", "Each table lists one level’s criteria.")
    for number, (level, rows) in enumerate(conformance.by_level, start=1):
        heading = f"Table {number}: Success Criteria, Level {level}"
        cells = (
            [f"{it.criterion.number} {it.criterion.name} (Level {level})", level_of(it), _remarks(it)] for it in rows
        )
        yield Section(
            2, heading, "", table(heading, ["Criteria", "Conformance Level", "Remarks and Explanations"], cells)
        )


def _remarks(row: Row) -> str:
    named = ", ".join(sorted(row.failing)[:PATHS_NAMED])
    more = f" and {len(row.failing) - PATHS_NAMED} more" if len(row.failing) > PATHS_NAMED else ""
    parts = [
        f"{counted(row.failures, 'failure')} in {named}{more}." if row.failures else "",
        f"{counted(row.set_aside, 'finding')} set aside without being fixed." if row.set_aside else "",
        f"Tested automatically: {row.by_rules}" if row.rules else "",
        f"Reviewed: {row.by_people}" if row.reviewed else "",
        f"Not checked by anyone: {row.by_nobody}",
    ]
    return " ".join(filter(None, parts))
