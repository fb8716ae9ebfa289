"""The closed language in which every claim is put to a table, and its one evaluator."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from compare.engine.claims.precision import bears_out
from compare.engine.claims.quantities import POINTS, TIMES, Quantity
from compare.engine.evidence import Citation
from compare.engine.tables.model.figures import EPSILON, PERCENT
from compare.engine.tables.model.table import TableModel
from studio.phrases import counted

MAX_TERMS_SHOWN = 8
MAX_CITED = 20
MAX_ROWS_NAMED = 3
PAIRS = {
    "difference": "{} less {}",
    "growth": "{} as a percentage change on {}",
    "share": "{} as a share of {}",
    "ratio": "{} divided by {}",
}
SYMBOLS = {"GBP": "£", "EUR": "€", "USD": "$", "$": "$", "JPY": "¥", "INR": "₹"}

Operation = Literal["sum", "mean", "rows", "difference", "growth", "share", "ratio", "rank", "count"]


@dataclass(frozen=True)
class Query:
    """The first three operations read cells, and one cell is its own sum. The others work on `operands`."""

    operation: Operation
    rows: tuple[int, ...] = ()
    columns: tuple[int, ...] = ()
    operands: tuple["Query", ...] = ()  # a figure and its base; or, to rank and count, one for each row or period
    sign: int = 1  # −1 ranks from the lowest, or counts the falls
    test: Quantity | None = None  # what an operand must bear out to be counted
    names: tuple[str, ...] = ()  # the cells that the rows were chosen by

    def leaves(self) -> Iterator["Query"]:
        if not self.operands:
            yield self
        for operand in self.operands:
            yield from operand.leaves()


class Value(NamedTuple):
    number: float
    unit: str | None = None
    slack: float = 0  # how far the table's own rounding may have moved it
    arithmetic: str | None = None


class NoValue(Exception):
    """The message says why the table does not answer."""


def evaluate(query: Query, table: TableModel) -> Value:
    if query.operation == "rows":
        return Value(len(query.rows))
    if not query.operands:
        return _cells(query, table)
    values = [evaluate(it, table) for it in query.operands]
    if query.operation == "rank":
        ordered = sorted((it.number for it in values), key=lambda it: -query.sign * it)
        shown = ", ".join(written(it, values[0].unit) for it in ordered[:MAX_TERMS_SHOWN])
        return Value(1 + ordered.index(values[0].number), arithmetic=f"In order: {shown}")
    if query.test:
        results = [bears_out(query.test, query.sign * it.number) for it in values]
        if None in results:
            raise NoValue("One of the figures is too close to call.")
        shown = ", ".join(written(it.number, it.unit) for it, holds in zip(values, results, strict=True) if holds)
        return Value(results.count(True), arithmetic=f"{results.count(True)} of {len(values)}: {shown[:120] or 'none'}")
    return _pair(query.operation, *values)


def _cells(query: Query, table: TableModel) -> Value:
    figures = []
    for column in query.columns:
        for row in query.rows:
            if not (figure := table.figures(column)[row]) or (row, column) in table.grid.unreadable:
                raise NoValue(f"{table.grid.cite(row, column).place} holds no number.")
            figures.append(figure)
    units = {it.unit for it in figures if it.unit}
    if len(units) > 1 or (PERCENT in units and any(not it.unit for it in figures)):
        raise NoValue("The cells are in different units.")
    unit = next(iter(units), None)
    places = ((row, column) for column in query.columns for row in query.rows)
    is_cost = all(it.value <= 0 for it in figures) and all(table.is_held_negative(*it) for it in places)
    numbers = [abs(it.value) if is_cost else it.value for it in figures]
    divisor = len(numbers) if query.operation == "mean" else 1
    number = math.fsum(numbers) / divisor
    slack = math.hypot(*(it.step / 2 for it in figures if it.step != 1)) / divisor
    if len(numbers) == 1:
        return Value(number, unit, slack)
    terms = " + ".join(map(written, numbers)) if len(numbers) <= MAX_TERMS_SHOWN else f"Sum of {len(numbers):,} cells"
    terms = f"({terms}) ÷ {divisor:,}" if divisor > 1 else terms
    return Value(number, unit, slack, f"{terms} = {written(number)}")


def _pair(operation: Operation, one: Value, base: Value) -> Value:
    if one.unit != base.unit and (operation == "share" or (one.unit and base.unit)):
        raise NoValue("The cells are in different units.")
    first, second = written(one.number), written(base.number)
    gap, slack = one.number - base.number, one.slack + base.slack
    gap = gap if abs(gap) > EPSILON * abs(base.number) else 0
    if operation == "difference":
        return Value(gap, POINTS if one.unit == PERCENT else one.unit, slack, f"{first} − {second} = {written(gap)}")
    if base.number <= 0:
        raise NoValue("A share or a rate of change needs a base above zero.")
    factor, unit = (1, one.unit if one.unit != base.unit else TIMES) if operation == "ratio" else (100, PERCENT)
    number = factor * (gap if operation == "growth" else one.number) / base.number
    top = f"({first} − {second})" if operation == "growth" else first
    slack = factor * (one.slack + base.slack * abs(one.number) / base.number) / base.number
    return Value(number, unit, slack, f"{top} ÷ {second} = {written(number, unit if factor > 1 else None)}")


def written(number: float, unit: str | None = None) -> str:
    digits = f"{abs(number):,.{2 if abs(number) >= 1 else 4}f}".rstrip("0").rstrip(".")
    after = {None: "", PERCENT: "%", TIMES: "×"}.get(unit, f" {unit}")
    return "−" * (number < 0) + (f"{SYMBOLS[unit]}{digits}" if unit in SYMBOLS else f"{digits}{after}")


def citations_of(query: Query, table: TableModel) -> list[Citation]:
    by_column: dict[int, set[int]] = {}
    for leaf in query.leaves():
        for column in leaf.columns:
            by_column.setdefault(column, set()).update(leaf.rows)
    cited = []
    for column, rows in by_column.items():
        firsts, lasts = (sorted(it for it in rows if it + step not in rows) for step in (-1, 1))
        runs = list(zip(firsts, lasts, strict=True)) if len(firsts) <= MAX_CITED else [(firsts[0], lasts[-1])]
        cited += [table.grid.cite_range(first, last, column) for first, last in runs]
    return cited


def statement_of(query: Query, value: Value, table: TableModel) -> str:
    """What the table says, in its own words."""
    figure = written(value.number, value.unit)
    if query.operation == "rows":
        names = " and ".join(f"“{it}”" for it in query.names)
        return f"The table has {counted(len(query.rows), 'row')}{' with ' * bool(names)}{names}."
    if query.operation in ("rank", "count"):
        first, among = query.operands[0], len(query.operands)
        rows, columns = _rows(next(first.leaves()), table), _described(first, table, with_rows=False)
        if query.operation == "count":
            return f"By {columns}, {figure} of the {among:,} fit."
        end = "highest" if query.sign > 0 else "lowest"
        return f"By {columns}, {rows} is number {figure} of {among:,}, from the {end}."
    leaves = list(query.leaves())
    if len(leaves) > 1 and len({it.rows for it in leaves}) == 1:
        return f"For {_rows(leaves[0], table)}, {_described(query, table, with_rows=False)} is {figure}."
    subject = _described(query, table, with_rows=True)
    return f"{subject[0].upper()}{subject[1:]} is {figure}."


def _described(query: Query, table: TableModel, with_rows: bool) -> str:
    if query.operands:
        first, second = (_described(it, table, with_rows) for it in query.operands)
        return PAIRS[query.operation].format(first, second) if first != second else f"the change in {first}"
    columns = " + ".join(table.grid.columns[it] or "the figure" for it in query.columns)
    return f"{'the average of ' * (query.operation == 'mean')}{columns}" + f" for {_rows(query, table)}" * with_rows


def _rows(query: Query, table: TableModel) -> str:
    if len(query.rows) > MAX_ROWS_NAMED:
        return f"{len(query.rows):,} rows"
    named = [it.position for it in table.columns if it.kind != "measure"][: 1 if table.is_keyed else 2]
    labels = (", ".join(filter(None, (table.grid.rows[row][it] for it in named))) for row in query.rows)
    return " + ".join(it or table.labels[row] or "the total" for it, row in zip(labels, query.rows, strict=True))
