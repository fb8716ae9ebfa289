"""Compares two opened files in the way that their kinds call for."""

from compare.engine.evidence import Checked, Doubt
from compare.engine.narrative.records import Narrative
from compare.engine.opened import Opened
from compare.engine.options import Options
from compare.engine.report import NOTHING_CHECKED, Comparison
from compare.engine.tables.records import ColumnChanges, RowCounts, TableDiff
from compare.engine.tables.sheets import SheetsOutcome, compare_embedded, compare_sheets, compare_with_data

PICTURES_DIFFER = "The documents' pictures differ, and what a picture shows is not read."


def compare_pair(source: Opened, target: Opened, options: Options) -> Comparison:
    if source.narrative and target.narrative:
        tables = compare_embedded(source.tables, target.tables, options)
        return _narratives(source.narrative, target.narrative, tables, options)
    if narrative := source.narrative or target.narrative:
        from compare.engine.narrative.reading import as_asserted

        data = target if source.narrative else source
        tables = compare_with_data(source.tables, target.tables, options)
        return _counted(_claims(as_asserted(narrative), data, tables, options))
    return _of_tables(compare_sheets(source.tables, target.tables, options))


def _counted(comparison: Comparison) -> Comparison:
    if claims := comparison.claims:
        comparison.checked.insert(0, Checked("claim", sum(it.verdict != "unverifiable" for it in claims), len(claims)))
    has_rows = any(it.rows and it.rows.overlap for it in comparison.tables)
    if not any(it.checked for it in comparison.checked) and not has_rows:
        comparison.doubts.append(Doubt(NOTHING_CHECKED))
    return comparison


def _narratives(source: Narrative, target: Narrative, tables: SheetsOutcome, options: Options) -> Comparison:
    from compare.engine.narrative.comparing import compare_narratives

    found = compare_narratives(source, target, options.focus)
    # The passages include the tables' rows, and are the safer judge: a PDF's columns are only inferred from its layout.
    differs = bool(found.changes)
    return Comparison(
        differs=differs,
        checked=[Checked("sentence", found.compared, len(target.passages))],
        doubts=[Doubt(PICTURES_DIFFER)]
        if source.engine == target.engine and source.pictures != target.pictures
        else [],
        passages=found.counts,
        passage_changes=found.changes,
        tables=tables.diffs if differs else [],
        conclusions=found.conclusions + (tables.conclusions if differs and tables.differs else []),
        warnings=found.warnings,
    )


def _claims(narrative: Narrative, data: Opened, tables: SheetsOutcome, options: Options) -> Comparison:
    from compare.engine.claims.checking import check_claims

    found = check_claims(narrative, data.grids, options.glossary, options.focus)
    comparison = _of_tables(tables)
    comparison.claims = found.claims
    comparison.differs |= any(claim.verdict == "contradicts" for claim in found.claims)
    comparison.conclusions = found.conclusions + comparison.conclusions
    comparison.warnings = found.warnings + comparison.warnings
    return comparison


def _of_tables(outcome: SheetsOutcome) -> Comparison:
    return Comparison(
        differs=outcome.differs,
        checked=outcome.checked,
        doubts=outcome.doubts,
        rows=_all_rows(outcome.diffs),
        columns=_all_columns(outcome.diffs),
        tables=outcome.diffs,
        conclusions=outcome.conclusions,
        warnings=outcome.warnings,
    )


def _all_rows(diffs: list[TableDiff]) -> RowCounts | None:
    if not (counts := [diff.rows for diff in diffs if diff.rows]):
        return None
    sums = (sum(getattr(it, name) for it in counts) for name in ("added", "removed", "changed", "unchanged"))
    return RowCounts(counts[0].key, counts[0].key_origin, *sums)


def _all_columns(diffs: list[TableDiff]) -> ColumnChanges | None:
    if not diffs:
        return None
    return ColumnChanges(
        [name for it in diffs for name in it.columns.added],
        [name for it in diffs for name in it.columns.removed],
        [rename for it in diffs for rename in it.columns.renamed],
    )
