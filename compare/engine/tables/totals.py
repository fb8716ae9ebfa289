"""Exact sums of a column, in all or by group."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from compare.engine.tables.store import Store
from compare.engine.tables.table import Column, Delta, Table
from compare.engine.tables.values.cells import ERROR, Spelling, read_cell
from compare.engine.tables.values.numbers import EXACT, Number

# A number this short, with no exponent, has no more decimals than the type, and a sum of many cannot overflow it.
SQL_DECIMAL, SQL_LENGTH = "DECIMAL(38, 14)", 15


@dataclass
class Tally:
    total: Decimal = Decimal(0)
    lowest: Decimal | None = None
    highest: Decimal | None = None
    strays: int = 0
    first_stray: str = ""

    def add(self, total: Decimal, lowest: Decimal, highest: Decimal) -> None:
        self.total = EXACT.add(self.total, total)
        self.lowest = lowest if self.lowest is None else min(self.lowest, lowest)
        self.highest = highest if self.highest is None else max(self.highest, highest)


def tally(
    table: Table, column: Column, spelling: Spelling, groups: Sequence[Column] = ()
) -> dict[tuple[str | None, ...], Tally]:
    """By the text of the groups' cells. DuckDB sums the plainly written numbers, and Python the rest."""
    if groups or table.subtotal_rows:
        return _tally(table.store, table.summable, column, spelling, groups)
    if (key := (column.position, spelling)) not in table.tallies:
        derived = _from_base(table.delta, column, spelling) if table.delta else None
        table.tallies[key] = {(): derived} if derived else _tally(table.store, table.relation, column, spelling)
    return table.tallies[key]


def _from_base(delta: Delta, column: Column, spelling: Spelling) -> Tally | None:
    """None if the lowest or the highest may have gone with the removed rows."""
    base = tally(delta.base, column, spelling).get(())
    removed, added = (_tally(delta.base.store, it, column, spelling)[()] for it in (delta.removed, delta.added))
    if not base or base.strays or delta.base.subtotal_rows or base.lowest is None or base.highest is None:
        return None
    found = Tally(EXACT.subtract(base.total, removed.total), base.lowest, base.highest, added.strays, added.first_stray)
    if added.lowest is not None and added.highest is not None:
        found.add(added.total, added.lowest, added.highest)
    has_lowest = found.lowest != removed.lowest or found.lowest == added.lowest
    return found if has_lowest and (found.highest != removed.highest or found.highest == added.highest) else None


def _tally(
    store: Store, relation: str, column: Column, spelling: Spelling, groups: Sequence[Column] = ()
) -> dict[tuple[str | None, ...], Tally]:
    found: dict[tuple[str | None, ...], Tally] = defaultdict(Tally)
    text = column.sql
    digits = f"replace(replace({text}, '.', '?'), ',', '.')" if spelling.decimal_comma else text
    fits = f"strlen({text}) <= {SQL_LENGTH} AND NOT contains({text}, 'e') AND NOT contains({text}, 'E')"
    value = f"CASE WHEN {fits} THEN try_cast({digits} AS {SQL_DECIMAL}) END"
    by = "".join(f"{group.sql}, " for group in groups)
    values = f"(SELECT {by}{text} AS text, {value} AS value FROM {relation})"
    unread = 0
    sums = f"SELECT {by}sum(value), min(value), max(value), count(text) - count(value) FROM {values} GROUP BY ALL"
    for *group, total, lowest, highest, left in store.all(sums):
        unread += left
        if total is not None:
            found[tuple(group)].add(total, lowest, highest)
    if unread:
        rest = f"SELECT {by}text, count(*) FROM {values} WHERE value IS NULL AND text IS NOT NULL GROUP BY ALL"
        for *group, written, count in store.stream(rest):
            into = found[tuple(group)]
            if isinstance(number := read_cell(written, spelling), Number):
                into.add(EXACT.multiply(number.value, count), number.value, number.value)
            elif number and not ERROR.fullmatch(number):
                into.strays, into.first_stray = into.strays + count, min(into.first_stray or number, number)
    return found
