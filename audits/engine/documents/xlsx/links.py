"""Links on cells, and HYPERLINK formulas."""

import re
from functools import partial

from lxml import etree

from audits.engine.documents.office.links import check_link
from audits.engine.documents.office.mending import Mend
from audits.engine.documents.office.survey import Survey
from audits.engine.documents.xlsx.grid import Cell, cells_at, find_cell
from audits.engine.documents.xlsx.references import area_of
from audits.engine.documents.xlsx.workbook import Sheet, Workbook
from audits.engine.errors import FileError
from studio.formats.ooxml import q

STRING = r'"((?:[^"]|"")*)"'
CONSTANT_LINK = re.compile(rf"HYPERLINK\(\s*{STRING}\s*(?:,\s*{STRING}\s*)?\)")
MAX_FORMULA_TEXT = 255


def check_links(survey: Survey, workbook: Workbook, sheet: Sheet) -> None:
    relationships = workbook.package.relationships(sheet.part)
    destinations = {}
    for link in sheet.grid.links:
        if area := area_of(link.get("ref")):
            found = relationships.get(link.get(q("r:id"), ""))
            # A place in the workbook is named by its cell alone, which renaming a sheet leaves as it is.
            destinations[area.top, area.left] = found.target if found else link.get("location", "").rpartition("!")[2]
    formulas = set(sheet.grid.link_formulas)
    for cell in cells_at(workbook.package, sheet.part, set(destinations)) if destinations else ():
        if cell.is_text and cell not in formulas:
            _check(
                survey,
                workbook,
                sheet,
                cell,
                workbook.text(cell),
                destinations[cell.row, cell.column],
                cell.formula is None,
            )
    for cell in sheet.grid.link_formulas:
        if match := CONSTANT_LINK.fullmatch(cell.formula or ""):
            _check(survey, workbook, sheet, cell, match[1] if match[2] is None else match[2], match[1], True)
        else:
            _check(survey, workbook, sheet, cell, workbook.text(cell), "", False)


def _check(
    survey: Survey, workbook: Workbook, sheet: Sheet, cell: Cell, text: str, destination: str, is_constant: bool
) -> None:
    is_header = any(cell.area.meets(area._replace(bottom=area.top)) for _, area in sheet.tables)
    can_mend = is_constant and sheet.is_editable and not is_header  # a table keeps its own copy of each header
    target = partial("{}#\t{}".format, sheet.part, cell.area)
    unseen = ["other workbooks that read this cell"]
    unseen += [f"which cells {it} reads" for it in sorted(workbook.computed_references)]
    check_link(survey, sheet.place(cell.area), text, destination, target if can_mend else None, unseen)


def set_cell_text(mend: Mend) -> None:
    """The cell gets a string of its own: other cells may share the old one."""
    area, text = area_of(mend.details[0]), " ".join(mend.value.split())
    assert area
    cell = find_cell(mend.elements[0], area)
    formula = cell.find(q("x:f"))
    del cell[:]
    if formula is not None and (match := CONSTANT_LINK.fullmatch(formula.text or "")):
        if len(text) > MAX_FORMULA_TEXT:
            raise FileError(f"A text in a formula can have at most {MAX_FORMULA_TEXT} characters.")
        quoted = text.replace('"', '""')
        formula.text = f'HYPERLINK("{match[1]}","{quoted}")'
        cell.set("t", "str")
        cell.append(formula)
        etree.SubElement(cell, q("x:v")).text = text
        return
    cell.set("t", "inlineStr")
    etree.SubElement(etree.SubElement(cell, q("x:is")), q("x:t")).text = text
    for link in mend.elements[0].iter(q("x:hyperlink")):
        if link.get("ref") == str(area) and link.get("display"):
            link.set("display", text)
