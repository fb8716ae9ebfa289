"""A report's table against its data. It may show only some rows and columns, rounded, and with totals of its own."""

import math
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from compare.engine.evidence import Conclusion, Doubt
from compare.engine.options import Options, Tolerance
from compare.engine.phrases import quoted
from compare.engine.tables.columns import Pair, find_column, paired
from compare.engine.tables.diff import Outcome, diff_matched
from compare.engine.tables.keyed import KeyedTables
from compare.engine.tables.matching import match_tables
from compare.engine.tables.model.columns import ColumnModel
from compare.engine.tables.model.figures import PERCENT, Figure
from compare.engine.tables.rounding import Rounding
from compare.engine.tables.table import Column, Table, folded
from studio.phrases import counted

T = TypeVar("T")


def meaning_of(column: ColumnModel) -> object:
    """The same for “Budget (£m)” and “Budget, £000”."""
    label = column.label
    if column.kind != "measure" or not (label.words or label.periods):
        return folded(column.header)
    return (*sorted(label.words + label.asides), label.periods, column.unit == PERCENT)


def figures_in(table: Table) -> int:
    model = table.model
    return sum(bool(figure) for it in model.measures for figure in model.figures(it.position))


def diff_extract(source: Table, target: Table, options: Options) -> Outcome:
    return _Extract(source, target, options).outcome()


