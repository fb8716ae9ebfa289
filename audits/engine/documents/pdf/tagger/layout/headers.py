"""Which of a table's cells are its headers."""

from audits.engine.documents import table_headers
from audits.engine.documents.pdf.tagger.layout.lines import usual_look
from audits.engine.documents.pdf.tagger.layout.regions import Region, Slot
from audits.engine.documents.pdf.tagger.pieces import text_of
from audits.engine.documents.table_headers import Cell, Headers

LONGEST_GUESSED_HEADER = 60


def mark_headers(table: Region) -> None:
    numbers = sorted({it.row for it in table.slots})
    rows = [_row(table.slots, it) for it in numbers[: table_headers.JUDGED_ROWS]]
    headers = table_headers.clear_headers(rows)
    if any(it.scope for it in table.slots):
        headers = Headers(column=bool(headers and headers.column))
    elif headers is None:
        table.certainty = min(table.certainty, 0.5)
        headers = _likely_headers(rows)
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


def _likely_headers(rows: list[list[Cell]]) -> Headers:
    """Most tables have a header row, so short labels across the top are taken for one."""
    top = int(len(rows[0]) == 1)
    if len(rows) < top + 2:
        return Headers()
    first, second = rows[top : top + 2]
    stands_out = all(it.stands_out_from(below) for it, below in zip(first[1:], second[1:], strict=False))
    is_short = all(len(it.text) <= LONGEST_GUESSED_HEADER and not it.is_value for it in first)
    is_named = len(first) > 1 and all(it.text for it in first[1:])
    return Headers(range(top, top + bool(is_named and (stands_out or (is_short and len(first) > 2)))))
