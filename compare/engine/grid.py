"""A table as text, held in memory: what claims are checked against, and how a document hands over its tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from compare.engine.evidence import Citation
from studio.formats.columns import column_letters


@dataclass(frozen=True)
class Grid:
    """Rows and columns are addressed from 0, without the header. Every row has a cell for every column."""

    file_id: str
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]  # as written, trimmed; total rows included; "" is an empty cell
    titles: Sequence[str] = ()  # the lines above the header, or a caption
    notes: Sequence[str] = ()  # the lines below the last row
    complete: bool = True  # False when rows are missing, so that no total, count or extreme can be settled
    unreadable: frozenset[tuple[int, int]] = frozenset()  # error cells and uncached formulas, as (row, column)
    decimal_commas: frozenset[int] = frozenset()  # the columns that write 1.234,5
    day_first: Mapping[int, bool] = field(default_factory=dict)  # for each column whose 03/04/2026 is settled
    row_numbers: Sequence[int] = ()  # each row's number in its sheet; by default the header is row 1
    column_positions: Sequence[int] = ()  # each column's position in its sheet, from 0; by default they start at A
    within: Citation | None = None  # where the table stands, if it is part of a document

    @classmethod
    def found_in_document(
        cls, within: Citation, name: str, rows: Sequence[Sequence[str]], titles: Sequence[str] = ()
    ) -> "Grid":
        """The first of `rows` is the header. `name` must differ from the names of the document's other tables."""
        width = max(map(len, rows))
        header, *body = ([cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows)
        return cls(within.file_id, name, header, body, titles, within=within)

    def cite(self, row: int, column: int) -> Citation:
        return self._cite(self._address(row, column), self.rows[row][column])

    def cite_range(self, first_row: int, last_row: int, column: int) -> Citation:
        if first_row == last_row:
            return self.cite(first_row, column)
        return self._cite(f"{self._address(first_row, column)}:{self._address(last_row, column)}", None)

    def _address(self, row: int, column: int) -> str:
        letters = column_letters(self.column_positions[column] if self.column_positions else column)
        return f"{letters}{self.row_numbers[row] if self.row_numbers else row + 2}"

    def _cite(self, cell: str, quote: str | None) -> Citation:
        return cite_cell(self.file_id, self.name, cell, quote, self.within)


def cite_cell(file_id: str, table: str, cell: str, quote: str | None, within: Citation | None) -> Citation:
    if within:
        return replace(within, place=f"{within.place}, {table}, {cell}", sheet=table, cell=cell, quote=quote)
    return Citation(file_id, f"{table}!{cell}", sheet=table, cell=cell, quote=quote)
