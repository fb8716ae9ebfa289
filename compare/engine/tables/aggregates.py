"""How two tables' totals differ, in all and by group."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from compare.engine.errors import CompareError
from compare.engine.tables.columns import Pair
from compare.engine.tables.records import TotalChange
from compare.engine.tables.table import Column, Table
from compare.engine.tables.totals import tally
from compare.engine.tables.values.cells import Spelling, canonical
from compare.engine.tables.values.numbers import EXACT, plain

MAX_GROUPS = 10_000
ROW_COUNT = "Number of rows"

Group = tuple[str, ...]
Grouping = Sequence[tuple[Column, Spelling]]


def total_changes(source: Table, target: Table, pairs: Sequence[Pair]) -> list[TotalChange]:
    changes = []
    for pair in _measures(pairs):
        before, after = (
            _total(source, pair.source, pair.equality.source),
            _total(target, pair.target, pair.equality.target),
        )
        changes.append(_change(source, target, pair, before, after))
    return changes


def group_changes(source: Table, target: Table, pairs: Sequence[Pair], groups: Sequence[Pair]) -> list[TotalChange]:
    """For each group, its number of rows and then each total."""
    old_groups = [(it.source, it.equality.source) for it in groups]
    new_groups = [(it.target, it.equality.target) for it in groups]
    old_counts, new_counts = _counts(source, old_groups), _counts(target, new_groups)
    sums = [
        (
            it,
            _sums(source, it.source, it.equality.source, old_groups),
            _sums(target, it.target, it.equality.target, new_groups),
        )
        for it in _measures(pairs)
        if it not in groups
    ]
    changes = []
    for group in sorted(old_counts.keys() | new_counts.keys()):
        old, new = old_counts[group], new_counts[group]
        cited = [source.cite_column(groups[0].source), target.cite_column(groups[0].target)]
        changes.append(TotalChange(ROW_COUNT, str(old), str(new), str(new - old), old != new, True, list(group), cited))
        changes += [_change(source, target, pair, before[group], after[group], group) for pair, before, after in sums]
    return changes


def _measures(pairs: Sequence[Pair]) -> list[Pair]:
    return [it for it in pairs if it.source.total is not None and it.target.total is not None]


def _change(
    source: Table, target: Table, pair: Pair, before: Decimal, after: Decimal, group: Group = ()
) -> TotalChange:
    complete = not any(column.errors or column.strays for column in (pair.source, pair.target))
    differs = not pair.equality.numbers_agree(before, after)
    change = plain(EXACT.subtract(after, before))
    cited = [source.cite_column(pair.source), target.cite_column(pair.target)]
    return TotalChange(pair.name, plain(before), plain(after), change, differs, complete, list(group), cited)


def _total(table: Table, column: Column, spelling: Spelling) -> Decimal:
    if column.total is not None and spelling.decimal_comma == column.spelling.decimal_comma:
        return column.total
    return tally(table, column, spelling)[()].total


def _counts(table: Table, grouping: Grouping) -> dict[Group, int]:
    names = ", ".join(column.sql for column, _ in grouping)
    found = table.store.all(f"SELECT {names}, count(*) FROM {table.summable} GROUP BY ALL LIMIT {MAX_GROUPS + 1}")
    if len(found) > MAX_GROUPS:
        raise CompareError(f"“{table.name}” has more than the limit of {MAX_GROUPS:,} groups. Group by other columns.")
    counts: dict[Group, int] = defaultdict(int)
    for *texts, count in found:
        counts[_group(texts, grouping)] += count
    return counts


def _sums(table: Table, column: Column, spelling: Spelling, grouping: Grouping) -> dict[Group, Decimal]:
    sums: dict[Group, Decimal] = defaultdict(Decimal)
    for texts, found in tally(table, column, spelling, [it for it, _ in grouping]).items():
        group = _group(texts, grouping)
        sums[group] = EXACT.add(sums[group], found.total)
    return sums


def _group(texts: Sequence[str | None], grouping: Grouping) -> Group:
    return tuple(str(canonical(text, spelling)) for text, (_, spelling) in zip(texts, grouping, strict=True))
