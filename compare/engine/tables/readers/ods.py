"""An OpenDocument spreadsheet's error cells, uncached formulas, and values that show otherwise than they are stored."""

import re
import zipfile
import zlib
from pathlib import Path

from lxml import etree

from compare.engine.errors import CompareError
from compare.engine.tables.readers.overrides import MONTH, PERCENT, Override, Overrides, uncached
from compare.engine.tables.values.dates import read_month

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
PARAGRAPH = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}p"
CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
MAX_CONTENT_BYTES = 1024**3
MAX_OVERRIDES = 10_000_000
SHOWN_AS_MEANT = re.compile(r"0[0-9]+|TRUE|FALSE")
DURATION = re.compile(r"PT0?([0-9]+)H([0-9]+)M([0-9]+)S")


def ods_overrides(path: Path) -> list[Overrides]:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("content.xml") as content:
            if archive.getinfo("content.xml").file_size > MAX_CONTENT_BYTES:
                raise CompareError("The spreadsheet unpacks to more than the limit of 1 GiB. Save it as CSV.")
            tags = [f"{TABLE}table", f"{TABLE}table-row"]
            return _of_sheets(etree.iterparse(content, tag=tags, resolve_entities=False))
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, etree.LxmlError) as error:
        raise CompareError(
            "The file is not an OpenDocument spreadsheet, or it is damaged or has a password. Open it, and save a copy."
        ) from error


def _of_sheets(elements: "etree.iterparse[tuple[str, etree._Element]]") -> list[Overrides]:
    sheets: list[Overrides] = []
    found: Overrides = {}
    number = count = 0
    for _, element in elements:
        if element.tag == f"{TABLE}table":
            sheets.append(found)
            found, number = {}, 0
            continue
        rows, position = int(element.get(f"{TABLE}number-rows-repeated", 1)), 0
        cells: dict[int, Override] = {}
        for cell in element:
            columns = int(cell.get(f"{TABLE}number-columns-repeated", 1))
            if override := _of_cell(cell):
                if (count := count + rows * columns) > MAX_OVERRIDES:
                    raise CompareError(f"The spreadsheet has over {MAX_OVERRIDES:,} formatted cells. Save it as CSV.")
                cells |= dict.fromkeys(range(position, position + columns), override)
            position += columns
        if cells:
            found |= dict.fromkeys(range(number, number + rows), cells)
        number += rows
        element.clear()
    return sheets


def _of_cell(cell: etree._Element) -> Override | None:
    kind, formula, shown = cell.get(f"{OFFICE}value-type"), cell.get(f"{TABLE}formula"), cell.findtext(PARAGRAPH)
    if cell.get(CALC_TYPE) == "error":
        return Override(shown if shown and shown.startswith("#") else "#ERROR!")
    if formula and not kind and shown is None:
        return uncached(formula.partition("=")[2])
    if kind == "float" and shown and SHOWN_AS_MEANT.fullmatch(shown):
        return Override(shown)
    if kind == "date" and shown and read_month(shown):
        return MONTH
    if duration := DURATION.fullmatch(cell.get(f"{OFFICE}time-value", "")):
        return Override(":".join(duration.groups()))
    return PERCENT if kind == "percentage" else None
