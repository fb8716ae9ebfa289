"""All the tables of one file against all those of another."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from compare.engine.evidence import Conclusion
from compare.engine.options import Options
from compare.engine.phrases import quoted
from compare.engine.tables.columns import find_column
from compare.engine.tables.diff import Outcome, diff_tables
from compare.engine.tables.keys import MissingKey
from compare.engine.tables.records import TableDiff
from compare.engine.tables.table import Table, folded
from studio.phrases import counted

LEAST_SHARED_COLUMNS = 0.5


@dataclass
class SheetsOutcome:
    diffs: list[TableDiff] = field(default_factory=list)
    conclusions: list[Conclusion] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    differs: bool = False


def compare_sheets(sources: Sequence[Table], targets: Sequence[Table], options: Options) -> SheetsOutcome:
    """For two tabular files. A named key must be in at least one pair of sheets; the others get an inferred one."""
    pairs = _pair_sheets(sources, targets, options) or [(sources[0], targets[0])]
    result = _diff_pairs(pairs, options, key_required=True)
    result.warnings += _unknown_names([*sources, *targets], options)
    both_workbooks = sources[0].binary and targets[0].binary
    for tables, taken, verb in zip((sources, targets), zip(*pairs, strict=True), ("removed", "added"), strict=True):
        for table in tables:
            if table not in taken:
                fate = f"was {verb}" if both_workbooks else "has no counterpart, and was not compared"
                text = f"The sheet “{table.name}”, with {counted(table.row_count, 'row')}, {fate}."
                result.conclusions.append(Conclusion("aggregate", text, [table.cite_whole()]))
                result.differs |= both_workbooks
    return result


def compare_embedded(sources: Sequence[Table], targets: Sequence[Table], options: Options) -> SheetsOutcome:
    """For a document's tables, on one side or on both. Against data, a document may show only some rows and columns."""
    if not any(it.within for it in targets):  # several of a document's tables may each show a part of one sheet
        pairs = [pair for it in sources for pair in _pair_sheets([it], targets, options)]
    elif not any(it.within for it in sources):
        pairs = [pair for it in targets for pair in _pair_sheets(sources, [it], options)]
    else:
        pairs = _pair_sheets(sources, targets, options)
    result = _diff_pairs(pairs, options, key_required=False)
    result.differs = any(
        diff.rows and (diff.rows.changed or (diff.rows.removed if source.within else diff.rows.added))
        for diff, (source, _) in zip(result.diffs, pairs, strict=True)
    )
    compared = {table for pair in pairs for table in pair}
    if left := [table.name for table in (*sources, *targets) if table.within and table not in compared]:
        result.warnings.append(f"Not compared cell by cell, for want of a table with like columns: {quoted(left)}.")
    return result


def _diff_pairs(pairs: list[tuple[Table, Table]], options: Options, key_required: bool) -> SheetsOutcome:
    outcomes: dict[int, Outcome] = {}
    missing: dict[int, MissingKey] = {}
    for index, (source, target) in enumerate(pairs):
        try:
            outcomes[index] = diff_tables(source, target, options)
        except MissingKey as error:
            missing[index] = error
    if key_required and not outcomes:
        raise MissingKey(" ".join(map(str, missing.values())))
    for index, cause in missing.items():
        outcomes[index] = diff_tables(*pairs[index], replace(options, key=[]))
        outcomes[index].warnings.insert(0, str(cause))
    result = SheetsOutcome()
    for index, (source, target) in enumerate(pairs):
        outcome = outcomes[index]
        named = target if target.within and not source.within else source
        prefix = f"{named.name}: " if len(pairs) > 1 or named.within else ""
        result.diffs.append(outcome.diff)
        result.conclusions += [replace(it, text=prefix + it.text) for it in outcome.conclusions]
        result.warnings += [prefix + text for text in outcome.warnings]
        result.differs |= outcome.diff.differs
    return result


def _pair_sheets(sources: Sequence[Table], targets: Sequence[Table], options: Options) -> list[tuple[Table, Table]]:
    """By name where columns bear it out, then by the share of like columns, and of like first cells."""
    mapping = {folded(old): folded(new) for old, new in options.mapping.items()}
    olds = {it: {mapping.get(folded(column.name), folded(column.name)) for column in it.columns} for it in sources}
    news = {it: {folded(column.name) for column in it.columns} for it in targets}
    scored = []
    for source, old in olds.items():
        for target, new in news.items():
            shared = len(old & new)
            embedded = source.within or target.within
            same_name = not embedded and _sheet_name(source) == _sheet_name(target)
            alike = shared / min(len(old), len(new)) >= LEAST_SHARED_COLUMNS and (shared > 1 or not embedded)
            if alike or same_name:
                first_cells = len(set(source.columns[0].sample) & set(target.columns[0].sample))
                scored.append(((alike, same_name, shared / len(old | new), first_cells), source, target))
    pairs: dict[Table, Table] = {}
    for _, source, target in sorted(scored, key=lambda it: it[0], reverse=True):
        if source not in pairs and target not in pairs.values():
            pairs[source] = target
    return [(source, pairs[source]) for source in sources if source in pairs]


def _sheet_name(table: Table) -> str:
    return folded(table.name if table.binary else table.name.rpartition(".")[0])


def _unknown_names(tables: Sequence[Table], options: Options) -> list[str]:
    columns = [column for table in tables for column in table.columns]
    uses = (("ignore", options.ignore), ("map", [*options.mapping, *options.mapping.values()]))
    return [
        f"Neither file has a column {quoted(unknown)} to {use}."
        for use, names in uses
        if (unknown := [name for name in names if not find_column(columns, name)])
    ]