class _Extract:
    def __init__(self, source: Table, target: Table, options: Options) -> None:
        self.source, self.target, self.is_source = source, target, bool(source.within)
        self.shown, self.data = self._sides(source, target)
        self.models = {
            column: model for it in (source, target) for column, model in zip(it.columns, it.model.columns, strict=True)
        }
        self.tolerance = Tolerance.parse(options.tolerance)
        self.options = replace(options, mapping=self._namesakes(options) | options.mapping)
        self.match = match_tables(source, target, self.options)
        self.rows: dict[int, dict[Column, str]] = {}  # for each of the report's rows, the data's with that key
        self.roundings: dict[Column, tuple[Column, Rounding]] = {}  # by the report's column, with the data's
        self.doubts: list[str] = []
        self.warnings: list[str] = []

    def outcome(self) -> Outcome:
        match, keyed = self.match, self.match.keyed
        unpaired, spare = self._sides(match.removed, match.added)
        match.removed, match.added = [], []
        if keyed:
            self._line_up(keyed)
            self._pair_by_values(unpaired, spare)
            match.pairs = [it if it in keyed.key else self._rounded(it) for it in match.pairs]
        outcome = diff_matched(self.source, self.target, match, self.options, is_extract=True)
        diff, rows = outcome.diff, outcome.diff.rows
        compared = {self._sides(it.source, it.target)[0] for it in diff.compared}
        self.roundings = {column: it for column, it in self.roundings.items() if column.name in compared}
        derived = [it for it in unpaired if self._follows_from_checked(it)]
        if not rows:
            self.doubts.append("Its rows could not be matched with the data's. Name a key (--key).")
        elif left := [it.name for it in unpaired if it not in derived and self._is_wanted_measure(it)]:
            self.doubts.append(f"No column of the data was found for {quoted(left)}. Name it with --map.")
        totals = list(self._check_totals()) if rows else []
        wrong = [it for it in totals if it]
        lacking = self._sides(rows.removed, rows.added)[0] if rows else 0
        is_same_table = rows and (len(diff.compared) > len(rows.key) or not unpaired)  # and not only of the same things
        diff.differs = bool(wrong or (rows and is_same_table and (rows.changed or lacking)))
        outcome.conclusions += wrong
        if rows and (more := self.data.row_count - rows.overlap) > 0:
            text = f"The report shows an extract: the data has {counted(more, 'more row')}."
            outcome.conclusions.append(Conclusion("aggregate", text, [self.data.cite_whole()]))
        outcome.doubts += map(Doubt, self.doubts)
        outcome.warnings += dict.fromkeys(self.warnings)
        in_key = [self._sides(it.source, it.target)[0] for it in keyed.key] if keyed else []
        outcome.figures = len(totals) + sum(map(self._figures_in_matched_rows, [*self.roundings, *derived, *in_key]))
        return outcome

    def _sides(self, one: T, other: T) -> tuple[T, T]:
        """Turns (source, target) into (report, data), and back."""
        return (one, other) if self.is_source else (other, one)

    def _namesakes(self, options: Options) -> dict[str, str]:
        """Columns whose names differ only in their unit, or that the glossary links, as a mapping."""
        terms = {folded(term): name for term, name in options.glossary.items()}
        mapping = {}
        for column in self.shown.columns:
            meaning = meaning_of(self.models[column])
            alike = [it for it in self.data.columns if meaning_of(self.models[it]) == meaning]
            named = find_column(self.data.columns, terms.get(folded(column.name), ""))
            if not find_column(self.data.columns, column.name) and (partner := named or (len(alike) == 1 and alike[0])):
                old, new = self._sides(column.name, partner.name)
                if new not in options.mapping.values():
                    mapping[old] = new
        return mapping

    def _line_up(self, keyed: KeyedTables) -> None:
        """Leaves out the data's other rows, and the report's totals and headings that the data has no row for."""
        store, parts, model = keyed.store, keyed.parts, self.shown.model
        shown, data = self._sides(keyed.source, keyed.target)
        apart = [0, *(model.grid.row_numbers[at] for at in {*model.totals, *model.headings, *model.memos})]
        data = store.table(f"FROM {data} SEMI JOIN {shown} USING ({parts})")
        is_known = f"({parts}) IN (SELECT ({parts}) FROM {data})"
        shown = store.table(f"FROM {shown} WHERE n NOT IN ({', '.join(map(str, apart))}) OR {is_known}")
        keyed.source, keyed.target = self._sides(shown, data)
        cells = ", ".join(f"coalesce(d.{it.sql}, '')" for it in self.data.columns)
        for number, *row in store.all(f"SELECT s.n, {cells} FROM {shown} s JOIN {data} d USING ({parts})"):
            self.rows[number] = dict(zip(self.data.columns, row, strict=True))

    def _cells(self, shown: Column, data: Column) -> list[tuple[str, str]]:
        grid, at = self.shown.model.grid, self.shown.columns.index(shown)
        numbered = zip(grid.row_numbers, grid.rows, strict=True)
        return [(row[at], self.rows[number][data]) for number, row in numbered if number in self.rows]

    def _rounding(self, shown: Column, data: Column) -> Rounding:
        rounding = Rounding(self.models[shown], self.models[data], self.tolerance)
        return rounding.fitted(self._cells(shown, data), self._costs(data))

    def _costs(self, data: Column) -> frozenset[str]:
        """The column's cells that are costs held as negatives, or the differences of such."""
        model, at, derived = self.data.model, self.data.columns.index(data), self.models[data].derived
        if not model.grid.complete or self.models[data].kind != "measure":
            return frozenset()
        columns = derived.operands if derived and derived.operation == "difference" else (at,)
        is_cost = [all(model.is_negative_cost(row, it) for it in columns) for row in range(len(model.grid.rows))]
        cells = [(row[at].strip(), it) for row, it in zip(model.grid.rows, is_cost, strict=True)]
        return frozenset(cell for cell, it in cells if it) - {cell for cell, it in cells if not it}

    def _pair_by_values(self, unpaired: list[Column], spare: list[Column]) -> None:
        for column in [it for it in unpaired if self.models[it].kind == "measure"]:
            measures = [it for it in spare if self.models[it].kind == "measure"]
            scores = {it: self._rounding(column, it).matches(self._cells(column, it)) for it in measures}
            best = max(scores, key=scores.__getitem__, default=None)
            if best and scores[best] > max(1, len(self.rows) / 2):
                unpaired.remove(column)
                spare.remove(best)
                self.match.pairs.append(paired(*self._sides(column, best), self.tolerance))

    def _rounded(self, pair: Pair) -> Pair:
        shown, data = self._sides(pair.source, pair.target)
        if "measure" not in (self.models[shown].kind, self.models[data].kind):
            return pair
        rounding = self._rounding(shown, data)
        self.roundings[shown] = data, rounding
        is_named = not pair.is_renamed or any(map(pair.source.is_called, self.options.mapping))
        if not is_named and self._is_wanted_measure(shown) and not self._is_shortened(shown, data):
            self.doubts.append(
                f"“{shown.name}” has the figures of “{data.name}”. If that is what it means, say so with --map."
            )
        if rounding.factor < 0:
            self.doubts.append(f"“{shown.name}” has the data's figures with every sign turned.")
        elif rounding.factor != 1:
            self.warnings.append(f"Only one side states the scale of “{shown.name}”. The other was taken to fit it.")
        if rounding.costs:
            self.warnings.append("The data holds costs as negatives, and the report shows them with the other sign.")
        rounded = rounding.holds if self.is_source else lambda data, shown: rounding.holds(shown, data)
        return pair._replace(equality=pair.equality._replace(figures=rounded, other_reading=None))

    def _is_shortened(self, shown: Column, data: Column) -> bool:
        """As “Upheld” is for “Complaints upheld”, where no other column could be meant."""
        words, periods = set(self.models[shown].label.words), self.models[shown].label.periods
        labels = {it: self.models[it].label for it in self.data.columns if self.models[it].kind == "measure"}
        fitting = [it for it, label in labels.items() if words <= set(label.words) or set(label.words) <= words]
        titled = self.data.model.title.periods
        is_titled_so = not titled or any(it.holds(period) or period.holds(it) for it in titled for period in periods)
        dated = (periods, ()) if is_titled_so else (periods,)
        return [it for it in fitting if not periods or labels[it].periods in dated] == [data]

    def _is_wanted_measure(self, column: Column) -> bool:
        in_focus = [it for it in self.shown.columns if any(map(it.is_called, self.options.focus))]
        is_wanted = not any(map(column.is_called, self.options.ignore)) and (not in_focus or column in in_focus)
        return is_wanted and self.models[column].kind == "measure"

    def _follows_from_checked(self, column: Column) -> bool:
        derived = self.models[column].derived
        return bool(derived and all(self.shown.columns[it] in self.roundings for it in derived.operands))

    def _figures_in_matched_rows(self, column: Column) -> int:
        model = self.shown.model
        figures = zip(model.grid.row_numbers, model.figures(self.shown.columns.index(column)), strict=True)
        return sum(bool(it) and number in self.rows for number, it in figures if self.models[column].kind == "measure")

    def _check_totals(self) -> Iterator[Conclusion | None]:
        """For each figure of a total row that can be checked, None or what is wrong with it."""
        grid = self.shown.model.grid
        for row in (it for it in self.shown.model.totals if grid.row_numbers[it] not in self.rows):
            for column, (data, rounding) in self.roundings.items():
                at = self.shown.columns.index(column)
                stated = rounding.in_report(grid.rows[row][at])
                if not stated or not (possible := list(self._possible_totals(row, column))):
                    continue
                if any(rounding.agree(stated, it) for it in possible):
                    yield None
                    continue
                decimals = max(0, round(math.log10(self.models[column].scale / (stated.step or 1))))
                right = f"{possible[0].value / self.models[column].scale:,.{decimals}f}{'%' * (stated.unit == PERCENT)}"
                text = (
                    f"The row “{self.shown.model.labels[row] or 'Total'}” gives {grid.rows[row][at]} for "
                    f"“{column.name}”, where the data gives {right}."
                )
                cited = [
                    self.shown.cite(column, grid.row_numbers[row], grid.rows[row][at]),
                    self.data.cite_column(data),
                ]
                yield Conclusion("aggregate", text, cited)

    def _possible_totals(self, row: int, column: Column) -> Iterator[Figure]:
        """A total may be that of the rows shown, before or after they were rounded, or that of all the data."""
        model, at = self.shown.model, self.shown.columns.index(column)
        data, rounding = self.roundings[column]
        is_summable = self.models[column].summable and self.models[data].summable

        def value(part: int, from_data: bool) -> float:
            if total := model.totals.get(part):
                return math.fsum(
                    sign * value(it, from_data) for sign, ats in ((1, total.parts), (-1, total.less)) for it in ats
                )
            theirs = self.rows.get(model.grid.row_numbers[part]) if from_data else None
            figure = rounding.in_data(theirs[data]) if theirs else rounding.in_report(model.grid.rows[part][at])
            return figure.value if figure else 0

        if is_summable:
            yield from (Figure(value(row, from_data), 0) for from_data in (True, False))
        if len(model.leaves(row)) == len(model.body):
            if is_summable and data.total is not None:
                whole = float(data.total) * self.models[data].scale * rounding.factor
                yield Figure(abs(whole) if rounding.costs else whole, 0)
            if (stated := self.data.stated_total(data)) and (figure := rounding.in_data(stated[1])):
                yield figure
