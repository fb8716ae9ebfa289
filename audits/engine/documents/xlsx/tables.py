"""Tables, merged cells and gaps."""

from audits.engine.documents.office.survey import Survey
from audits.engine.documents.xlsx.headers import check_range
from audits.engine.documents.xlsx.merges import check_merges
from audits.engine.documents.xlsx.ranges import Range, has_labels, ranges_of
from audits.engine.documents.xlsx.workbook import Sheet, Workbook
from audits.engine.findings import Confidence


def check_tables(survey: Survey, workbook: Workbook, sheet: Sheet) -> None:
    key = sheet.place().key
    for table, area in sheet.tables:
        if table.get("headerRowCount") == "0":
            message = f"The table “{table.get('displayName')}” has its header row turned off."
            survey.add("XLSX-E002", sheet.place(area), f"{key} table {table.get('displayName')}", message=message)
    ranges = list(ranges_of(sheet))
    for it in ranges:
        check_range(survey, workbook, sheet, it)
    check_merges(survey, workbook, sheet, ranges)
    _check_gaps(survey, sheet, ranges)
    stacked = [it for it in ranges if any(merge.top == it.area.top and merge.width > 1 for merge in sheet.grid.merges)]
    if stacked:
        message = "This range seems to have headers in more than one row."
        survey.add("XLSX-W003", sheet.place(stacked[0].area), key, decided=False, message=message)
    elif len(headed := [it for it in ranges if has_labels(workbook, it.rows)]) > 1:
        message = f"The sheet seems to hold {len(headed)} tables, one under the other."
        survey.add("XLSX-W003", sheet.place(headed[1].area), key, decided=False, message=message)


def _check_gaps(survey: Survey, sheet: Sheet, ranges: list[Range]) -> None:
    gaps = [gap for it in ranges for gap in it.gaps if not any(map(gap.meets, sheet.grid.merges))]
    if gaps:
        survey.add("XLSX-W001", sheet.place(gaps[0]), sheet.place().key, confidence=Confidence.LOW)
