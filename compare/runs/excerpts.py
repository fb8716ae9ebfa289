"""The few cells of a table that a page shows. Free of Django."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from compare.engine.evidence import Citation
from compare.engine.grid import Grid
from compare.runs.messages import Excerpt
from studio.formats.columns import column_letters

if TYPE_CHECKING:  # the web process has no need of DuckDB
    from compare.engine.opened import Opened

RANGE = re.compile(r"([A-Z]{1,3})([0-9]{1,10})(?::([A-Z]{1,3})([0-9]{1,10}))?")
CITED_ROWS = 6


class Cells(NamedTuple):
    first_column: str
    first_row: int
    last_column: str
    last_row: int

    @classmethod
    def parse(cls, address: str | None) -> "Cells | None":
        parts = RANGE.fullmatch(address or "")
        return cls(parts[1], int(parts[2]), parts[3] or parts[1], int(parts[4] or parts[2])) if parts else None

    def has_column(self, letters: str) -> bool:
        return self.first_column.rjust(3) <= letters.rjust(3) <= self.last_column.rjust(3)

    def has(self, letters: str, row: int) -> bool:
        return self.first_row <= row <= self.last_row and self.has_column(letters)


def rows_of(file: "Opened", sheet: str | None, first: int, last: int) -> Excerpt | None:
    """With the titles, the header and the footers that fall between these rows."""
    if not (table := next((it for it in file.tables if sheet in (None, it.name)), None)):
        return None
    header = [(table.header_row, [it.header for it in table.columns])] if table.header_row else []
    margins = [(n, table.cells_of(cells)) for n, cells in table.footers]
    margins += [(n, [" ".join(filter(None, cells))] + [""] * (len(table.columns) - 1)) for n, cells in table.titles]
    rows = table.rows_between(first, last, last - first + 1) + [it for it in header + margins if first <= it[0] <= last]
    end = max([table.last_row, *(n for n, _ in table.footers)])
    return Excerpt(table.name, [(it.letters, it.name) for it in table.columns], sorted(rows), end)


def cited_cells(grids: Sequence[Grid], citations: Sequence[Citation]) -> list[Excerpt]:
    """For each table that is cited, its first cited rows: their label, and the cited columns."""
    excerpts = []
    for grid in grids:
        addresses = (it.cell for it in citations if (it.file_id, it.sheet) == (grid.file_id, grid.name))
        if not (ranges := [cells for it in addresses if (cells := Cells.parse(it))]):
            continue
        letters = [column_letters(position) for position in grid.column_positions]
        columns = [at for at, it in enumerate(letters) if at == 0 or any(cells.has_column(it) for cells in ranges)]
        numbers = grid.row_numbers
        spans = [range(bisect_left(numbers, it.first_row), bisect_right(numbers, it.last_row)) for it in ranges]
        rows = list(dict.fromkeys(row for span in sorted(spans, key=len) for row in span[:CITED_ROWS]))
        shown = [(numbers[row], [grid.rows[row][at] for at in columns]) for row in sorted(rows[:CITED_ROWS])]
        names = [(letters[at], grid.columns[at]) for at in columns]
        excerpts.append(Excerpt(grid.name, names, shown, len(set().union(*spans))))
    return excerpts
