"""All the tables of one file against all those of another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from compare.engine.evidence import Checked, Conclusion, Doubt
from compare.engine.options import Options
from compare.engine.phrases import quoted
from compare.engine.tables.columns import find_column
from compare.engine.tables.diff import Outcome, diff_tables
from compare.engine.tables.extracts import diff_extract, figures_in, meaning_of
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
    doubts: list[Doubt] = field(default_factory=list)
    checked: list[Checked] = field(default_factory=list)
    figures: int = 0  # those of a document's tables that were checked


def compare_sheets(sources: Sequence[Table], targets: Sequence[Table], options: Options) -> SheetsOutcome:
    """For two tabular files. A named key must be in at least one pair of sheets; the others get an inferred one."""
    pairs = _pair_sheets(sources, targets, options) or [(sources[0], targets[0])]
    result = _diff_pairs(pairs, options, key_required=True)
    result.warnings += _unknown_names([*sources, *targets], options)
    result.checked = _checked(sources, targets, result.diffs)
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
    """For the tables of two documents."""
    return _diff_pairs(_pair_sheets(sources, targets, options), options, key_required=False)


def compare_with_data(sources: Sequence[Table], targets: Sequence[Table], options: Options) -> SheetsOutcome:
    """For a document's tables against data, either way round. Several may each show a part of one sheet."""
    shown, sheets = (sources, targets) if all(it.within for it in sources) else (targets, sources)
    partners = {it: sheet for it in shown if (sheet := _sheet_shown_by(it, sheets, options))}
    pairs = [(it, sheet) if shown is sources else (sheet, it) for it, sheet in partners.items()]
    result = _diff_pairs(pairs, options, key_required=False, diff=diff_extract)
    if total := sum(map(figures_in, shown)):
        result.checked = [Checked("table figure", min(result.figures, total), total)]
    if left := [it.name for it in shown if it not in partners]:
        result.warnings.append(f"Not checked, since the data has no table like it: {quoted(left)}.")
    return result


def _sheet_shown_by(table: Table, sheets: Sequence[Table], options: Options) -> Table | None:
    """The one that has its columns, or its rows' names."""
    renames = {folded(one): folded(other) for pair in options.mapping.items() for one, other in (pair, pair[::-1])}
    labels = {folded(it) for it in table.columns[0].sample} if table.columns[0].kind != "number" else set()
    scores = {}
    for sheet in sheets:
        known = {name for it in sheet.model.columns for name in (meaning_of(it), folded(it.header))}
        names = ((meaning_of(it), folded(it.header), renames.get(folded(it.header))) for it in table.model.columns)
        shared = sum(not known.isdisjoint(it) for it in names)
        rows = max(len(labels.intersection(map(folded, it.sample))) for it in sheet.columns) if labels else 0
        has_columns = shared > 1 and shared / min(len(table.columns), len(sheet.columns)) >= LEAST_SHARED_COLUMNS
        if has_columns or (rows > max(1, len(labels) / 2) and figures_in(table)):
            scores[sheet] = (has_columns, shared, rows)
    return max(scores, key=scores.__getitem__, default=None)


def _diff_pairs(
    pairs: list[tuple[Table, Table]],
    options: Options,
    key_required: bool,
    diff: Callable[[Table, Table, Options], Outcome] = diff_tables,
) -> SheetsOutcome:
    outcomes: dict[int, Outcome] = {}
    missing: dict[int, MissingKey] = {}
    for index, (source, target) in enumerate(pairs):
        key = options.sheet_keys.get(_name_of(source, target), options.key)
        try:
            outcomes[index] = diff(source, target, replace(options, key=key))
        except MissingKey as error:
            missing[index] = error
    if key_required and not outcomes:
        raise MissingKey(" ".join(map(str, missing.values())))
    for index, cause in missing.items():
        outcomes[index] = diff(*pairs[index], replace(options, key=[]))
        outcomes[index].warnings.insert(0, str(cause))
    result = SheetsOutcome()
    for index, (source, target) in enumerate(pairs):
        outcome = outcomes[index]
        outcome.diff.name = _name_of(source, target)
        prefix = f"{outcome.diff.name}: " if len(pairs) > 1 or source.within or target.within else ""
        result.diffs.append(outcome.diff)
        result.conclusions += [replace(it, text=prefix + it.text) for it in outcome.conclusions]
        result.doubts += [replace(it, text=prefix + it.text) for it in outcome.doubts]
        result.warnings += [prefix + text for text in outcome.warnings]
        result.differs |= outcome.diff.differs
        result.figures += outcome.figures
    return result


def _name_of(source: Table, target: Table) -> str:
    return target.name if target.within and not source.within else source.name


def _checked(sources: Sequence[Table], targets: Sequence[Table], diffs: list[TableDiff]) -> list[Checked]:
    """A row or a column that both sides have counts once."""
    rows = columns = Checked("", 0, 0)
    for diff in diffs:
        total = diff.source_rows + diff.rows.added if diff.rows else max(diff.source_rows, diff.target_rows)
        seen = diff.rows.differing + diff.rows.unchanged if diff.rows else total * bool(diff.compared)
        rows = Checked("row", rows.checked + seen, rows.total + total)
        unshared = len(diff.columns.added) + len(diff.columns.removed)
        columns = Checked("column", columns.checked + len(diff.compared), columns.total + len(diff.shared) + unshared)
    sheets = len(sources) + len(targets) - len(diffs)
    return [rows, columns, *([Checked("sheet", len(diffs), sheets)] if sheets > 1 else [])]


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
    no_sheets = [name for name in options.sheet_keys if all(name != table.name for table in tables)]
    return [f"Neither file has a sheet {quoted(no_sheets)} to give a key."] * bool(no_sheets) + [
        f"Neither file has a column {quoted(unknown)} to {use}."
        for use, names in uses
        if (unknown := [name for name in names if not find_column(columns, name)])
    ]
