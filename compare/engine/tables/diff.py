"""One table against another."""

from dataclasses import dataclass, field

from compare.engine.errors import CompareError
from compare.engine.evidence import Conclusion, Doubt
from compare.engine.options import Options
from compare.engine.phrases import quoted
from compare.engine.tables import conclusions, surroundings
from compare.engine.tables.aggregates import group_changes, total_changes
from compare.engine.tables.columns import Pair
from compare.engine.tables.facts import ambiguity
from compare.engine.tables.keyed import KeyedTables
from compare.engine.tables.keyless import count_unmatched
from compare.engine.tables.matching import Match, match_tables
from compare.engine.tables.records import ColumnChanges, ComparedColumn, KeyOrigin, Rename, RowCounts, TableDiff
from compare.engine.tables.rows import diff_rows
from compare.engine.tables.table import Column, Table
from studio.phrases import counted


@dataclass
class Outcome:
    diff: TableDiff
    conclusions: list[Conclusion] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    figures: int = 0  # those of a document's table that were checked


def diff_tables(source: Table, target: Table, options: Options) -> Outcome:
    return diff_matched(source, target, match_tables(source, target, options), options)


def diff_matched(source: Table, target: Table, match: Match, options: Options, is_extract: bool = False) -> Outcome:
    """An extract's sums and headings are its own, so only its cells are compared."""
    key = match.keyed.key if match.keyed else []
    focus_columns = [term for term in options.focus if any(it.is_called(term) for it in match.pairs)]

    def is_wanted(*columns: Column) -> bool:
        return not any(it.is_called(name) for it in columns for name in options.ignore) and (
            not focus_columns or any(it.is_called(term) for it in columns for term in focus_columns)
        )

    pairs = [it for it in match.pairs if it in key or is_wanted(it.source, it.target)]
    added, removed = list(filter(is_wanted, match.added)), list(filter(is_wanted, match.removed))
    renamed = [it for it in pairs if it.is_renamed and not is_extract]
    diff = TableDiff(
        source=source.cite_whole(),
        target=target.cite_whole(),
        source_rows=source.row_count,
        target_rows=target.row_count,
        columns=ColumnChanges(
            [it.name for it in added], [it.name for it in removed], [Rename(it.name, it.target.name) for it in renamed]
        ),
        shared=[it.name for it in match.pairs],
        compared=[
            ComparedColumn(it.name, it.target.name, it.source.letters, it.target.letters, it in key) for it in pairs
        ],
        totals=total_changes(source, target, [it for it in pairs if it not in key and not is_extract]),
    )
    outcome = Outcome(diff, doubts=[doubt for it in pairs if (doubt := _doubt(it))])
    outcome.warnings = [] if is_extract else _warnings(source, target, pairs)
    if match.keyed:
        words = [term for term in options.focus if term not in focus_columns]
        _by_key(outcome, source, target, match, match.keyed, pairs, words, options)
    elif pairs and not is_extract:
        _without_key(outcome, source, target, pairs)
    elif not is_extract:
        diff.differs = not match.pairs
        outcome.conclusions += conclusions.of_unrelated(source, target, shares_columns=bool(match.pairs))
    if is_extract:
        return outcome
    stated = surroundings.differences(source, target, pairs)
    unasked = [it for it in renamed if not any(it.source.is_called(name) for name in options.mapping)]
    diff.differs |= bool(added or removed or unasked or stated)
    if match.pairs:
        outcome.conclusions += conclusions.of_columns(source, target, added, removed, renamed)
    outcome.conclusions += conclusions.of_totals(diff.totals) + stated
    _by_group(outcome, source, target, match.pairs, pairs, options)
    return outcome


