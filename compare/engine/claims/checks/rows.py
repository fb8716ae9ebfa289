"""Several things said of one row: names, dates and figures that should stand together."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations, islice, product

from compare.engine.claims.clause import Clause
from compare.engine.claims.conditions import LINKS, Condition, conditions_of
from compare.engine.claims.figures import PARTLY_READ
from compare.engine.claims.findings import Finding, Unsettled
from compare.engine.claims.table import Places, Table
from compare.engine.phrases import listed

MAX_OPTIONS = 1000
OTHER_COLUMNS = "The names stand in one row, but perhaps not in the columns that are meant."


def check_row(clause: Clause, table: Table) -> Finding:
    conditions = conditions_of(clause, table)
    if len(conditions) < 2 or not any(it.rows for it in conditions):
        raise Unsettled("The sentence does not both name a row and say something of it that the table holds.")
    choices = list(islice(product(*(it.places.items() for it in conditions)), MAX_OPTIONS))
    options: list[Places] = [dict(choice) for choice in choices if len(dict(choice)) == len(conditions)]
    if not options:
        return _within_one_cell(conditions, table)
    met = [(option, rows) for option in options if (rows := frozenset.intersection(*option.values()))]
    for option, rows in met:
        if not _leaves_a_name_unused(clause, set(option), table):
            _refuse_doubtful_match(conditions, rows, clause)
            return _finding(True, min(rows), list(option), table)
    is_certain = all(it.is_named and len(it.places) == 1 for it in conditions)
    if met or len(choices) == MAX_OPTIONS or (_common(conditions) and not is_certain):
        raise Unsettled(OTHER_COLUMNS)
    return _refuted(conditions, list(options[0]), clause, table)


def _refuted(conditions: Sequence[Condition], columns: list[int], clause: Clause, table: Table) -> Finding:
    if not table.grid.complete:
        raise Unsettled(PARTLY_READ)
    if len(conditions) > 2 and any(_is_loose_word(condition) for condition in conditions):
        raise Unsettled("A word may not be meant as a part of the cell that it stands in.")
    names = [mention.word for mention in clause.of("column")]
    if len(set(names)) < len(names) and clause.of("joint"):
        raise Unsettled("The sentence may speak of several rows.")
    meeting = [condition.rows for condition in conditions]
    nearest = max(sorted(frozenset().union(*meeting)), key=partial(_nearness, meeting))
    if any(not table.grid.rows[nearest][it] or (nearest, it) in table.grid.unreadable for it in columns):
        raise Unsettled("A cell that would settle it is empty or unreadable.")
    finding = _finding(False, nearest, columns, table)
    unmet = [(it, column) for it, column in zip(conditions, columns, strict=True) if nearest not in it.places[column]]
    if len(unmet) == 1:
        ((condition, column),) = unmet
        where, found = _cells(nearest, [it for it in columns if it != column], table), _cells(nearest, [column], table)
        finding.reason = f"Where {where}, {found}, not {condition.mention.text}."
    return finding


def _nearness(meeting: Sequence[frozenset[int]], row: int) -> tuple[int, list[bool]]:
    """The row that meets the most and, among those, what the sentence names first."""
    met = [row in rows for rows in meeting]
    return sum(met), met


def _is_loose_word(condition: Condition) -> bool:
    mention = condition.mention
    is_common_noun = mention.text.islower() and not any(token.is_number for token in mention.tokens)
    return mention.is_partial and is_common_noun and not condition.is_named


def _leaves_a_name_unused(clause: Clause, used: set[int], table: Table) -> bool:
    """If the sentence speaks of the writer, finding the name under Director is not enough."""
    for name in clause.of("column"):
        is_verb = not any(name.word.removesuffix("s") in column.header.lower() for column in name.columns)
        has_twin = any(table.are_alike(named, other) for named in name.positions for other in used)
        if not name.positions & used and (is_verb or has_twin):
            return True
    return False


def _refuse_doubtful_match(conditions: Sequence[Condition], rows: frozenset[int], clause: Clause) -> None:
    if any(it.mention.is_partial and len(it.places) > 1 for it in conditions) or _are_crossed(conditions, clause):
        raise Unsettled(OTHER_COLUMNS)
    # "Acme's invoices are paid" is not borne out by one of several.
    is_general = clause.says("is", "are", "was", "were", "remain", "remains")
    is_mixed = all(_common(others) != rows for others in combinations(conditions, len(conditions) - 1))
    if (is_general and is_mixed) or (clause.of("not") and conditions[0].rows != rows):
        raise Unsettled("Some of the rows that the sentence may mean bear it out, and some do not.")


def _are_crossed(conditions: Sequence[Condition], clause: Clause) -> bool:
    """A value stands right after another value's column, and away from its own though that is named too."""
    named = {position for name in clause.of("column") for position in name.positions}
    unnamed = [condition for condition in conditions if not condition.is_named]
    used = {position for condition in unnamed for position in condition.places}
    return any(named & it.places.keys() and clause.before(it.mention, LINKS).positions & used for it in unnamed)


def _within_one_cell(conditions: Sequence[Condition], table: Table) -> Finding:
    rows = _common(conditions)
    columns = sorted({column for it in conditions for column, own in it.places.items() if own & rows})
    if len(columns) < 2:
        raise Unsettled("The sentence names several values of one column.")
    return _finding(True, min(rows), columns, table)


def _common(conditions: Sequence[Condition]) -> frozenset[int]:
    return frozenset.intersection(*(condition.rows for condition in conditions))


def _cells(row: int, columns: Sequence[int], table: Table) -> str:
    return listed(f"{table.grid.columns[column]} is {table.grid.rows[row][column]}" for column in columns)


def _finding(holds: bool, row: int, columns: Sequence[int], table: Table) -> Finding:
    grid = table.grid
    cells = _cells(row, columns, table)
    reason = f"In one row, {cells}." if holds else f"No row has all of this. In the nearest, {cells}."
    citations = [grid.cite(row, column) for column in columns]
    return Finding(holds, reason, "row", citations, columns=[grid.columns[column] for column in columns])
