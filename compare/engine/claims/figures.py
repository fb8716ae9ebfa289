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
from compare.engine.claims.table import Table
from compare.engine.evidence import Citation

SHOWN_TERMS = 8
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

    def __str__(self) -> str:
        return shown(self.value, self.unit)


def shown(value: float, unit: str | None = None) -> str:
    text = f"{value:,.{2 if abs(value) >= 1 else 4}f}".rstrip("0").rstrip(".").replace("-", "−")
    return {None: text, PERCENT: f"{text}%", TIMES: f"{text} times", "$": f"${text}"}.get(unit, f"{text} {unit}")


def periods_of(measure: Measure, table: Table) -> list[Period]:
    """The periods for which the table gives the measure."""
    if measure[0].period:
        return sorted({column.period for column in measure if column.period})
    return table.axis_periods


def figure_of(table: Table, measure: Measure, scope: Scope, period: Period | None, mean: bool = False) -> Figure:
    columns, rows = _select(table, measure, scope, period)
    column = columns[0]
    name = _name(columns, scope, period)
    is_lookup = len(rows) * len(columns) == 1 and bool(scope.name or period or table.grid.complete)
    if not table.grid.complete and not (is_lookup and scope.name and _is_keyed(table)):
        raise Unsettled(PARTLY_READ)
    if not is_lookup and not mean and not column.is_additive:
        if scope.name or table.total_row is None or len(columns) > 1 or table.axis:
            raise Unsettled(f"{column.header} cannot be added up, and the sentence does not name one row.")
        rows = frozenset([table.total_row])
    parts = [_number(table, it, row) for it in columns for row in sorted(rows)]
    units = {part.unit or column.unit for part in parts}
    units = {table.currencies[row] for row in rows} if table.currencies and column.is_a("money") else units
    if len(units) > 1:
        raise Unsettled(f"{column.header} mixes units or currencies.")
    citations = [citation for it in columns for citation in table.cite(rows, it.position)]
    value, arithmetic = math.fsum(part.value for part in parts), None
    if len(parts) > 1:
        arithmetic = (
            " + ".join(shown(part.value) for part in parts)
            if len(parts) <= SHOWN_TERMS
            else f"sum of {len(parts):,} cells"
        )
        value, arithmetic = (value / len(parts), f"({arithmetic}) ÷ {len(parts):,}") if mean else (value, arithmetic)
        arithmetic += f" = {shown(value)}"
        name = f"{'The mean of' if mean else 'The total of'} {name}"
    slack = max(part.step for part in parts) / 2 if column.scale > 100 else 0
    figure = Figure(value, name, units.pop(), columns, citations, parts, arithmetic, slack)
    if not scope.name and not mean and rows == table.body:
        _confirm_total(table, figure)
    return figure


def judged(stated: Quantity, figure: Figure) -> Finding:
    """Compares in the figure's unit. Raises Unsettled where the units differ or the rounding is in doubt."""
    column = figure.columns[0]
    if stated.is_money and figure.unit and not same_currency(stated.unit, figure.unit):
        raise Unsettled(f"The sentence is in {stated.unit}, and {column.header} is in {figure.unit}.")
    if not stated.is_money and stated.unit != figure.unit:
        is_unmarked_rate = stated.unit == PERCENT and figure.unit is None and column.is_a("ratio")
        if stated.unit and not is_unmarked_rate:
            raise Unsettled(f"The sentence gives {stated.unit}, which {column.header} does not.")
    holds = bears_out(stated, figure.value, figure.slack)
    if column.scale > 100 and not stated.scaled and not stated.unit and figure.unit not in (PERCENT, POINTS, TIMES):
        as_written = bears_out(stated, figure.value / column.scale)  # "1,240" of a column of thousands
        holds = (as_written or holds) if stated.bound is None else holds if holds == as_written else None
    elif holds is False and stated.is_money and column.scale == 1 and 200 * abs(figure.value) < abs(stated.value):
        if figure.value and not (column.unit and stated.bound):
            raise Unsettled(f"{column.header} may be in thousands or millions, though the table does not say so.")
    if not holds and stated.is_money and not (figure.unit or column.is_a("money") or not column.words):
        raise Unsettled(f"The table does not say that {column.header} is an amount of money.")
    if holds is None:
        raise Unsettled(f"{figure.name} is {figure}: too near to call wrong, and too far to call right.")
    return finding_on(figure, holds)


