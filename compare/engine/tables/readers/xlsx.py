"""An XLSX workbook's error cells, uncached formulas, long numbers and telling formats."""

import re
from pathlib import Path

from compare.engine.errors import CompareError
from compare.engine.tables.readers.overrides import BUILT_IN_FORMATS, Override, Overrides, for_number_format, uncached
from studio.formats.columns import column_position
from studio.formats.ooxml.errors import PackageError, damaged
from studio.formats.ooxml.markup import Element, q
from studio.formats.ooxml.package import Package

WORTH_PARSING = re.compile(rb"""t=["']e["']|[<:]f[ >/]|v>-?[0-9]{16}""")
OVERLAP_BYTES = 32
LONG_INTEGER = re.compile(r"-?[0-9]{16,}")  # a float would lose its last digits
ADDRESS = re.compile(r"([A-Z]{1,3})[0-9]+")
LAST_ROW = 1_048_576
CELL, FORMULA, VALUE = q("x:c"), q("x:f"), q("x:v")


def xlsx_overrides(path: Path) -> list[Overrides]:
    try:
        with Package(path, "xlsx") as package:
            styles = _telling_styles(package)
            sheets = package.xml(package.main).iterfind(q("x:sheets/x:sheet"))
            parts = [package.target(package.main, sheet.get(q("r:id"))) for sheet in sheets]
            return [_of_sheet(package, part, styles) if part else {} for part in parts]
    except PackageError as error:
        raise CompareError(str(error)) from error
    except ValueError as error:
        raise CompareError(str(damaged("a row or a style has no valid number"))) from error


def _telling_styles(package: Package) -> dict[str, Override]:
    root = package.related_xml(package.main, "styles")
    if root is None:
        return {}
    declared = root.iterfind(q("x:numFmts/x:numFmt"))
    codes = BUILT_IN_FORMATS | {int(it.get("numFmtId", 0)): it.get("formatCode", "") for it in declared}
    used = (codes.get(int(it.get("numFmtId", 0)), "") for it in root.iterfind(q("x:cellXfs/x:xf")))
    return {str(index): override for index, code in enumerate(used) if (override := for_number_format(code))}


def _of_sheet(package: Package, part: str, styles: dict[str, Override]) -> Overrides:
    rows = package.stream(part, q("x:row"))  # before the search, since it refuses a ZIP bomb
    found: Overrides = {}
    if not styles and not _is_worth_parsing(package, part):
        return found
    number = 0
    for row in rows:
        number, position = int(row.get("r") or number + 1), -1
        if number > LAST_ROW:
            raise damaged(f"it has a row {number:,}")
        for cell in row.iterchildren(CELL):
            address = ADDRESS.fullmatch(cell.get("r", ""))
            position = column_position(address[1]) if address else position + 1
            if override := _of_cell(cell, styles):
                found.setdefault(number - 1, {})[position] = override
    return found


def _is_worth_parsing(package: Package, part: str) -> bool:
    seam = b""
    for chunk in package.chunks(part):
        if WORTH_PARSING.search(seam + chunk):
            return True
        seam = chunk[-OVERLAP_BYTES:]
    return False


def _of_cell(cell: Element, styles: dict[str, Override]) -> Override | None:
    kind, value, formula = cell.get("t", "n"), None, None
    for child in cell:
        if child.tag == VALUE:
            value = child.text or ""
        elif child.tag == FORMULA:
            formula = child.text or ""
    gave_empty_text = kind == "inlineStr" or (kind == "str" and value is not None)
    if formula is not None and not value and not gave_empty_text:
        return uncached(formula)
    if kind == "e":
        return Override(value or "#ERROR!")
    if kind != "n" or not value:
        return None
    return Override(value) if LONG_INTEGER.fullmatch(value) else styles.get(cell.get("s", "0"))
