"""XLSX, XLS and ODS. calamine gives the values; what it reads as empty, or without its format, is looked up."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from compare.engine.errors import CompareError
from compare.engine.tables.readers.loading import load_sheet
from compare.engine.tables.readers.ods import ods_overrides
from compare.engine.tables.readers.overrides import Override, Overrides
from compare.engine.tables.readers.xls import xls_overrides
from compare.engine.tables.readers.xlsx import xlsx_overrides
from compare.engine.tables.store import Store
from compare.engine.tables.table import Table
from compare.engine.tables.values.dates import written_duration
from compare.engine.tables.values.numbers import plain

MAX_SHEETS = 250
OVERRIDES: dict[str, Callable[[Path], list[Overrides]]] = {
    "xlsx": xlsx_overrides,
    "xls": xls_overrides,
    "ods": ods_overrides,
}


def read_workbook(store: Store, path: Path, file_id: str, engine: str) -> list[Table]:
    overrides = OVERRIDES[engine](path)
    tables = []
    try:
        with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
            if len(workbook.sheet_names) > MAX_SHEETS:
                raise CompareError(f"The workbook has more than the limit of {MAX_SHEETS} sheets.")
            for index, (about, found) in enumerate(zip(workbook.sheets_metadata, overrides, strict=True)):
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                if table := load_sheet(store, file_id, about.name, _rows(workbook.get_sheet_by_index(index), found)):
                    table.binary = True
                    rows = (row for number, row in found.items() if number >= table.first_row - 1)
                    months = {position for row in rows for position, it in row.items() if it.month}
                    for column in table.columns:
                        column.shows_months = column.position in months
                    if about.visible != SheetVisibleEnum.Visible:
                        table.oddities.append("The sheet is hidden.")
                    tables.append(table)
    except CalamineError as error:
        raise CompareError(f"The workbook cannot be read ({error}). Open it, and save a copy as .xlsx.") from error
    if not tables:
        raise CompareError("Every sheet of the workbook is empty.")
    return tables


def _rows(sheet: CalamineSheet, overrides: Overrides) -> Iterator[list[str]]:
    values = sheet.iter_rows() if sheet.start else iter(())
    margin: list[object] = [""] * (sheet.start[1] if sheet.start else 0)
    for number in range(max([sheet.end[0] if sheet.end else -1, *overrides]) + 1):
        row = margin + next(values, [])
        for position, override in overrides.get(number, {}).items():
            row += [""] * (position + 1 - len(row))
            row[position] = _overridden(row[position], override)
        yield [value if type(value) is str else _written(value) for value in row]


def _overridden(value: object, override: Override) -> object:
    if override.text is not None:
        return override.text
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    if override.percent:
        return f"{plain(Decimal(_written(value)).scaleb(2))}%"
    return _written(value).zfill(override.digits) if value % 1 == 0 else value


def _written(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return plain(Decimal(repr(value) if value.is_integer() else f"{value:.15g}"))
        case datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case date() | time():
            return value.isoformat()
        case timedelta():
            return written_duration(value)
    return str(value)
