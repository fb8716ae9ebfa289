"""The model of a whole table."""

import re
from functools import cached_property

from compare.engine.grid import Grid
from compare.engine.tables.model.columns import SAMPLE, model_column
from compare.engine.tables.model.derivations import find_derivations
from compare.engine.tables.model.figures import PERCENT, Figure, read_figure
from compare.engine.tables.model.labels import Label, label_of, title_of
from compare.engine.tables.model.periods import Period, period_of
from compare.engine.tables.model.totals import MEMO, TOTAL, Total, find_totals
from compare.engine.tables.model.words import stem_set

# A negative one of these is a loss. Any other line that is always negative is a cost, held with a minus sign.
BALANCES = stem_set("profit loss surplus deficit net margin ebitda ebit result flow variance change growth balance")
LINES = stem_set("revenue turnover profit margin ebitda headcount rate surplus assets")
COSTS = stem_set("cost expense expenditure spend payment overhead")
LINE_HEADERS = stem_set("metric measure kpi indicator")
ROWS_OF_PROOF = 40


class TableModel:
    """Rows and columns are addressed as in the grid."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        has_corner = grid.columns and grid.rows and not read_figure(grid.rows[0][0])
        self.title = title_of(grid.titles, grid.notes, grid.columns[0] if has_corner else "")
        head = grid.rows[:SAMPLE]
        self.columns = [
            model_column(at, header, [row[at] for row in head], self.title, at in grid.decimal_commas)
            for at, header in enumerate(grid.columns)
        ]
        self.measures = [it for it in self.columns if it.kind == "measure"]
        self._figures: dict[int, list[Figure | None]] = {}
        rows = [[it.figure(row[it.position]) for it in self.columns] for row in head[:ROWS_OF_PROOF]]
        for position, derivation in find_derivations(self.measures, rows).items():
            self.columns[position].derived = derivation
            self.columns[position].summable &= derivation.operation not in ("ratio", "growth")

    def figures(self, column: int) -> list[Figure | None]:
        """A column's cells, at full scale. A line such as “Revenue (£k)” or “Margin %” has a unit of its own."""
        if column not in self._figures:
            model, cells = self.columns[column], [row[column] for row in self.grid.rows]
            read = {cell: model.figure(cell) for cell in set(cells)}
            found = self._figures[column] = [read[cell] for cell in cells]
            for row, label in self._lines_with_units.items() if model.unit != PERCENT else ():
                scale = label.scale if label.scale != 1 or label.unit == PERCENT or not model.unit else model.scale
                found[row] = read_figure(cells[row], label.unit or model.unit, scale, model.decimal_comma)
        return self._figures[column]

    @cached_property
    def labels(self) -> list[str]:
        """What each row is called: its first cell that is no figure, or a later one that calls it a total."""
        named = [it.position for it in self.columns if it.kind != "measure" or not it.position][:3]
        rows = ([row[at] for at in named if row[at]] for row in self.grid.rows)
        return [next(filter(TOTAL.fullmatch, cells), cells[0] if cells else "") for cells in rows]

    @cached_property
    def is_keyed(self) -> bool:
        """Whether each row has a label of its own."""
        return len({self.labels[it] for it in self.body}) == len(self.body)

    @cached_property
    def headings(self) -> frozenset[int]:
        """The rows that only name the section below them."""
        rows = enumerate(self.grid.rows) if self.measures else ()
        return frozenset(at for at, row in rows if row[0] and not any(row[1:]) and len(row) > 1)

    @cached_property
    def memos(self) -> frozenset[int]:
        """Averages and “of which” lines, which are no part of a total."""
        return frozenset(at for at, label in enumerate(self.labels) if MEMO.fullmatch(label))

    @cached_property
    def totals(self) -> dict[int, Total]:
        """Totals and subtotals, by row."""
        columns = [self.figures(it.position) for it in self.measures if it.summable]
        rows = [[figures[at] for figures in columns] for at in range(len(self.grid.rows))]
        rates = {at for at, label in self._lines_with_units.items() if label.unit == PERCENT}
        rates |= {at for at, row in enumerate(rows) if any(row) and all(it.unit == PERCENT for it in row if it)}
        return find_totals(self.labels, rows, self.headings | self.memos | rates)

    @cached_property
    def body(self) -> list[int]:
        """The rows that a sum or a count takes in."""
        apart = self.headings | self.memos | self.totals.keys()
        return [at for at in range(len(self.grid.rows)) if at not in apart]

    @cached_property
    def grand_total(self) -> int | None:
        """The row that adds up all of the body."""
        whole = (at for at, total in self.totals.items() if not total.less and len(self.leaves(at)) == len(self.body))
        return next(whole, None)

    def adds_up(self, row: int, column: int) -> bool:
        """Whether a total is the sum of its parts in this column, or lies among them as an average does."""
        figures = self.figures(column)
        own, parts = figures[row], [it.value for at in self.totals[row].parts if (it := figures[at])]
        if not own or not parts or not self.columns[column].summable:
            return True
        return abs(sum(parts) - own.value) <= own.step * len(parts) ** 0.5 / 2 or min(parts) < own.value < max(parts)

    def leaves(self, row: int) -> list[int]:
        """The body's rows that a total rests on."""
        total = self.totals.get(row)
        return [leaf for part in total.parts + total.less for leaf in self.leaves(part)] if total else [row]

    @cached_property
    def is_statement(self) -> bool:
        """Whether each row is a measure of its own, such as revenue or headcount, so that the rows make no sum."""
        if any(it.kind == "text" and it.label.says(LINE_HEADERS) for it in self.columns):
            return True
        if any(total.less for total in self.totals.values()) or self._lines_with_units:
            return True
        first = self.figures(self.measures[0].position) if self.measures else []
        for total in self.totals.values():  # income, less costs that are held as negatives
            if len({figure.value < 0 for it in total.parts if it in self.totals and (figure := first[it])}) > 1:
                return True
        is_plain_total = self.grand_total is not None and TOTAL.fullmatch(self.labels[self.grand_total])
        lines = [label_of(label).words[-1:] for label in self.labels[:SAMPLE]]
        return not is_plain_total and any(LINES.intersection(it) for it in lines)

    def is_held_negative(self, row: int, column: int) -> bool:
        """Whether this is a cost or the like that the table writes with a minus sign, and a reader says without."""
        model = self.columns[column]
        if model.derived and model.derived.operation != "sum":
            return False
        if model.label.says(BALANCES) or label_of(self.labels[row]).says(BALANCES):
            return False
        across = [self.figures(it.position)[row] for it in self.measures if it.summable and not it.derived]
        down = self.figures(column)[:SAMPLE]
        return any(
            any(it.value < 0 for it in line if it) and all(it.value <= 0 for it in line if it)
            for line in (across, down)
        )

    def is_negative_cost(self, row: int, column: int) -> bool:
        """Whether it is held negative, and either the labels or a statement's form show that it is a cost."""
        if not self.is_held_negative(row, column):
            return False
        above = [self.labels[at] for at, total in self.totals.items() if row in total.parts]
        above += [self.labels[at] for at in sorted(self.headings) if at < row][-1:]
        labels = [self.title, self.columns[column].label, *map(label_of, [self.labels[row], *above])]
        return self.is_statement or any(it.says(COSTS) for it in labels)

    @cached_property
    def row_periods(self) -> list[Period | None] | None:
        """The period that each row reports on, from one column, or from a year's and a quarter's together."""
        columns = []
        for column in [it.position for it in self.columns if it.kind == "period"][:2]:
            cells = [row[column] for row in self.grid.rows]
            read = {cell: period_of(cell, self.grid.day_first.get(column)) for cell in set(cells)}
            columns.append([read[cell] for cell in cells])
        if len(columns) == 2:
            for years, parts in (columns, columns[::-1]):
                if all(it.months == 12 for it in years if it) and all(it.months < 12 for it in parts if it):
                    return [part and part.within_year(year) for year, part in zip(years, parts, strict=True)]
        return columns[0] if columns else None

    @cached_property
    def _lines_with_units(self) -> dict[int, Label]:
        found = ((at, label_of(it)) for at, it in enumerate(self.labels[:SAMPLE]) if re.search(r"[)%]$|^%", it))
        return {at: label for at, label in found if label.unit or label.scale != 1}
