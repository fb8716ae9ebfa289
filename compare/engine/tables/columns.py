"""Which column of the target is which of the source."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from compare.engine.options import Tolerance
from compare.engine.tables.roles import is_measure
from compare.engine.tables.spellings import equality_of
from compare.engine.tables.table import Column, Table, folded
from compare.engine.tables.values.cells import Equality, canonical
from compare.engine.tables.values.dates import read_moment, read_month

LEAST_AGREEMENT = 0.5  # beyond what chance would give
SKETCH_VALUES = 1000


class Pair(NamedTuple):
    source: Column
    target: Column
    equality: Equality

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def is_renamed(self) -> bool:
        return _dated(self.source.header) != _dated(self.target.header)

    def is_called(self, name: str) -> bool:
        return self.source.is_called(name) or self.target.is_called(name)


def find_column(columns: Sequence[Column], name: str) -> Column | None:
    exact = (it for it in columns if it.name == name)
    return next(exact, None) or next((it for it in columns if it.is_called(name)), None)


def paired(source: Column, target: Column, tolerance: Tolerance | None = None) -> Pair:
    return Pair(source, target, equality_of(source, target, tolerance))


def match_by_name(source: Table, target: Table, mapping: Mapping[str, str]) -> list[tuple[Column, Column]]:
    left, right, matches = list(source.columns), list(target.columns), []

    def match(old: Column | None, new: Column | None) -> None:
        if old and new:
            left.remove(old)
            right.remove(new)
            matches.append((old, new))

    for old_name, new_name in mapping.items():
        match(find_column(left, old_name), find_column(right, new_name))
    for spell in (str, folded, _dated):
        namesakes: dict[str, list[Column]] = {}
        for column in right:
            namesakes.setdefault(spell(column.header or column.name), []).append(column)
        for column in list(left):
            # Repeated names go by their order, unless one of them holds this column's very values.
            options = [it for it in namesakes.get(spell(column.header or column.name), []) if it in right]
            same = [it for it in options if len(options) > 1 and sorted(it.sample) == sorted(column.sample)]
            rivals = [it for it in left if it is not column and it.header == column.header]
            free = [it for it in options if not any(sorted(it.sample) == sorted(rival.sample) for rival in rivals)]
            match(column, next(iter(same + free + options), None))
    return matches


def _dated(name: str) -> str:
    """A heading that is a date cell is named by its day, and shows as “Mar-26” in an export."""
    if month := read_month(name):
        return f"{month}-01"
    return read_moment(name) or folded(name)


def match_by_contents(
    source: Table, target: Table, left: list[Column], right: list[Column]
) -> list[tuple[Column, Column]]:
    """Without a key to line up the rows, only columns of largely the same, distinct values can be told to be one."""
    olds, news = (
        {it: _sketch(table, it) for it in columns if not is_measure(it) and len(set(it.sample)) > len(it.sample) / 2}
        for table, columns in ((source, left), (target, right))
    )
    return _best_first(
        (len(before & after) / min(len(before), len(after)), old, new)
        for old, before in olds.items()
        for new, after in news.items()
        if len(before & after) > 1
    )


def match_by_rows(
    left: list[Column], right: list[Column], rows: Sequence[Sequence[str | None]]
) -> list[tuple[Column, Column]]:
    """`rows` hold the cells of `left` and then of `right`, for rows with the same key."""
    cells = list(zip(*rows, strict=True)) or [()] * (len(left) + len(right))
    values = [[canonical(text, it.spelling) for text in texts] for it, texts in zip(left + right, cells, strict=True)]
    return _best_first(
        (_agreement(old, new, before, after), old, new)
        for old, before in zip(left, values, strict=False)
        for new, after in zip(right, values[len(left) :], strict=True)
    )


def _agreement(old: Column, new: Column, before: list[str], after: list[str]) -> float:
    same = sum(a == b for a, b in zip(before, after, strict=True))
    if not same or not any(before):
        return 0
    counts = Counter(after)
    by_chance = sum(counts[value] for value in before) / len(before)
    if by_chance == len(before):  # one value throughout, which only the name or the place can tell from any other
        return LEAST_AGREEMENT if old.position == new.position or set(old.words) & set(new.words) else 0
    if same < len(before) and same < 3 and not set(old.words) & set(new.words) and old.position != new.position:
        return 0
    return (same - by_chance) / (len(before) - by_chance)


def _best_first(scored: Iterable[tuple[float, Column, Column]]) -> list[tuple[Column, Column]]:
    matches, taken = [], set[Column]()
    for score, old, new in sorted(scored, key=lambda it: (-it[0], abs(it[1].position - it[2].position))):
        if score >= LEAST_AGREEMENT and taken.isdisjoint((old, new)):
            matches.append((old, new))
            taken |= {old, new}
    return matches


def _sketch(table: Table, column: Column) -> set[str]:
    """Values picked by their hash, so that two large tables pick the same ones whatever their order."""
    values = f"SELECT DISTINCT {column.sql} FROM {table.relation} WHERE {column.sql} IS NOT NULL"
    found = table.store.all(f"{values} ORDER BY hash({column.sql}) LIMIT {SKETCH_VALUES}")
    return {canonical(text, column.spelling) for (text,) in found}
