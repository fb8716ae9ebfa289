"""Which of a table's cells are its headers, and whether it goes on from the page before."""

import re
from collections.abc import Sequence
from dataclasses import replace

from audits.engine.documents import table_headers
from audits.engine.documents.pdf.tagger.layout.lines import usual_look
from audits.engine.documents.pdf.tagger.layout.regions import Region, Slot
from audits.engine.documents.pdf.tagger.pieces import text_of
from audits.engine.documents.table_headers import Cell, Headers

LONGEST_GUESSED_HEADER = 60
COLUMN_DRIFT = 12  # points
FIGURES = re.compile(r"[\W\d]+\w{0,2}\W*")  # such as 12.5 ± 0.3 or 40 (12%)


def mark_tables(pages: Sequence[list[Region]]) -> None:
    last = None
    for page in pages:
        content = [it for it in page if it.role not in ("artifact", "note")]
        for table in (it for it in content if it.slots):
            if last and table is content[0] and _has_same_columns(last, table):
                _carry_on(last, table, page)
            else:
                _mark_headers(table)
        if not (content and content[-1].continues):
            last = content[-1] if content and content[-1].slots else None


def _has_same_columns(one: Region, other: Region) -> bool:
    lefts = [sorted({round(it.box[0]) for it in table.slots}) for table in (one, other)]
    return len(lefts[0]) == len(lefts[1]) and all(abs(a - b) < COLUMN_DRIFT for a, b in zip(*lefts, strict=True))


def _carry_on(first: Region, table: Region, page: list[Region]) -> None:
    """A header that is repeated on a new page is an artifact. Under a new header, it is another table."""
    rows = 1 + max((it.row for it in first.slots if it.scope == "Column"), default=0)
    old, new = ([it for it in one.slots if it.row < rows] for one in (first, table))
    if [text_of(it.words) for it in old] == [text_of(it.words) for it in new] and len(new) < len(table.slots):
        if lines := [line for it in new for region in it.regions for line in region.lines]:
            page.insert(page.index(table), Region.of("artifact", lines, [], 0.8))
        table.slots = [replace(it, row=it.row - rows) for it in table.slots[len(new) :]]
        table.top = table.slots[0].box[1]
    elif _is_marked(_row(table.slots, table.slots[0].row), _row(table.slots, table.slots[-1].row)):
        _mark_headers(table)
        return
    table.continues = True
    has_row_headers = any(it.scope == "Row" for it in first.slots)
    for slot in table.slots:
        slot.scope = "Row" if has_row_headers and not slot.column and slot.words else ""


def _is_marked(row: list[Cell], below: list[Cell]) -> bool:
    return len(row) > 1 and all(it.stands_out_from(other) for it, other in zip(row[1:], below[1:], strict=False))


def _mark_headers(table: Region) -> None:
    numbers = sorted({it.row for it in table.slots})
    rows = [_row(table.slots, it) for it in numbers[: table_headers.JUDGED_ROWS]]
    headers = table_headers.clear_headers(rows)
    if ruled_off := {it.row for it in table.slots if it.scope}:
        headers = Headers(range(len(ruled_off)), bool(headers and headers.column))
    elif headers is None:
        table.certainty = min(table.certainty, 0.5)
        headers = _likely_headers(rows)
    headers = Headers(headers.rows, headers.column or _names_rows(rows[headers.rows.stop :]))
    heads = {numbers[it] for it in headers.rows}
    width = max(it.column + it.columns for it in table.slots)
    for slot in table.slots:
        if slot.row in heads:
            slot.scope = "Column"
        elif headers.column and not (slot.column or slot.scope) and slot.columns < width and slot.words:
            slot.scope = "Row" if slot.row > max(heads, default=-1) else ""


def _row(slots: list[Slot], number: int) -> list[Cell]:
    """A cell that reaches down from a row above stands in it as an empty one."""
    cells = []
    for slot in sorted((it for it in slots if it.row <= number < it.row + it.rows), key=lambda it: it.column):
        words = slot.words if slot.row == number else []
        cells.append(Cell(text_of(words), slot.column, slot.columns, bool(words) and usual_look(words).bold, slot.fill))
    return cells


def _names_rows(rows: list[list[Cell]]) -> bool:
    """Whether words begin each row of values."""
    names = [it[0] for it in rows if len(it) > 2 and it[0].text]
    others = [cell for it in rows for cell in it[1:] if cell.text]
    are_names = len(names) > 1 and sum(not it.is_value for it in names) >= table_headers.MOST * len(names)
    return are_names and sum(bool(FIGURES.fullmatch(it.text)) for it in others) > table_headers.MOST * len(others)


def _likely_headers(rows: list[list[Cell]]) -> Headers:
    """Most tables have a header row, so short labels across the top are taken for one."""
    top = int(len(rows[0]) == 1)
    if len(rows) < top + 2 or table_headers.is_form(rows[top:]):
        return Headers()
    first, second = rows[top : top + 2]
    stands_out = _is_marked(first, second)
    is_short = all(len(it.text) <= LONGEST_GUESSED_HEADER and not it.is_value for it in first)
    is_named = len(first) > 1 and all(it.text for it in first[1:])
    return Headers(range(top, top + bool(is_named and (stands_out or (is_short and len(first) > 2)))))
