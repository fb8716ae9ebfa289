"""A table diff in sentences, each with its level and its citations."""

from collections.abc import Sequence
from decimal import Decimal

from compare.engine.evidence import Citation, Conclusion
from compare.engine.phrases import listed, quoted
from compare.engine.tables.columns import Pair
from compare.engine.tables.records import RowChange, RowCounts, TableDiff, TotalChange
from compare.engine.tables.table import Column, Table
from compare.engine.tables.values.numbers import plain
from studio.phrases import counted

CITED_ROWS = 3
MAX_COLUMN_CONCLUSIONS = 20


def of_rows(source: Table, target: Table, diff: TableDiff, rows: RowCounts, pairs: Sequence[Pair]) -> list[Conclusion]:
    key = next(it for it in pairs if it.name == rows.key[0])
    by = f"the {rows.key_origin} key {quoted(rows.key)}"
    overlap = f"{counted(rows.overlap, 'row is', 'rows are')} in both tables, matched by {by}"
    outcome = f"{rows.changed:,} changed and {rows.unchanged:,} did not" if rows.changed else "none changed"
    if len(pairs) == len(rows.key):
        outcome = "there is no other column to compare"
    cited = [source.cite_column(key.source), target.cite_column(key.target)]
    found = [Conclusion("row", f"{overlap}; {outcome}.", cited)]
    for kind, count in (("added", rows.added), ("removed", rows.removed)):
        if count:
            examples = [it for it in diff.changes if it.change == kind][:CITED_ROWS]
            places = [place for it in examples for place in _cite(source, target, key, it)]
            found.append(Conclusion("row", f"{counted(count, 'row was', 'rows were')} {kind}.", places or cited))
    changed = [(pair, column.changed) for pair, column in zip(pairs, diff.compared, strict=True) if column.changed]
    for pair, count in sorted(changed, key=lambda it: -it[1])[:MAX_COLUMN_CONCLUSIONS]:
        text, places = f"“{pair.name}” changed in {counted(count, 'row')}", []
        if first := next(((row, it) for row in diff.changes for it in row.cells if it.column == pair.name), None):
            row, cell = first
            text += f"{', first' if count > 1 else ','} from {quoted([cell.before])} to {quoted([cell.after])}"
            places = _cite(source, target, pair, row)
        found.append(Conclusion("row", f"{text}.", places or cited))
    return found


def of_keyless(source: Table, target: Table, only_in_source: int, only_in_target: int) -> list[Conclusion]:
    text = f"No column or set of columns identifies the rows of both tables. {_sizes(source, target)} "
    if only_in_source or only_in_target:
        text += f"{only_in_source:,} of the source's and {only_in_target:,} of the target's have no equal in the other."
    else:
        text += "They are the same rows."
    return [Conclusion("aggregate", text, [source.cite_whole(), target.cite_whole()])]


def of_unrelated(source: Table, target: Table, shares_columns: bool) -> list[Conclusion]:
    text = "Every column that the tables share is ignored."
    if not shares_columns:
        old, new = (quoted(it.name for it in table.columns) for table in (source, target))
        text = f"The tables share no column, so their rows cannot be compared. The source has {old}; the target, {new}."
    cited = [source.cite_whole(), target.cite_whole()]
    return [Conclusion("aggregate", text, cited), Conclusion("aggregate", _sizes(source, target), cited)]


def of_columns(
    source: Table, target: Table, added: list[Column], removed: list[Column], renamed: list[Pair]
) -> list[Conclusion]:
    found = []
    for table, columns, verb in ((target, added, "added"), (source, removed, "removed")):
        if columns:
            text = f"{counted(len(columns), 'column was', 'columns were')} {verb}: {quoted(it.name for it in columns)}."
            found.append(Conclusion("aggregate", text, [table.cite_header(it) for it in columns[:CITED_ROWS]]))
    for pair in renamed:
        cited = [source.cite_header(pair.source), target.cite_header(pair.target)]
        found.append(Conclusion("aggregate", f"The column “{pair.name}” is now called “{pair.target.name}”.", cited))
    return found


def of_totals(totals: Sequence[TotalChange]) -> list[Conclusion]:
    found = []
    for total in [it for it in totals if it.differs][:MAX_COLUMN_CONCLUSIONS]:
        what = "total of" if total.complete else "sum of the cells that hold a number in"
        found.append(Conclusion("aggregate", f"The {what} “{total.column}” {_movement(total)}.", total.citations))
    return found


def of_groups(source: Table, target: Table, by: Sequence[Pair], totals: Sequence[TotalChange]) -> list[Conclusion]:
    groups = {tuple(it.group) for it in totals}
    differing = dict.fromkeys(", ".join(it.group) or "(empty)" for it in totals if it.differs)
    text = f"By {quoted(it.name for it in by)}, totals differ in {len(differing):,} of {counted(len(groups), 'group')}"
    cited = [source.cite_column(by[0].source), target.cite_column(by[0].target)]
    return [Conclusion("aggregate", f"{text}: {listed(differing)}." if differing else f"{text}.", cited)]


def _movement(total: TotalChange) -> str:
    before, after, change = (Decimal(it) for it in (total.before, total.after, total.change))
    share = f", or {abs(change / before):.2%}" if before and abs(change / before) >= Decimal("0.0001") else ""
    direction = "rose" if change > 0 else "fell"
    return f"{direction} from {plain(before, True)} to {plain(after, True)}, by {plain(change.copy_abs(), True)}{share}"


def _sizes(source: Table, target: Table) -> str:
    return f"The source has {counted(source.row_count, 'row')}, and the target {target.row_count:,}."


def _cite(source: Table, target: Table, pair: Pair, row: RowChange) -> list[Citation]:
    sides = ((source, pair.source, row.source_row), (target, pair.target, row.target_row))
    return [table.cite(column, number) for table, column, number in sides if number]