def _by_key(
    outcome: Outcome,
    source: Table,
    target: Table,
    match: Match,
    keyed: KeyedTables,
    pairs: list[Pair],
    words: list[str],
    options: Options,
) -> None:
    diff, rows = outcome.diff, source.row_count
    if source.within or target.within:  # an extract is matched with only some of the data's rows
        [rows] = source.store.one(f"SELECT count(*) FROM {keyed.source}")
    if words:
        if unmatched := keyed.narrow_to(words, match.pairs):
            outcome.warnings.append(f"The focus {quoted(unmatched)} is in no column's name and in no row.")
        if len(unmatched) < len(words):
            [rows] = source.store.one(f"SELECT count(*) FROM {keyed.source}")
            outcome.warnings.append("Only the rows in focus were compared. Totals are those of the whole tables.")
    found = diff_rows(keyed, pairs, options.listed_rows)
    added, removed, changed = (found.counts[it] for it in ("added", "removed", "changed"))
    origin: KeyOrigin = "given" if options.key else "inferred"
    diff.rows = RowCounts([it.name for it in keyed.key], origin, added, removed, changed, rows - removed - changed)
    diff.changes, diff.differs = found.changes, bool(diff.rows.differing)
    for column in diff.compared:
        column.changed = found.changed_cells[column.source]
    outcome.conclusions += conclusions.of_rows(source, target, diff, diff.rows, pairs)
    if found.repeated_keys:
        outcome.warnings.append(
            f"The key is not unique: {counted(found.repeated_keys, 'duplicate key')}, such as "
            f"{quoted([', '.join(found.first_repeated_key)])}. Rows that share a key were paired by likeness."
        )
    if len(found.changes) < diff.rows.differing:
        outcome.warnings.append(
            f"Only {len(found.changes):,} of {diff.rows.differing:,} differing rows are listed. The counts cover all."
        )
    if added and removed and not diff.rows.overlap:
        outcome.warnings.append("No key is in both tables. Check that the key is the right one.")


def _without_key(outcome: Outcome, source: Table, target: Table, pairs: list[Pair]) -> None:
    unmatched = count_unmatched(source, target, pairs)
    outcome.diff.differs = any(unmatched)
    outcome.conclusions += conclusions.of_keyless(source, target, *unmatched)
    outcome.warnings.append(
        "No usable key was found, so the tables are compared only as a whole. Name a key to match rows."
    )


def _by_group(
    outcome: Outcome, source: Table, target: Table, shared: list[Pair], pairs: list[Pair], options: Options
) -> None:
    groups = [pair for name in options.group_by for pair in [it for it in shared if it.is_called(name)][:1]]
    if len(groups) < len(options.group_by):
        outcome.warnings.append(
            f"There are no totals by {quoted(options.group_by)}: the columns that both tables have are "
            f"{quoted(it.name for it in shared) or 'none'}."
        )
    elif groups:
        measures = [it for it in pairs if any(total.column == it.name for total in outcome.diff.totals)]
        try:
            outcome.diff.group_totals = group_changes(source, target, measures, groups)
        except CompareError as error:
            outcome.warnings.append(str(error))
        else:
            outcome.diff.group_by = [it.name for it in groups]
            outcome.conclusions += conclusions.of_groups(source, target, groups, outcome.diff.group_totals)


def _doubt(pair: Pair) -> Doubt | None:
    if not pair.equality.other_reading:
        return None
    role, column = ("source", pair.source) if pair.source.ambiguous else ("target", pair.target)
    if column.kind == "date":
        return Doubt(f"In the {role}, {ambiguity(column)} Say which: --dates day-first or month-first.", "dates")
    return Doubt(f"In the {role}, {ambiguity(column)} Say which: --decimal point or comma.", "decimal")


def _warnings(source: Table, target: Table, pairs: list[Pair]) -> list[str]:
    warnings = []
    for pair in pairs:
        if errors := pair.source.errors + pair.target.errors:
            warnings.append(
                f"“{pair.name}” has {counted(errors, 'cell')} with an error or no result, compared as text."
            )
    return warnings + surroundings.left_out(source, target)
