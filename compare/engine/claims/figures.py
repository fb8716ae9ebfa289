"""The figure that a table gives for a measure, some rows and a period: one cell, a sum or a mean."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from compare.engine.claims.columns import Column, Number
from compare.engine.claims.findings import Finding, Unsettled
from compare.engine.claims.language.periods import Period
from compare.engine.claims.language.quantities import PERCENT, POINTS, TIMES, Quantity, same_currency
from compare.engine.claims.precision import bears_out
from compare.engine.claims.scope import Measure, Scope
from compare.engine.claims.selection import select
from compare.engine.claims.table import Table
from compare.engine.evidence import Citation, Level

SHOWN_TERMS = 8
FAR_SMALLER = 200
PARTLY_READ = "The table was read only in part, so it settles no total, count or extreme."


@dataclass(frozen=True)
class Figure:
    value: float
    name: str  # "Revenue for North in 2025"
    unit: str | None
    columns: Sequence[Column]
    citations: list[Citation]
    parts: Sequence[Number] = ()
    arithmetic: str | None = None
    slack: float = 0
    scale: float = 1  # what the cells were multiplied by

    @property
    def headers(self) -> list[str]:
        return list(dict.fromkeys(column.header for column in self.columns))

    def __str__(self) -> str:
        return shown(self.value, self.unit)


def shown(value: float, unit: str | None = None) -> str:
    text = f"{value:,.{2 if abs(value) >= 1 else 4}f}".rstrip("0").rstrip(".").replace("-", "−")
    return {None: text, PERCENT: f"{text}%", TIMES: f"{text} times", "$": f"${text}"}.get(unit, f"{text} {unit}")


def figure_of(table: Table, measure: Measure, scope: Scope, period: Period | None, mean: bool = False) -> Figure:
    columns, rows = select(table, measure, scope, period)
    column, is_one_cell = columns[0], len(rows) * len(columns) == 1
    if not table.grid.complete and not (is_one_cell and scope.name and table.is_keyed):
        raise Unsettled(PARTLY_READ)
    if not is_one_cell and not mean and not column.is_additive:
        if scope.name or table.total_row is None or len(columns) > 1 or table.axis:
            raise Unsettled(f"{column.header} cannot be added up, and the sentence does not name one row.")
        rows = frozenset([table.total_row])
    parts = [_number(table, it, row) for it in columns for row in sorted(rows)]
    units = {part.unit or column.unit for part in parts}
    units = {table.currencies[row] for row in rows} if table.currencies and column.is_a("money") else units
    if len(units) > 1:
        raise Unsettled(f"{column.header} mixes units or currencies.")
    citations = [citation for it in columns for citation in table.cite(rows, it.position)]
    name, value = _name(columns, scope, period), math.fsum(part.value for part in parts) / (len(parts) if mean else 1)
    arithmetic = None
    if len(parts) > 1:
        name, arithmetic = f"{'Mean' if mean else 'Total'} {name}", f"{_formula(parts, mean)} = {shown(value)}"
    scale = _scale(table, column, min(rows)) if rows else 1
    slack = max(part.step for part in parts) / 2 if scale > 100 else 0
    figure = Figure(value, name, units.pop(), columns, citations, parts, arithmetic, slack, scale)
    if not scope.name and not mean and rows == table.body:
        _confirm_total(table, figure)
    return figure


def judged(stated: Quantity, figure: Figure) -> Finding:
    """Compares in the figure's unit. Raises Unsettled where the units differ or the rounding is in doubt."""
    column = figure.columns[0]
    is_unmarked = figure.unit is None and (stated.is_money or (stated.unit == PERCENT and column.is_a("ratio")))
    if stated.unit and not is_unmarked and not same_currency(stated.unit, figure.unit):
        raise Unsettled(
            f"The sentence is in {stated.unit}, and {column.header} is in {figure.unit or 'plain numbers'}."
        )
    holds = bears_out(stated, figure.value, figure.slack)
    if figure.scale > 100 and not stated.scaled and not stated.unit and figure.unit not in (PERCENT, POINTS, TIMES):
        as_written = bears_out(stated, figure.value / figure.scale)  # "1,240" of a column of thousands
        holds = None if stated.bound and holds != as_written else as_written or holds
    if not holds and stated.is_money:
        _refuse_unknown_worth(stated, figure)
    if holds is None:
        raise Unsettled(f"{figure.name} is {figure}: too near to call wrong, and too far to call right.")
    return finding_on(figure, holds)


def _refuse_unknown_worth(stated: Quantity, figure: Figure) -> None:
    column = figure.columns[0]
    if not (figure.unit or column.is_a("money") or column.words in ((), ("total",))):
        raise Unsettled(f"The table does not say that {column.header} is an amount of money.")
    if figure.scale == 1 and 0 < FAR_SMALLER * abs(figure.value) < abs(stated.value):
        raise Unsettled(f"{column.header} may be in thousands or millions, though the table does not say so.")


def finding_on(figure: Figure, holds: bool, reason: str = "") -> Finding:
    level: Level = "row" if len(figure.parts) == 1 else "aggregate"
    reason = reason or f"{figure.name} is {figure}."
    return Finding(holds, reason, level, figure.citations, figure.arithmetic, figure.headers)


def derived(first: Figure, second: Figure, value: float, unit: str | None, name: str, formula: str) -> Figure:
    """`formula` has {0} and {1} for the two figures."""
    if not same_currency(first.unit, second.unit):
        raise Unsettled(f"{first.name} and {second.name} are in different units.")
    own = f"{formula.format(shown(first.value), shown(second.value))} = {shown(value, unit)}"
    arithmetic = "; ".join(filter(None, (first.arithmetic, second.arithmetic, own)))
    citations = list(dict.fromkeys(first.citations + second.citations))
    figure = Figure(value, name, unit, [*first.columns, *second.columns], citations, (), arithmetic, scale=first.scale)
    return replace(figure, slack=first.slack) if unit == first.unit else figure


def _formula(parts: Sequence[Number], mean: bool) -> str:
    terms = " + ".join(shown(it.value) for it in parts) if len(parts) <= SHOWN_TERMS else f"sum of {len(parts):,} cells"
    return f"({terms}) ÷ {len(parts):,}" if mean else terms


def _number(table: Table, column: Column, row: int) -> Number:
    number = column.numbers[row]
    if number is None or (row, column.position) in table.grid.unreadable:
        raise Unsettled(f"{table.grid.cite(row, column.position).place} holds no number.")
    if number.unit == PERCENT:
        return number
    factor = _scale(table, column, row) / column.scale
    return Number(number.value * factor, number.step * factor, number.unit or table.line_label(row).unit)


def _scale(table: Table, column: Column, row: int) -> float:
    line = table.line_label(row)
    return line.scale if line.scale > 1 or line.unit == PERCENT else column.scale


def _name(columns: Measure, scope: Scope, period: Period | None) -> str:
    name = columns[0].header if len(columns) == 1 else f"{columns[0].header} to {columns[-1].header}"
    name += f" for {scope.name}" if scope.name else ""
    return name + (f" in {period}" if period and not columns[0].period else "")


def _confirm_total(table: Table, figure: Figure) -> None:
    if table.total_row is not None and (own := [it.numbers[table.total_row] for it in figure.columns]) and all(own):
        stated = math.fsum(number.value for number in own if number)
        if abs(stated - figure.value) > sum(part.step for part in figure.parts) / 2:
            raise Unsettled(
                f"The table's total row says {shown(stated)}, but its rows add up to {shown(figure.value)}."
            )