def finding_on(figure: Figure, holds: bool, reason: str = "") -> Finding:
    level = "row" if len(figure.parts) == 1 else "aggregate"
    headers = list(dict.fromkeys(column.header for column in figure.columns))
    return Finding(holds, reason or f"{figure.name} is {figure}.", level, figure.citations, figure.arithmetic, headers)


def derived(first: Figure, second: Figure, value: float, unit: str | None, name: str, formula: str) -> Figure:
    """`formula` has {0} and {1} for the two figures."""
    if not same_currency(first.unit, second.unit):
        raise Unsettled(f"{first.name} and {second.name} are in different units.")
    own = f"{formula.format(shown(first.value), shown(second.value))} = {shown(value, unit)}"
    arithmetic = "; ".join(filter(None, (first.arithmetic, second.arithmetic, own)))
    citations = list(dict.fromkeys(first.citations + second.citations))
    figure = Figure(value, name, unit, [*first.columns, *second.columns], citations, (), arithmetic)
    return replace(figure, slack=first.slack) if unit == first.unit else figure


def _select(table: Table, measure: Measure, scope: Scope, period: Period | None) -> tuple[Measure, frozenset[int]]:
    known = periods_of(measure, table)
    if not known:
        if period and not _is_current(period, table):
            raise Unsettled(f"The table does not say that {measure[0].header} is for {period}.")
        return measure, scope.rows
    held = [it for it in known if not period or period.holds(it)]
    if period and (not held or (period.year and not held[0].year and not _is_current(period, table))):
        raise Unsettled(f"The table has no figures for {period}.")
    if period and not period.year and len({it.year for it in held}) > 1:
        raise Unsettled(f"The table has {period} for several years.")
    held = [period] if period in held and period else held
    if measure[0].period:
        columns, rows = [column for column in measure if column.period in held], scope.rows
        if len(columns) != len(held):
            raise Unsettled(f"Several columns are headed {columns[0].header}.")
    else:
        axis, wanted = table.axis or [], set(held)
        if any(axis[row] is None for row in scope.rows):
            raise Unsettled("Some rows have a date that is missing or ambiguous.")
        columns, rows = measure, frozenset(row for row in scope.rows if axis[row] in wanted)
        held = sorted({it for row in rows if (it := axis[row])})
        if not rows:
            raise Unsettled(f"The table has no row for {scope.name} in {period}.")
    if not held[0].day and (
        len({it.months for it in held}) > 1 or (period and len(held) * held[0].months != period.months)
    ):
        raise Unsettled(f"The table's periods do not make up {period or 'one whole'}.")
    return columns, rows


def spans_periods(table: Table, measure: Measure, scope: Scope, period: Period | None) -> bool:
    columns, rows = _select(table, measure, scope, period)
    return len(columns) > 1 or (not measure[0].period and len({table.axis[row] for row in rows if table.axis}) > 1)


def _is_current(period: Period, table: Table) -> bool:
    """Undated figures are taken to be for the title's period, or else for the latest in the headers."""
    dated = table.title.periods or sorted(column.period for column in table.columns if column.period)[-1:]
    return len(set(dated)) == 1 and (
        dated[0] == period
        or (
            dated[0].months == 12
            and table.title.periods != []
            and dated[0].year == period.year
            and period.months < 12
            and _has_parts(table)
        )
    )


def _has_parts(table: Table) -> bool:
    return table.axis is not None or any(column.period for column in table.columns)


def _is_keyed(table: Table) -> bool:
    """Whether the rows that were read each have a name of their own, so that those not read likely do too."""
    return len(table.groups(0, table.body)) == len(table.body)


def _number(table: Table, column: Column, row: int) -> Number:
    number = column.numbers[row]
    if number is None or (row, column.position) in table.grid.unreadable:
        raise Unsettled(f"{table.grid.cite(row, column.position).place} holds no number.")
    return number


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
