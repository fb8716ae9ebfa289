import io

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.table import Table as ExcelTable
from openpyxl.worksheet.table import TableStyleInfo
from openpyxl.worksheet.worksheet import Worksheet

from audits.reports.exports import tables
from audits.reports.exports.dossier import AUTHOR, Dossier
from audits.reports.exports.tables import Table, writable

WIDEST_COLUMN = 70
FILTER_BUTTON_WIDTH = 5


def render(dossier: Dossier) -> bytes:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.title = writable(f"Accessibility scorecard: {dossier.subject}")
    workbook.properties.creator = AUTHOR
    workbook.properties.language = "en"
    for make in (tables.scorecard, tables.summary, tables.fix_first, tables.patterns, tables.templates):
        if (table := make(dossier)).rows:
            _fill(workbook.create_sheet(table.title), table)
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _fill(sheet: Worksheet, table: Table) -> None:
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, values in enumerate([table.header, *table.rows], start=1):
        for column, value in enumerate(values, start=1):
            cell = sheet.cell(row, column, value)
            cell.alignment = wrapped
            if isinstance(value, str) and cell.data_type != "s":  # openpyxl took "=…" for a formula
                cell.data_type, cell.quotePrefix = "s", True
    for column, name in enumerate(table.header, start=1):
        sheet.cell(1, column).font = Font(name="Calibri", size=11, bold=True)
        longest = max(len(name) + FILTER_BUTTON_WIDTH, *(len(str(row[column - 1] or "")) + 2 for row in table.rows))
        sheet.column_dimensions[get_column_letter(column)].width = min(longest, WIDEST_COLUMN)
    style = TableStyleInfo(name="TableStyleLight1", showRowStripes=True)
    sheet.add_table(ExcelTable(displayName=table.title.replace(" ", "_"), ref=sheet.dimensions, tableStyleInfo=style))
    sheet.freeze_panes = "B2"
