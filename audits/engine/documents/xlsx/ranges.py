"""Finds the plain ranges of a sheet that look like tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from audits.engine.documents.table_headers import YEAR
from audits.engine.documents.xlsx.grid import Block, Cell
from audits.engine.documents.xlsx.references import Area
from audits.engine.documents.xlsx.workbook import Sheet, Workbook

FEWEST_ROWS = 4
WIDEST_GAP = 2  # blank rows
NUMBER = re.compile(r"[-+(]?[$€£]?\d[\d.,\s]*[%)]?")


class Range(NamedTuple):
    """Without the titles above it."""

    area: Area
    rows: list[list[Cell]]  # the first few
    gaps: list[Area]  # its blank rows and columns


def ranges_of(sheet: Sheet) -> Iterator[Range]:
    for blocks in _joined(sheet.grid.blocks):
        every = [row for block in blocks for row in block.rows]
        rows = every[next((number for number, row in enumerate(every) if len(row) > 1), len(every)) :]
        if len(rows) < FEWEST_ROWS:
            continue
        area, columns = blocks[0].area._replace(top=rows[0][0].row, bottom=blocks[-1].bottom), blocks[0].columns
        is_dense = sum(map(len, rows)) * 2 > len(rows) * len(columns)
        if is_dense and not any(map(area.meets, sheet.structured)):
            gaps = [area._replace(top=it.bottom + 1, bottom=it.bottom + 1) for it in blocks[:-1]]
            gaps += [area._replace(left=it, right=it) for it in range(area.left, area.right) if it not in columns]
            yield Range(area, rows, gaps)


def has_labels(workbook: Workbook, rows: list[list[Cell]]) -> bool:
    """Whether the first row reads as a header: years, or words that are above numbers or in a look of their own."""

    def is_number(cell: Cell) -> bool:
        return not cell.is_text or bool(NUMBER.fullmatch(workbook.text(cell)))

    first, second, third = rows[:3]  # the second may hold units, or the rest of the header
    years = [it for it in first if not it.is_text]
    if len(years) > 1 and all(YEAR.fullmatch(it.value) for it in years):
        return not any(YEAR.fullmatch(it.value) for it in second if not it.is_text and it.column >= years[0].column)
    if years or len(first) < len(second) - 1:
        return False
    looks = [{workbook.styles.look(it.style) for it in row} for row in (first, second)]
    return not looks[0] & looks[1] or (any(map(is_number, second + third)) and not any(map(is_number, first)))


def _joined(blocks: list[Block]) -> list[list[Block]]:
    """Data that goes on below a blank row, in the same columns, belongs to the block above. A total does not."""
    joined: list[list[Block]] = []
    for block in blocks:
        first, above = block.rows[0] if block.rows else [], joined[-1][-1] if joined else None
        is_total = block.top == block.bottom and any(it.formula for it in first)
        is_data = any(not it.is_text for it in first) and not is_total
        if above and is_data and above.columns == block.columns and block.top - above.bottom <= WIDEST_GAP + 1:
            joined[-1].append(block)
        else:
            joined.append([block])
    return joined
