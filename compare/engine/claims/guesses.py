"""Queries that give a figure although no word leads to them. They are only ever suggested."""

from collections.abc import Iterator
from itertools import permutations

from compare.engine.claims.assertions import Assertion
from compare.engine.claims.candidates import Candidate
from compare.engine.claims.index import Index, Selection
from compare.engine.claims.links import NO_COLUMN, NO_ROW, SLIGHT, VETO, link, names_in
from compare.engine.claims.precision import bears_out
from compare.engine.claims.queries import NoValue, Operation, Query, evaluate
from compare.engine.claims.vocabulary import DIRECTIONS
from compare.engine.tables.model.figures import PERCENT

MAX_CELLS = 2000
MAX_ROWS_FOR_CHANGES = 50
MAX_COLUMNS_PAIRED = 8


def guesses(assertion: Assertion, index: Index) -> Iterator[Candidate]:
    stated, mentions = assertion.stated, assertion.mentions
    if assertion.anchor.kind != "figure" or stated.is_limit or len(index.body) * len(index.table.measures) > MAX_CELLS:
        return
    names = names_in(mentions, index)
    measures = {column.position: it for it in index.measures for column in it.columns.values()}
    direction = DIRECTIONS.get(assertion.direction.cue or "") if assertion.direction else None
    for query, weight in _queries(assertion, index, {row for name, _ in names for row in name.rows}):
        cells = list(query.leaves())
        row, columns = cells[0].rows[0], [index.table.columns[it.columns[0]] for it in cells]
        sign = direction if query.operands and measures[columns[0].position] is measures[columns[1].position] else None
        try:
            number = evaluate(query, index.table).number
        except NoValue:
            continue
        if bears_out(stated, sign * number if sign else abs(number)):
            words = {word for it in columns for word in it.label.words}
            used = [
                it
                for it in mentions
                if words & {*it.stems, *it.senses} or any(it.period and it.period == c.period for c in columns)
            ]
            named = [found for name, found in names if row in name.rows][:1]
            found = sum(named, link(used, VETO, NO_COLUMN if named else NO_ROW) + link((), weight))
            selection = Selection(frozenset([row]), measures[columns[0].position], ())
            yield Candidate(query, found, stated, sign or None, None if weight else selection)


def _queries(assertion: Assertion, index: Index, named: set[int]) -> Iterator[tuple[Query, float]]:
    """Any cell; any row's change over time; and any two cells of a row that the sentence names."""
    is_percent, is_level = assertion.stated.unit == PERCENT, assertion.kind == "level" and assertion.stated.unit != "×"
    over_time: Operation = "growth" if is_percent else "ratio" if assertion.stated.unit == "×" else "difference"
    for row in range(len(index.grid.rows)):

        def pair(operation: Operation, *columns: int, row: int = row) -> Query:
            return Query(operation, operands=tuple(Query("sum", (row,), (it,)) for it in columns))

        if is_level:
            yield from ((Query("sum", (row,), (it.position,)), 0) for it in index.table.measures)
        for measure in index.measures if not is_level and len(index.body) <= MAX_ROWS_FOR_CHANGES else ():
            if len(measure.columns) > 1:
                yield pair(over_time, *(measure.columns[it].position for it in index.axis(measure)[:-3:-1])), 0
        if named == {row} or (not named and row == index.table.grand_total):
            for one, other in permutations(
                [it for it in index.table.measures if not it.derived][:MAX_COLUMNS_PAIRED], 2
            ):
                if is_percent or one.position > other.position:
                    yield pair("share" if is_percent and is_level else over_time, one.position, other.position), SLIGHT
