"""What a clause asks of a row: each name, date and figure, with the rows that meet it."""

from dataclasses import dataclass
from itertools import product

from compare.engine.claims.clause import FILLING, Clause
from compare.engine.claims.columns import Column
from compare.engine.claims.findings import Unsettled
from compare.engine.claims.language.periods import STRADDLING, Period
from compare.engine.claims.language.quantities import same_currency
from compare.engine.claims.mentions import Mention
from compare.engine.claims.precision import bears_out
from compare.engine.claims.scope import columns_named, refuse_other_unit
from compare.engine.claims.table import Places, Table

LINKS = FILLING | {"of", "at", "count", "by"}  # what may stand between a value and its column's name
MAX_CONDITIONS = 8


@dataclass
class Condition:
    mention: Mention
    places: Places  # the rows that meet it, for each column that it may be about
    is_named: bool  # the sentence names its column

    @property
    def rows(self) -> frozenset[int]:
        return frozenset().union(*self.places.values())


def conditions_of(clause: Clause, table: Table) -> list[Condition]:
    if len(clause.of("cell", "period", "quantity")) > MAX_CONDITIONS:
        raise Unsettled(f"The sentence gives more than {MAX_CONDITIONS} values, which is the limit for one row.")
    conditions = [_on_figure(mention, column, table) for mention, column in _bound_quantities(clause).items()]
    for mention in clause.of("cell", "period"):
        places = mention.places if mention.role == "cell" else _dated_rows(mention.period, table)
        conditions.append(_narrowed(mention, places, clause, table))
    used = {position for condition in conditions for position in condition.places}
    for mention in clause.measures:
        if all(it.is_numeric for it in mention.columns) and not (mention.positions & used or mention.is_everyday):
            raise Unsettled(f"The sentence gives no figure for “{mention.text}”.")
    return sorted(conditions, key=lambda condition: clause.index(condition.mention))


def _narrowed(mention: Mention, places: Places, clause: Clause, table: Table) -> Condition:
    """A value is about the column that is named beside it, even where it stands only in another of that kind."""
    names = [it for it in _beside(mention, clause) if it.role == "column"]
    columns = {column.position for name in names for column in columns_named(name, clause)}
    if named := sorted(columns & places.keys()):
        return Condition(mention, {column: places[column] for column in named}, True)
    taken = {column for name in names for it in _beside(name, clause) if it is not mention for column in it.places}
    if mistaken := [column for column in sorted(columns - taken) if any(table.are_alike(column, it) for it in places)]:
        return Condition(mention, dict.fromkeys(mistaken, frozenset()), True)
    return Condition(mention, places, False)


def _beside(mention: Mention, clause: Clause) -> tuple[Mention, Mention]:
    return clause.before(mention, LINKS), clause.after(mention, LINKS)


def _dated_rows(period: Period, table: Table) -> Places:
    places = {}
    for column in table.columns:
        if column.is_time and any(_can_tell(cell, period) for cell in set(column.periods) if cell):
            cells = {row: column.periods[row] for row in table.body}
            if any(not cell and table.grid.rows[row][column.position][:1].isdigit() for row, cell in cells.items()):
                raise Unsettled(f"Some dates in {column.header} are ambiguous or unreadable.")
            places[column.position] = frozenset(row for row, cell in cells.items() if cell and period.holds(cell))
    if not places:
        raise Unsettled(f"The table has no dates to look for {period} in.")
    return places


def _can_tell(cell: Period, period: Period) -> bool:
    """Whether a cell is precise enough to lie in the period or outside it."""
    if (cell.first_month == STRADDLING) != (period.first_month == STRADDLING):
        return False
    return bool(cell.day) if period.day else cell.months <= period.months and bool(cell.year or not period.year)


def _bound_quantities(clause: Clause) -> dict[Mention, Column]:
    """Each figure belongs to a column that is named right beside it, and no column has two."""
    options = []
    for mention in clause.of("quantity"):
        names = [it for it in _beside(mention, clause) if it.role == "column"]
        named = [[column for column in columns_named(name, clause) if column.is_numeric] for name in names]
        options.append({columns[0] for columns in named if len(columns) == 1})
    fitting = [columns for columns in product(*options) if len(set(columns)) == len(columns)]
    if len(fitting) != 1:
        raise Unsettled("It is not clear which column each figure belongs to.")
    bound = dict(zip(clause.of("quantity"), fitting[0], strict=True))
    for mention, column in bound.items():
        refuse_other_unit(mention, column, clause)
    return bound


def _on_figure(mention: Mention, column: Column, table: Table) -> Condition:
    stated = mention.quantity
    if column.period or (stated.unit and not same_currency(stated.unit, column.unit)):
        raise Unsettled(f"“{mention.text}” and {column.header} differ in unit or period.")
    scale = 1 if stated.unit or stated.scaled else column.scale
    verdicts = {row: bears_out(stated, number.value / scale) for row in table.body if (number := column.numbers[row])}
    if None in verdicts.values() and True not in verdicts.values():
        raise Unsettled(f"A figure in {column.header} is too near to call wrong, and too far to call right.")
    return Condition(mention, {column.position: frozenset(row for row, holds in verdicts.items() if holds)}, True)
