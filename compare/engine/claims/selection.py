"""Picks a measure's cells for a period, whether the periods head its columns or stand in its rows."""

from compare.engine.claims.findings import Unsettled
from compare.engine.claims.language.periods import Period
from compare.engine.claims.scope import Measure, Scope
from compare.engine.claims.table import Table


def periods_of(measure: Measure, table: Table) -> list[Period]:
    return sorted({column.period for column in measure if column.period}) or table.axis_periods


def select(table: Table, measure: Measure, scope: Scope, period: Period | None) -> tuple[Measure, frozenset[int]]:
    if not periods_of(measure, table):
        if period and not _is_current(period, table):
            raise Unsettled(f"The table does not say that {measure[0].header} is for {period}.")
        return measure, scope.rows
    held = _held(period, periods_of(measure, table), table)
    if measure[0].period:
        columns, rows = [column for column in measure if column.period in held], scope.rows
        if len(columns) != len(held):
            raise Unsettled(f"Several columns are headed {columns[0].header}.")
    else:
        dates = {row: table.axis[row] for row in scope.rows if table.axis}
        if not period and table.axis_periods[0].day:
            return measure, scope.rows  # all of the records, whatever their dates
        if None in dates.values():
            raise Unsettled("Some rows have a date that is missing or ambiguous.")
        columns, rows = measure, frozenset(row for row, date in dates.items() if date in held)
        held = held.intersection(dates.values())
        if not rows:
            raise Unsettled(f"The table has no row for {scope.name} in {period}.")
    lengths = [it.months for it in held if not it.day]
    if len(set(lengths)) > 1 or (period and lengths and sum(lengths) != period.months):
        raise Unsettled(f"The table's periods do not make up {period or 'one whole'}.")
    return columns, rows


def spans_periods(table: Table, measure: Measure, scope: Scope, period: Period | None) -> bool:
    columns, rows = select(table, measure, scope, period)
    return len(columns) > 1 if measure[0].period else len({table.axis[row] for row in rows if table.axis}) > 1


def _held(period: Period | None, known: list[Period], table: Table) -> set[Period]:
    if not period:
        return set(known)
    held = {it for it in known if period.holds(it)}
    years = {it.year for it in held}
    if not held or (period.year and years == {0} and {it.year for it in table.title.periods} != {period.year}):
        raise Unsettled(f"The table has no figures for {period}.")
    if len(years) > 1:
        raise Unsettled(f"The table has {period} for several years.")
    return {period} if period in held else held


def _is_current(period: Period, table: Table) -> bool:
    """Undated figures are taken to be for the title's period, or else for the latest in the headers."""
    dated = table.title.periods or sorted(column.period for column in table.columns if column.period)[-1:]
    return set(dated) == {period}
