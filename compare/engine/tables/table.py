"""A table that has been read into the store."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any, BinaryIO, Literal, NamedTuple

from compare.engine.evidence import Citation
from compare.engine.grid import Grid, cite_cell
from compare.engine.tables.model.table import TableModel
from compare.engine.tables.store import Store
from compare.engine.tables.values.cells import ERROR, Spelling
from studio.formats.columns import column_letters

MAX_GRID_ROWS = 200_000
MODELLED_ROWS = 2000

NumberedRow = tuple[int, list[str]]  # a row's number in its sheet, from 1, and its trimmed cells


def folded(name: str) -> str:
    """Case, spaces, hyphens and underscores do not make another name."""
    return re.sub(r"[\s_]+|(?<=[^\W\d])-", "", unicodedata.normalize("NFC", name)).casefold()


@dataclass(eq=False)
class Column:
    header: str  # as written
    name: str  # unique in its table: a second "note" is "note (2)"
    position: int  # in its sheet, from 0
    unit: str = ""  # from a row of units below the header
    kind: Literal["number", "date", "text", "empty"] = "empty"
    spelling: Spelling = field(default_factory=Spelling)
    ambiguous: str | None = None  # a value that can be read in two ways, while nothing settles which
    sample: list[str] = field(default_factory=list)  # its first values
    shows_months: bool = False  # its dates are formatted as months, or are each the first of one
    filled: int = 0
    errors: int = 0  # error cells and uncached formulas
    strays: int = 0  # values that are not of the column's kind
    first_stray: str = ""
    total: Decimal | None = None  # of a column that measures something
    lowest: str | None = None
    highest: str | None = None
    frequent: list[tuple[str, int]] = field(default_factory=list)  # every value, if there are few

    @property
    def sql(self) -> str:
        return f"c{self.position}"

    @property
    def letters(self) -> str:
        return column_letters(self.position)

    @property
    def words(self) -> list[str]:
        return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.header).casefold())

    def is_called(self, name: str) -> bool:
        return folded(name) == folded(self.name)


def packed(columns: Iterable[Column]) -> str:
    """SQL for a row's cells as one string, which joins and groups in half the memory. No cell holds a NUL."""
    return f"concat({', chr(0), '.join(column.sql for column in columns)})"


class TextFile(NamedTuple):
    """Where a table was read from, if it has one line to a row."""

    stream: BinaryIO
    delimiter: str
    rows: str  # the stored rows, whose rowid counts from the first


class Delta(NamedTuple):
    """A large table as another with a few rows removed and a few added. Only those are stored and looked at."""

    base: "Table"
    removed: str
    added: str


