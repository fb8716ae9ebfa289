"""Added, removed and changed rows. SQL sets aside the rows whose text is the same, and Python judges the rest.

Rows are compared cell by cell, never by DuckDB's hash: that is the same for many strings that differ in two places.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from compare.engine.tables.columns import Pair
from compare.engine.tables.duplicates import Row, pair_up
from compare.engine.tables.keyed import KeyedTables
from compare.engine.tables.records import CellChange, RowChange
from compare.engine.tables.table import packed
from compare.engine.tables.values.cells import Equality

# Where two columns spell differently, the same text may be another value, but only if it has one of these.
SEPARATORS = "[.,/-]"


@dataclass
class RowDifferences:
    counts: Counter[str] = field(default_factory=Counter)  # by kind of change
    changed_cells: Counter[str] = field(default_factory=Counter)  # by column
    changes: list[RowChange] = field(default_factory=list)
    repeated_keys: int = 0
    first_repeated_key: tuple[str, ...] = ()


def diff_rows(keyed: KeyedTables, pairs: Sequence[Pair], limit: int) -> RowDifferences:
    """`pairs` are the columns to compare, with the key's among them."""
    found = RowDifferences()
    judged = [
        (index, it.name, it.equality, it.equality.same_text_is_same_value)
        for index, it in enumerate(pairs, 1)
        if it not in keyed.key
    ]
    for old, new in _suspects(keyed, pairs, found):
        cells = _changed_cells(old, new, judged) if old and new else []
        if old and new and not cells:
            continue
        change = RowChange("changed" if cells else "added" if new else "removed", None, None, [], cells)
        found.counts[change.change] += 1
        for cell in cells:
            found.changed_cells[cell.column] += 1
        if len(found.changes) < limit:
            change.source_row, change.target_row = old[0] if old else None, new[0] if new else None
            change.values = [text or "" for text in (new or old or ())[1:]]
            found.changes.append(change)
    found.changes.sort(key=lambda it: (it.target_row or it.source_row, it.target_row is not None))
    return found


def _changed_cells(old: Row, new: Row, judged: list[tuple[int, str, Equality, bool]]) -> list[CellChange]:
    return [
        CellChange(name, old[at] or "", new[at] or "")
        for at, name, equality, text_decides in judged
        if not (text_decides and old[at] == new[at]) and not equality.holds(old[at], new[at])
    ]


def _suspects(
    keyed: KeyedTables, pairs: Sequence[Pair], found: RowDifferences
) -> Iterator[tuple[Row | None, Row | None]]:
    store, parts, source, target = keyed.store, keyed.parts, keyed.source, keyed.target
    if keyed.distinct_share == 1:
        yield from _with_unique_keys(keyed, pairs, *keyed.without_common_lines(pairs))
        return
    twice = (f"SELECT {parts} FROM {side} GROUP BY ALL HAVING count(*) > 1" for side in (source, target))
    repeated = store.table(" UNION ".join(twice))
    if first := store.all(f"SELECT count(*) OVER (), {parts} FROM {repeated} ORDER BY {parts} LIMIT 1"):
        found.repeated_keys, found.first_repeated_key = first[0][0], first[0][1:]
    unique = (f"(FROM {side} ANTI JOIN {repeated} USING ({parts}))" for side in (source, target))
    yield from _with_unique_keys(keyed, pairs, *unique)
    others = (f"(FROM {side} SEMI JOIN {repeated} USING ({parts}))" for side in (source, target))
    yield from _with_repeated_keys(keyed, pairs, *others)


def _with_unique_keys(
    keyed: KeyedTables, pairs: Sequence[Pair], source: str, target: str
) -> Iterator[tuple[Row | None, Row | None]]:
    olds, news = packed(it.source for it in pairs), packed(it.target for it in pairs)
    doubts = [
        "true" if it.equality.figures else f"regexp_matches({it.source.sql}, '{SEPARATORS}')"
        for it in pairs
        if it not in keyed.key and not it.equality.same_text_is_same_value
    ]
    doubt = " OR ".join(doubts) or "false"
    query = f"""
        SELECT s.n, s.cells, t.n, t.cells
        FROM (SELECT {keyed.parts}, n, {olds} AS cells, {doubt} AS doubt FROM {source}) s
        FULL JOIN (SELECT {keyed.parts}, n, {news} AS cells FROM {target}) t USING ({keyed.parts})
        WHERE s.cells IS DISTINCT FROM t.cells OR s.doubt
        ORDER BY coalesce(t.n, s.n), t.n"""
    for old_row, old, new_row, new in keyed.store.stream(query):
        yield (old_row, *old.split("\0")) if old_row else None, (new_row, *new.split("\0")) if new_row else None


def _with_repeated_keys(
    keyed: KeyedTables, pairs: Sequence[Pair], source: str, target: str
) -> Iterator[tuple[Row | None, Row | None]]:
    """Rows of the same text cancel out, first with first. What is left of each key is paired by likeness."""
    judged = [index for index, it in enumerate(pairs) if it not in keyed.key]
    identity = ", ".join([keyed.parts, *(f"v{index}" for index in judged)])
    sides = []
    for side, relation, columns in ((0, source, [it.source for it in pairs]), (1, target, [it.target for it in pairs])):
        cells = ", ".join(f"{column.sql} AS v{index}" for index, column in enumerate(columns))
        sides.append(f"SELECT {keyed.parts}, {side} AS side, n, {cells} FROM {relation}")
    query = f"FROM ({' UNION ALL '.join(sides)})"
    if all(pairs[index].equality.same_text_is_same_value for index in judged):
        query += f""" QUALIFY row_number() OVER (PARTITION BY {identity}, side ORDER BY n)
            > least(sum(side) OVER (PARTITION BY {identity}), sum(1 - side) OVER (PARTITION BY {identity}))"""
    width = len(keyed.key)
    equalities = {index + 1: pairs[index].equality for index in judged}
    for _, group in groupby(keyed.store.stream(f"{query} ORDER BY {keyed.parts}, n"), key=lambda row: row[:width]):
        rows: tuple[list[Row], list[Row]] = ([], [])
        for row in group:
            rows[row[width]].append(row[width + 1 :])
        yield from pair_up(*rows, equalities)
