"""Rows of text, from any format, into a stored table."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from compare.engine.errors import CompareError
from compare.engine.grid import Grid
from compare.engine.tables.readers import layout
from compare.engine.tables.store import Store
from compare.engine.tables.table import Column, NumberedRow, Table
from studio.formats.columns import column_letters
from studio.phrases import counted

MAX_COLUMNS = 2000


def numbered(rows: Iterable[Sequence[str]]) -> Iterator[NumberedRow]:
    """The rows that are not blank, trimmed, and up to their last filled cell."""
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row]
        if "\0" in "".join(cells):  # it parts the cells of a row in the diff
            cells = [cell.replace("\0", "\N{SYMBOL FOR NULL}") for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise CompareError(f"Row {number:,} has more than the limit of {MAX_COLUMNS:,} columns.")
        if cells:
            yield number, cells


def load_sheet(store: Store, file_id: str, name: str, rows: Iterable[Sequence[str]]) -> Table | None:
    """None for a sheet with nothing in it."""
    remaining = numbered(rows)
    if not (head := list(islice(remaining, layout.HEAD_ROWS))):
        return None
    start, has_header = layout.find_header(head)
    body = head[start + has_header :]
    table = _load(store, file_id, name, head[start] if has_header else None, chain(body, remaining))
    table.titles = head[:start]
    return table


def load_grid(store: Store, grid: Grid) -> Table | None:
    rows = numbered([grid.columns, *grid.rows])
    if not any(grid.columns) or not (header := next(rows, None)):
        return None
    table = _load(store, grid.file_id, grid.name, header, rows)
    table.within, table.captions = grid.within, grid.titles
    return table


def named_columns(header: Sequence[str], positions: Iterable[int]) -> list[Column]:
    columns, taken = [], Counter[str]()
    for position in positions:
        written = " ".join(header[position].split()) if position < len(header) else ""
        name = base = written or f"Column {column_letters(position)}"
        while taken[name] or (name != base and name in header):
            taken[base] += 1
            name = f"{base} ({taken[base]})"
        taken[name] += 1
        columns.append(Column(written, name, position))
    return columns


class _Body:
    """Passes a table's data rows on, and keeps what it learns from them."""

    def __init__(self, header: NumberedRow | None) -> None:
        self.header_row, self.header = header or (0, [])
        self.footers: list[NumberedRow] = []
        self.subtotals: list[int] = []
        self.repeated_headers: list[int] = []
        self.long_rows: list[int] = []

    def data(self, rows: Iterable[NumberedRow]) -> Iterator[list[object]]:
        held: deque[NumberedRow] = deque()
        above = (self.header_row, self.header)
        for row in rows:
            if row[1] == self.header and len(set(self.header)) > 1:
                self.repeated_headers.append(row[0])
                continue
            held.append(row)
            if len(held) > layout.MAX_FOOTER_ROWS:
                yield self._passed(above := held.popleft())
        tail = [above, *held]
        columns = sum(map(bool, self.header)) or len(tail[1][1])
        end = len(tail) - layout.count_footers(tail, columns)
        end = max(end, 2) if above[0] == self.header_row else end  # a lone row is data, whatever it says
        self.footers = tail[end:]
        yield from map(self._passed, tail[1:end])

    def _passed(self, row: NumberedRow) -> list[object]:
        number, cells = row
        if len(cells) > 1 and layout.is_subtotal(cells):
            self.subtotals.append(number)
        if 0 < len(self.header) < len(cells):
            self.long_rows.append(number)
        return [number, *cells]


def _load(store: Store, file_id: str, name: str, header: NumberedRow | None, rows: Iterator[NumberedRow]) -> Table:
    first_rows = list(islice(rows, 3))
    units = first_rows[: layout.count_unit_rows(first_rows) if header else 0]
    body = _Body(header)
    relation, width = store.table_of(
        body.data(chain(first_rows[len(units) :], rows)), numbered=True, width=len(body.header)
    )
    counts = ", ".join(f"count(c{position})" for position in range(width))
    count, first, last, *filled = store.one(f"SELECT count(*), min(n), max(n), {counts} FROM {relation}")
    used = [it for it in range(width) if filled[it] or any(body.header[it : it + 1])]
    table = Table(store, relation, file_id, name, named_columns(body.header, used), count, body.header_row or None)
    table.first_row, table.last_row = first or body.header_row, last or body.header_row
    table.footers, table.subtotal_rows = body.footers, body.subtotals
    for number, cells in units:
        for column, unit in zip(table.columns, table.cells_of(cells), strict=True):
            column.unit = f"{column.unit} {unit.strip('()[]-–')}".strip()
        table.oddities.append(f"Row {number} is part of the header, and is not counted as a row.")
    if not header:
        table.oddities.append("The first row looks like data, so the columns are named by their letters.")
    for numbers, what in (
        (body.long_rows, "with more cells than the header has names"),
        (body.repeated_headers, "repeating the header, left out"),
    ):
        if numbers:
            table.oddities.append(f"{counted(len(numbers), 'row')} {what}; the first is row {numbers[0]:,}.")
    return table
