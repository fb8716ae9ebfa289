"""A target's differences as a marked workbook. Every cell is text, so none can run as a formula or lose a digit."""

import re
from collections.abc import Iterable, Sequence
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from compare.engine.evidence import Envelope
from compare.engine.report import Target
from compare.engine.tables.records import RowChange, TableDiff
from compare.exports import lines

MAX_CELL_CHARACTERS = 32_767
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
FILLS = {
    mark: PatternFill("solid", fgColor=colour)
    for marks, colour in (
        (("added", "agrees"), "D9F2DF"),
        (("removed", "contradicts"), "FBDEDB"),
        (("changed",), "FFF0B8"),
    )
    for mark in marks
}
BOLD = Font(bold=True)
WRAPPED = Alignment(wrap_text=True, vertical="top")

Marked = tuple[str, str]  # a cell's text, and the name of its fill


def write_workbook(source: Envelope, target: Target, output: IO[bytes]) -> None:
    comparison = target.comparison
    assert comparison
    workbook = Workbook(write_only=True)
    workbook.properties.title = NOT_XML.sub(" ", f"{source.name} compared with {target.name}")
    summary = [
        ("Source", lines.described(source), source.version),
        ("Target", lines.described(target), target.version),
        ("Outcome", target.headline, ""),
        *(
            (f"Conclusion, {lines.LEVELS[it.level]}", it.text, lines.places(it.citations))
            for it in comparison.conclusions
        ),
        *(("Warning", it, "") for it in (target.error, *source.warnings, *target.warnings, *comparison.warnings) if it),
    ]
    _sheet(workbook, "Summary", {"About": 24, "Finding": 90, "Where": 50}.items(), summary, wrap=True)
    for number, diff in enumerate(comparison.tables, 1):
        _of_table(workbook, diff, f" {number}" if len(comparison.tables) > 1 else "")
    if comparison.claims:
        header = {"Verdict": 14, "Sentence": 60, "Reason": 60, "Arithmetic": 36, "Where": 40}
        claims = (
            ((it.verdict, it.verdict), it.sentence, it.explanation, it.arithmetic or "", lines.places(it.citations))
            for it in comparison.claims
        )
        _sheet(workbook, "Claims", header.items(), claims, wrap=True)
    workbook.save(output)


def _of_table(workbook: Workbook, diff: TableDiff, suffix: str) -> None:
    if diff.changes:
        header = [("Change", 11), ("Source row", 13), ("Target row", 13), *((it.target, 22) for it in diff.compared)]
        _sheet(workbook, f"Rows{suffix}", header, (_marked(diff, row) for row in diff.changes))
    if edits := [(row, cell) for row in diff.changes for cell in row.cells][:1_048_575]:
        columns = {it.source: it for it in diff.compared}
        cells = (
            (
                lines.key_of(diff, row),
                it.column,
                it.before,
                it.after,
                f"{diff.source.sheet}!{columns[it.column].source_letters}{row.source_row}",
                f"{diff.target.sheet}!{columns[it.column].target_letters}{row.target_row}",
            )
            for row, it in edits
        )
        names = ("Key", "Column", "Before", "After", "Source cell", "Target cell")
        _sheet(workbook, f"Cells{suffix}", [(it, 24) for it in names], cells)
    if totals := diff.totals + diff.group_totals:
        sums = (
            (
                ", ".join(it.group) if it.group else "All rows",
                it.column,
                it.before,
                it.after,
                (it.change, "changed" * it.differs),
            )
            for it in totals
        )
        _sheet(workbook, f"Totals{suffix}", [(it, 22) for it in ("Group", "Column", "Before", "After", "Change")], sums)


def _marked(diff: TableDiff, row: RowChange) -> list[str | Marked]:
    edits = {it.column: f"{it.before or '(empty)'} → {it.after or '(empty)'}" for it in row.cells}
    cells = [
        (edits[column.source], "changed") if column.source in edits else (value, "" if edits else row.change)
        for column, value in zip(diff.compared, row.values, strict=True)
    ]
    return [(row.change, row.change), str(row.source_row or ""), str(row.target_row or ""), *cells]


def _sheet(
    workbook: Workbook,
    title: str,
    header: Iterable[tuple[str, int]],
    rows: Iterable[Sequence[str | Marked]],
    wrap: bool = False,
) -> None:
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    names = []
    for index, (name, width) in enumerate(header, 1):
        sheet.column_dimensions[get_column_letter(index)].width = width
        names.append(_cell(sheet, name, wrap))
        names[-1].font = BOLD
    sheet.append(names)
    count = 1
    for row in rows:
        sheet.append([_cell(sheet, it, wrap) for it in row])
        count += 1
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(names))}{count}"


def _cell(sheet: Any, content: str | Marked, wrap: bool) -> Any:
    text, mark = (content, "") if isinstance(content, str) else content
    cell = WriteOnlyCell(sheet, NOT_XML.sub("\ufffd", text)[:MAX_CELL_CHARACTERS] or None)
    cell.data_type = "s"
    if text.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True  # so that it stays text when someone edits it
    if mark in FILLS:
        cell.fill = FILLS[mark]
    if wrap:
        cell.alignment = WRAPPED
    return cell