@dataclass(eq=False)
class Table:
    store: Store
    relation: str  # has the row's number as n, and each column under its `sql`
    file_id: str
    name: str
    columns: list[Column]
    row_count: int
    header_row: int | None
    titles: list[NumberedRow] = field(default_factory=list)
    footers: list[NumberedRow] = field(default_factory=list)  # the total row and notes below the last row
    subtotal_rows: list[int] = field(default_factory=list)
    oddities: list[str] = field(default_factory=list)
    semicolons: bool = False  # as written where the comma is the decimal mark
    binary: bool = False
    within: Citation | None = None
    captions: Sequence[str] = ()  # of a table in a document
    first_row: int = 0
    last_row: int = 0
    sample: list[tuple[str | None, ...]] = field(default_factory=list)  # its first rows
    distinct_counts: dict[tuple[int, ...], int] = field(default_factory=dict)  # by the columns' positions
    file: TextFile | None = None
    delta: Delta | None = None
    counts: dict[tuple[str, str], Counter[Any]] = field(default_factory=dict)  # what `count_by` has found
    tallies: dict[tuple[int, Spelling], Any] = field(default_factory=dict)  # by the column's position

    @property
    def is_sampled_whole(self) -> bool:
        return self.row_count == len(self.sample)

    @property
    def summable(self) -> str:
        """The rows that count towards a total."""
        if not self.subtotal_rows:
            return self.relation
        return f"(FROM {self.relation} WHERE n NOT IN ({', '.join(map(str, self.subtotal_rows))}))"

    @property
    def notes(self) -> list[str]:
        return ["".join(cells) for _, cells in self.footers if sum(map(bool, cells)) == 1]

    def count_by(self, value: str, where: str) -> Counter[Any]:
        """How many of the rows that meet a condition have each value. Both are SQL."""

        def counted(relation: str) -> Counter[Any]:
            return Counter(dict(self.store.all(f"SELECT {value}, count(*) FROM {relation} WHERE {where} GROUP BY ALL")))

        if (value, where) not in self.counts:
            if delta := self.delta:
                found = delta.base.count_by(value, where) - counted(delta.removed) + counted(delta.added)
            else:
                found = counted(self.relation)
            self.counts[value, where] = found
        return self.counts[value, where]

    def count(self, where: str) -> int:
        return self.count_by("true", where).total()

    def distinct(self, columns: list[Column]) -> int:
        """How many different combinations of text these columns hold."""
        positions = tuple(column.position for column in columns)
        if positions not in self.distinct_counts and self.is_sampled_whole:
            indexes = [self.columns.index(column) for column in columns]
            self.distinct_counts[positions] = len({tuple(row[it] for it in indexes) for row in self.sample})
        elif positions not in self.distinct_counts:
            names = ", ".join(column.sql for column in columns)
            if self._stays_unique(self.delta, columns) if self.delta else self._ascends(columns[0]):
                self.distinct_counts[positions] = self.row_count
                return self.row_count
            # Hashes take less memory, and prove the answer unless two are the same.
            for values in (f"hash({names})", names):
                [count] = self.store.one(f"SELECT count(*) FROM (SELECT DISTINCT {values} FROM {self.relation})")
                if count == self.row_count:
                    break
            self.distinct_counts[positions] = count
        return self.distinct_counts[positions]

    def _ascends(self, column: Column) -> bool:
        """Ids often do, which proves that they differ at a third of the cost of counting them."""
        order = [(len(it), it) for it in column.sample]
        if not self.file or column.filled < self.row_count or order != sorted(order):
            return False
        pairs = f"SELECT {column.sql} AS own, lag({column.sql}) OVER () AS last FROM {self.relation}"
        falls = "strlen(own) < strlen(last) OR (strlen(own) = strlen(last) AND own <= last)"
        return not self.store.all(f"FROM ({pairs}) WHERE {falls} LIMIT 1")

    def _stays_unique(self, delta: Delta, columns: list[Column]) -> bool:
        if delta.base.distinct([delta.base.columns[it.position] for it in columns]) < delta.base.row_count:
            return False
        names = ", ".join(column.sql for column in columns)
        new = f"(SELECT {names} FROM {delta.added} EXCEPT ALL SELECT {names} FROM {delta.removed})"
        same = " AND ".join(f"a.{it.sql} IS NOT DISTINCT FROM b.{it.sql}" for it in columns)
        return not self.store.all(
            f"SELECT 1 FROM {delta.added} GROUP BY {names} HAVING count(*) > 1 "
            f"UNION ALL SELECT 1 FROM {delta.base.relation} a SEMI JOIN {new} b ON {same} LIMIT 1"
        )

    def cite(self, column: Column, row: int, quote: str | None = None) -> Citation:
        return cite_cell(self.file_id, self.name, f"{column.letters}{row}", quote, self.within)

    def cite_header(self, column: Column) -> Citation:
        return self.cite(column, self.header_row or self.first_row, column.header or None)

    def cite_column(self, column: Column) -> Citation:
        cells = f"{column.letters}{self.first_row}:{column.letters}{self.last_row}"
        return cite_cell(self.file_id, self.name, cells, None, self.within)

    def cite_whole(self) -> Citation:
        first, last = self.columns[0], self.columns[-1]
        cells = f"{first.letters}{self.header_row or self.first_row}:{last.letters}{self.last_row}"
        return cite_cell(self.file_id, self.name, cells, None, self.within)

    def rows_between(self, first: int, last: int, limit: int) -> list[NumberedRow]:
        names = ", ".join(column.sql for column in self.columns)
        query = f"SELECT n, {names} FROM {self.relation} WHERE n BETWEEN {first:d} AND {last:d} ORDER BY n"
        return [(n, [(it or "").strip() for it in cells]) for n, *cells in self.store.all(f"{query} LIMIT {limit:d}")]

    def cells_of(self, row: list[str]) -> list[str]:
        """A title's or a footer's cells, under this table's columns."""
        return [row[column.position] if column.position < len(row) else "" for column in self.columns]

    def stated_total(self, column: Column) -> tuple[int, str] | None:
        """The row and the text of the last figure that stands below this column."""
        return next(reversed(self.stated_totals(column)), None)

    def stated_totals(self, column: Column) -> list[tuple[int, str]]:
        below = [(n, cells) for n, cells in self.footers if any(cells[: column.position]) and cells[column.position :]]
        return [(n, cells[column.position]) for n, cells in below if cells[column.position]]

    @cached_property
    def model(self) -> TableModel:
        """Of all of a document's table, and of the first rows of any other."""
        return TableModel(self.grid(MAX_GRID_ROWS if self.within else MODELLED_ROWS))

    def grid(self, limit: int = MAX_GRID_ROWS) -> Grid:
        complete = self.row_count <= limit
        rows = self.rows_between(self.first_row, self.last_row, limit)
        totals = [(n, self.cells_of(cells)) for n, cells in self.footers if sum(map(bool, cells)) > 1]
        rows += totals if complete else []
        columns = list(enumerate(self.columns))
        return Grid(
            self.file_id,
            self.name,
            [(it.header or it.name) + (f" ({it.unit})" if it.unit else "") for it in self.columns],
            [cells for _, cells in rows],
            titles=[*self.captions, *(" ".join(filter(None, cells)) for _, cells in self.titles)],
            notes=self.notes,
            complete=complete,
            unreadable=frozenset(
                (row, index)
                for index, column in columns
                if column.errors
                for row, (_, cells) in enumerate(rows)
                if ERROR.fullmatch(cells[index])
            ),
            decimal_commas=frozenset(index for index, column in columns if column.spelling.decimal_comma),
            day_first={index: it.spelling.day_first for index, it in columns if it.kind == "date" and not it.ambiguous},
            row_numbers=[n for n, _ in rows],
            column_positions=[column.position for column in self.columns],
            within=self.within,
        )
