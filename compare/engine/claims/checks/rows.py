"""Several things said of one row: names, dates and figures that should stand together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

from compare.engine.claims.clauses import FILLING, Clause
from compare.engine.claims.columns import Column
from compare.engine.claims.figures import PARTLY_READ
from compare.engine.claims.findings import Finding, Unsettled
from compare.engine.claims.language.quantities import PERCENT, same_currency
from compare.engine.claims.mentions import Mention
from compare.engine.claims.precision import bears_out
from compare.engine.claims.scope import columns_named, is_everyday
from compare.engine.claims.table import Places, Table

LINKS = FILLING | {"of", "at", "count", "by"}
MAX_CONDITIONS = 8
OTHER_COLUMNS = "The names stand in one row, but perhaps not in the columns that are meant."


@dataclass
class Condition:
    mention: Mention
    places: Places  # the rows that meet it, for each column that it may be about
    is_named: bool  # the sentence names its column

    @property
    def rows(self) -> frozenset[int]:
        return frozenset().union(*self.places.values())


def conditions_of(clause: Clause, table: Table) -> list[Condition]:
    bound = _bound_quantities(clause)
    conditions = [_on_figure(mention, column, table) for mention, column in bound.items()]
    for mention in clause.of("cell", "period"):
        places = mention.places if mention.role == "cell" else _dated_rows(mention, table)
        conditions.append(_narrowed(mention, places, clause, table))
    used = {position for condition in conditions for position in condition.places}
    for mention in clause.of("column"):
        if all(it.is_numeric and it.position not in used for it in mention.columns) and not is_everyday(mention):
            raise Unsettled(f"The sentence gives no figure for “{mention.text}”.")
    return sorted(conditions, key=lambda condition: clause.index(condition.mention))


def check_row(clause: Clause, table: Table) -> Finding:
    conditions = conditions_of(clause, table)
    if not 2 <= len(conditions) <= MAX_CONDITIONS or not any(it.rows for it in conditions):
        raise Unsettled("The sentence does not both name a row and say something of it that the table holds.")
    options = [
        it for it in product(*(it.places.items() for it in conditions)) if len({column for column, _ in it}) == len(it)
    ]
    if not options:
        return _within_one_cell(conditions, table)
    for option in options:
        if rows := frozenset.intersection(*(rows for _, rows in option)):
            if _leaves_a_name_unused(clause, {column for column, _ in option}, table):
                continue
            if any(it.mention.is_partial and len(it.places) > 1 for it in conditions) or _are_crossed(
                conditions, clause
            ):
                raise Unsettled(OTHER_COLUMNS)
            _refuse_mixed(conditions, rows, clause, table)
            return _finding(True, min(rows), [column for column, _ in option], table)
    if frozenset.intersection(*(it.rows for it in conditions)) and not all(
        it.is_named and len(it.places) == 1 for it in conditions
    ):
        raise Unsettled(OTHER_COLUMNS)
    if any(
        it.mention.is_partial
        and not any(token.is_number for token in it.mention.tokens)
        and not it.is_named
        and it.mention.word.islower()
        and it.mention.text.islower()
        and len(conditions) > 2
        for it in conditions
    ):
        raise Unsettled("A word may not be meant as a part of the cell that it stands in.")
    names = [it.word for it in clause.of("column")]
    if len(set(names)) < len(names) and clause.of("joint"):
        raise Unsettled("The sentence may speak of several rows.")
    if not table.grid.complete:
        raise Unsettled(PARTLY_READ)
    nearest = max(
        sorted(frozenset().union(*(it.rows for it in conditions))),
        key=lambda row: sum(1 / len(it.rows) for it in conditions if row in it.rows),
    )
    columns = [column for column, _ in options[0]]
    if any(all(nearest in rows for _, rows in option) for option in options):
        raise Unsettled(OTHER_COLUMNS)
    if any(not table.grid.rows[nearest][column] or (nearest, column) in table.grid.unreadable for column in columns):
        raise Unsettled("A cell that would settle it is empty or unreadable.")
    return _finding(False, nearest, columns, table)


def _leaves_a_name_unused(clause: Clause, used: set[int], table: Table) -> bool:
    """If the sentence speaks of the writer, finding the name under Director is not enough."""
    for name in clause.of("column"):
        named = {column.position for column in name.columns}
        is_verb = name.word not in " ".join(column.header.lower() for column in name.columns) and name.word[-1] != "s"
        if named.isdisjoint(used) and (is_verb or any(table.are_alike(one, other) for one in named for other in used)):
            return True
    return False


def _are_crossed(conditions: Sequence[Condition], clause: Clause) -> bool:
    """A value stands right after another value's column, and away from its own though that is named too."""
    named = {column.position for name in clause.of("column") for column in name.columns}
    used = {position for it in conditions if not it.is_named for position in it.places}
    for condition in conditions:
        name = clause.before(condition.mention, LINKS)
        if (
            name
            and not condition.is_named
            and named & set(condition.places)
            and any(it.position in used for it in name.columns)
        ):
            return True
    return False


