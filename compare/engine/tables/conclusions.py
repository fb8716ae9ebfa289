"""A table diff in sentences, each with its level and its citations."""

import re
from collections.abc import Sequence
from decimal import Decimal

from compare.engine.evidence import Citation, Conclusion
from compare.engine.phrases import listed, quoted
from compare.engine.tables.columns import Pair
from compare.engine.tables.model.figures import same_unit
from compare.engine.tables.model.labels import label_of, title_of
from compare.engine.tables.readers.layout import is_total
from compare.engine.tables.records import RowChange, RowCounts, TableDiff, TotalChange
from compare.engine.tables.table import Column, Table
from compare.engine.tables.values.numbers import plain, read_number
from studio.phrases import counted

CITED_ROWS = 3
AMOUNT = re.compile(r"[$€£¥]\s?\d(?:[\d.,]*\d)?(?:k|m|bn)?|\d(?:[\d.,]*\d)?\s?[%€]")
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


def of_stated_totals(source: Table, target: Table, pairs: Sequence[Pair]) -> list[Conclusion]:
    found = []
    for pair in pairs:
        olds, news = source.stated_totals(pair.source), target.stated_totals(pair.target)
        # A subtotal may stand above the total. Where one side has more of them, only the last are alike.
        both = zip(olds, news, strict=True) if len(olds) == len(news) else zip(olds[-1:], news[-1:], strict=False)
        for old, new in both if pair.source.kind == "number" else ():
            if pair.equality.holds(old[1], new[1]):
                continue
            text = f"The total row gives {old[1]} for “{pair.name}” in the source, and {new[1]} in the target."
            found.append(
                Conclusion("aggregate", text, [source.cite(pair.source, *old), target.cite(pair.target, *new)])
            )
    return found


def of_titles(source: Table, target: Table) -> list[Conclusion]:
    """Labelled figures above the table, such as an opening balance, are data, though they are not rows."""
    old, new = (
        {
            cells[0]: (n, figures)
            for n, cells in table.titles
            if (figures := list(filter(None, map(read_number, cells[1:]))))
        }
        for table in (source, target)
    )
    return [
        Conclusion(
            "aggregate",
            f"Above the table, the figures for {quoted([label])} differ.",
            [source.cite(source.columns[0], old[label][0]), target.cite(target.columns[0], new[label][0])],
        )
        for label in old
        if label in new and old[label][1] != new[label][1]
    ]


def of_notes(source: Table, target: Table) -> list[Conclusion]:
    """An amount in a note is data too. A note's other changes, such as the time of an export, are only warned of."""
    old, new = ([it for line in remarks_below(table) for it in AMOUNT.findall(line)] for table in (source, target))
    if not (old and new) or old == new:
        return []
    text = f"The notes below the table give {listed(old)} in the source, and {listed(new)} in the target."
    return [Conclusion("aggregate", text, [source.cite_whole(), target.cite_whole()])]


def remarks_below(table: Table) -> list[str]:
    """The notes, with those that a comma has split into cells."""
    return [",".join(filter(None, cells)) for _, cells in table.footers if not is_total(cells)]


def of_units(source: Table, target: Table, pairs: Sequence[Pair]) -> list[Conclusion]:
    """Equal cells are other amounts under “£m” than under “£000”, whether a row of units or a title says so."""
    found = [
        Conclusion(
            "aggregate",
            f"“{it.name}” is in {it.source.unit} in the source, and {it.target.unit} in the target.",
            [source.cite_column(it.source), target.cite_column(it.target)],
        )
        for it in pairs
        if it.source.unit and it.target.unit and _unit_meant(it.source.unit) != _unit_meant(it.target.unit)
    ]
    old, new = (title_of([" ".join(cells) for _, cells in it.titles], it.notes) for it in (source, target))
    if all(it.unit or it.scale != 1 for it in (old, new)) and (
        old.scale != new.scale or (old.unit and new.unit and not same_unit(old.unit, new.unit))
    ):
        text = "The titles or notes give the figures in different units."
        found.append(Conclusion("aggregate", text, [source.cite_whole(), target.cite_whole()]))
    return found


def _unit_meant(text: str) -> object:
    label = label_of(text)
    return label if label.unit else text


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
