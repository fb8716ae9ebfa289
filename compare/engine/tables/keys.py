"""The columns that say which row of the target is which of the source."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from compare.engine.errors import CompareError
from compare.engine.phrases import quoted
from compare.engine.tables.columns import Pair, find_column
from compare.engine.tables.keyed import KeyedTables
from compare.engine.tables.roles import is_identifier, is_measure, is_named_as_key, is_period, is_row_counter
from compare.engine.tables.table import Column, Table

MAX_PARTS = 5
MAX_PART_CANDIDATES = 10
MAX_TRIED = 12
NEARLY_UNIQUE = 0.95
MOSTLY_UNIQUE = 0.6
LEAST_OVERLAP = 0.1


class MissingKey(CompareError):
    pass


def named_key(source: Table, target: Table, pairs: Sequence[Pair], names: Sequence[str]) -> list[Pair]:
    key = []
    for name in names:
        old, new = find_column(source.columns, name), find_column(target.columns, name)
        pair = next((it for it in pairs if it.source is old), None) or next(
            (it for it in pairs if it.target is new), None
        )
        if not pair:
            lacking = [
                (role, it) for role, it, found in (("source", source, old), ("target", target, new)) if not found
            ]
            raise MissingKey(
                " ".join(
                    f"The key column “{name}” is not in the {role}, “{table.name}”. "
                    f"Its columns are {quoted((it.name for it in table.columns), at_most=100)}."
                    for role, table in lacking
                )
                or f"The key column “{name}” has no partner, since the column mapping gave it to another."
            )
        if pair not in key:
            key.append(pair)
    return key


def infer_key(source: Table, target: Table, pairs: Sequence[Pair]) -> KeyedTables | None:
    """An id if there is one. Otherwise, of the sets of columns that tell all rows apart, the one that matches most."""
    parts = [it for it in pairs if _may_be_part(it.source, source) and _may_be_part(it.target, target)]
    ids = [it for it in parts if is_named_as_key(it.source) or is_named_as_key(it.target)]
    repeating = []
    for pair in ids:
        if _sampled_share(source, target, [pair]) >= MOSTLY_UNIQUE:
            keyed = KeyedTables(source, target, [pair])
            if keyed.distinct_share == 1 and (pair is parts[0] or keyed.shared_keys):
                return keyed
            repeating.append(keyed)
    rows = min(source.row_count, target.row_count)
    parts = (ids + [it for it in parts if it not in ids])[:MAX_PART_CANDIDATES]
    best: KeyedTables | None = None
    for keyed in _unique_keys(source, target, parts):
        if keyed.shared_keys >= LEAST_OVERLAP * rows and (not best or keyed.shared_keys > best.shared_keys):
            best = keyed
        if best and best.shared_keys == rows:
            break
    repeating = [it for it in repeating if it.shared_keys]
    likeliest = max(repeating, key=lambda it: it.distinct_share, default=None)
    if likeliest and likeliest.distinct_share >= (NEARLY_UNIQUE if best else MOSTLY_UNIQUE):
        return best if best and best.shared_keys > likeliest.shared_keys else likeliest
    return best


def _may_be_part(column: Column, table: Table) -> bool:
    if is_measure(column) or is_row_counter(column) or column.errors:
        return False
    unnamed_figure = column.kind == "number" and not is_identifier(column) and not is_period(column)
    return not (unnamed_figure and column is table.columns[-1] and len(table.columns) > 1)


def _unique_keys(source: Table, target: Table, parts: list[Pair]) -> Iterator[KeyedTables]:
    found: list[set[Pair]] = []
    every = (list(it) for size in range(1, MAX_PARTS + 1) for it in combinations(parts, size))
    minimal = (it for it in every if not any(key <= set(it) for key in found) and not _is_lone_figure(it, source))
    for key in islice((it for it in minimal if _sampled_share(source, target, it) == 1), MAX_TRIED):
        keyed = KeyedTables(source, target, sorted(key, key=lambda it: it.source.position))
        if keyed.distinct_share == 1:
            found.append(set(key))
            yield keyed


def _is_lone_figure(key: list[Pair], source: Table) -> bool:
    """Whole numbers that happen to differ in every row, and neither lead the table nor are named as a label."""
    column = key[0].source
    labels = is_identifier(column) or is_period(column) or column is source.columns[0]
    return len(key) == 1 and column.kind == "number" and not labels


def _sampled_share(source: Table, target: Table, key: list[Pair]) -> float:
    shares = [1.0]
    for table, columns in ((source, [it.source for it in key]), (target, [it.target for it in key])):
        indexes = [table.columns.index(column) for column in columns]
        if table.sample:
            shares.append(len({tuple(row[it] for it in indexes) for row in table.sample}) / len(table.sample))
    return min(shares)