def _within_one_cell(conditions: Sequence[Condition], table: Table) -> Finding:
    rows = frozenset.intersection(*(condition.rows for condition in conditions))
    columns = sorted({column for it in conditions for column, own in it.places.items() if own & rows})
    if not rows or len(columns) < 2:
        raise Unsettled("The sentence names several values of one column.")
    return _finding(True, min(rows), columns, table)


def _refuse_mixed(conditions: Sequence[Condition], rows: frozenset[int], clause: Clause, table: Table) -> None:
    """ "Acme's invoices are paid" is not borne out by one of several."""
    is_general = bool(clause.of("not")) or any(
        it.word in ("are", "were", "is", "was", "remain", "remains") for it in clause
    )
    if is_general and all(
        frozenset.intersection(*(it.rows for it in others)) != rows
        for others in combinations(conditions, len(conditions) - 1)
    ):
        raise Unsettled("Some of the rows that the sentence may mean bear it out, and some do not.")
    if clause.of("not") and conditions[0].rows - rows and len(conditions) == 2:
        raise Unsettled("Some of the rows that the sentence may mean bear it out, and some do not.")


def _finding(holds: bool, row: int, columns: Sequence[int], table: Table) -> Finding:
    grid = table.grid
    cells = ", ".join(f"{grid.columns[column]} is {grid.rows[row][column]}" for column in columns)
    reason = f"In one row, {cells}." if holds else f"No row has all of this. In the nearest, {cells}."
    return Finding(
        holds, reason, "row", [grid.cite(row, column) for column in columns], None, [grid.columns[it] for it in columns]
    )


def _narrowed(mention: Mention, places: Places, clause: Clause, table: Table) -> Condition:
    """A value is about the column that is named beside it, even where it stands only in another of that kind."""
    names = [it for it in (clause.before(mention, LINKS), clause.after(mention, LINKS)) if it and it.role == "column"]
    beside = {column.position for name in names for column in columns_named(name, clause)}
    if named := beside & set(places):
        return Condition(mention, {column: places[column] for column in sorted(named)}, True)
    claimed = {
        it
        for name in names
        for cell in (clause.before(name, LINKS), clause.after(name, LINKS))
        if cell and cell is not mention
        for it in cell.places
    }
    if mistaken := [it for it in sorted(beside - claimed) if any(table.are_alike(it, own) for own in places)]:
        return Condition(mention, dict.fromkeys(mistaken, frozenset()), True)
    return Condition(mention, places, False)


def _dated_rows(mention: Mention, table: Table) -> Places:
    places = {}
    for column in table.columns:
        if column.is_time and any(
            it and it.months <= mention.period.months and (it.day or not mention.period.day) for it in column.periods
        ):
            if any(
                column.periods[row] is None and table.grid.rows[row][column.position][:1].isdigit()
                for row in table.body
            ):
                raise Unsettled(f"Some dates in {column.header} are ambiguous or unreadable.")
            if mention.period.day or not mention.period.year or any(it and it.year for it in column.periods):
                places[column.position] = frozenset(
                    row for row in table.body if (it := column.periods[row]) and mention.period.holds(it)
                )
    if not places:
        raise Unsettled(f"The table has no dates to look for {mention.period} in.")
    return places


def _bound_quantities(clause: Clause) -> dict[Mention, Column]:
    """Each figure belongs to a column that is named right beside it, and no column has two."""
    options = []
    for mention in clause.of("quantity"):
        beside = [clause.after(mention, {"aside"}), clause.before(mention, LINKS), clause.after(mention, LINKS)]
        names = [it for it in beside if it and it.role == "column"]
        columns = [
            found[0] for name in names if len(found := [it for it in columns_named(name, clause) if it.is_numeric]) == 1
        ]
        options.append(list(dict.fromkeys(columns)))
    fitting = [it for it in product(*options[:MAX_CONDITIONS]) if len(set(it)) == len(options)]
    if len(fitting) != 1:
        raise Unsettled("It is not clear which column each figure belongs to.")
    return dict(zip(clause.of("quantity"), fitting[0], strict=True))


def _on_figure(mention: Mention, column: Column, table: Table) -> Condition:
    stated = mention.quantity
    is_percent = stated.unit == PERCENT and column.unit == PERCENT
    if column.period or (
        stated.unit
        and not is_percent
        and not (stated.is_money and same_currency(stated.unit, column.unit or stated.unit))
    ):
        raise Unsettled(f"“{mention.text}” and {column.header} differ in unit or period.")
    scale = 1 if stated.unit or stated.scaled else column.scale
    verdicts = {row: bears_out(stated, number.value / scale) for row in table.body if (number := column.numbers[row])}
    if None in verdicts.values() and True not in verdicts.values():
        raise Unsettled(f"A figure in {column.header} is too near to call wrong, and too far to call right.")
    return Condition(mention, {column.position: frozenset(row for row, holds in verdicts.items() if holds)}, True)
