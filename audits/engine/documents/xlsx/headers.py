"""Plain ranges that hold a table, and the two ways to mark their headers: an Excel table, or a defined name."""

import re
from itertools import count

from lxml import etree

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.colours import WHITE
from audits.engine.documents.office.mending import Mend, ensure
from audits.engine.documents.office.survey import Survey, address, integer, local_name
from audits.engine.documents.table_headers import (
    LAYOUT,
    Cell,
    Headers,
    clear_headers,
    header_fix,
    headers_named,
    quoted_cells,
)
from audits.engine.documents.xlsx.ranges import Range, has_labels
from audits.engine.documents.xlsx.references import Area, area_of, areas_of, cell_name, sheet_prefix
from audits.engine.documents.xlsx.workbook import Sheet, Workbook
from audits.engine.findings import Confidence
from studio.formats.ooxml import NAMESPACES, Element, q
from studio.formats.ooxml.patch import Patch

TABLE_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.table+xml"
# Screen readers take their headers from names that begin so. A name with "Region" serves one range, not the sheet.
# Excel has no mark for a range that is only layout, so a hidden name of ours keeps that answer.
LAYOUT_NAME = "_Layout"
HEADER_NAME = re.compile(rf"(?i)(?:_xlnm\.print_titles|(?:column|row)?title|{LAYOUT_NAME}(?=region))(region)?")
BEFORE_NAMES = ("sheets", "functionGroups", "externalReferences")
MAX_LABEL = 255


def check_range(survey: Survey, workbook: Workbook, sheet: Sheet, found: Range) -> None:
    if _is_marked(workbook, sheet, found.area) or not has_labels(workbook, found.rows):
        return
    labels = [workbook.text(it) for it in found.rows[0]]
    is_merged = any(map(found.area.meets, sheet.grid.merges))
    survey.add(
        "XLSX-E002",
        sheet.place(found.area),
        f"{sheet.place().key} range {found.area.left} {labels[0]}",
        fix=_fix(workbook, sheet, found, labels),
        message="This range looks like a table, but nothing marks its first row as the header.",
        confidence=Confidence.MEDIUM if len(labels) == found.area.width and not is_merged else Confidence.LOW,
    )


def _is_marked(workbook: Workbook, sheet: Sheet, area: Area) -> bool:
    if any(area.meets(one) for it in sheet.grid.kept(q("x:autoFilter")) for one in areas_of(it.get("ref"))):
        return True
    return _is_named(workbook, sheet, area, HEADER_NAME)


def is_layout(workbook: Workbook, sheet: Sheet, area: Area) -> bool:
    return _is_named(workbook, sheet, area, re.compile(f"{LAYOUT_NAME}(Region)"))


def _is_named(workbook: Workbook, sheet: Sheet, area: Area, pattern: re.Pattern[str]) -> bool:
    for name in workbook.names:
        prefix, _, cells = (name.text or "").rpartition("!")
        match = pattern.match(name.get("name", ""))
        is_here = f"{sheet.name}!".replace("'", "") in f"{prefix}!".replace("'", "")
        if match and is_here and (not match[1] or any(map(area.meets, areas_of(cells)))):
            return True
    return False


def _fix(workbook: Workbook, sheet: Sheet, found: Range, labels: list[str]) -> DocumentFix:
    found = _without_side_notes(found)
    rows = judged_rows(workbook, sheet, found)
    headers, area = clear_headers(rows), _without_notes(sheet, found.area)
    # A link's words may be repaired in the same pass, and a table would keep the old ones.
    linked = (one for it in sheet.grid.links for one in areas_of(it.get("ref")))
    is_free = not any(map(area._replace(bottom=area.top).meets, linked)) and not any(map(area.meets, sheet.grid.merges))
    # Excel's Subtotal command does not work in a table.
    is_free &= not any("SUBTOTAL(" in (it.formula or "") for row in found.rows for it in row)
    target = f"{address(workbook.package.main, sheet.element)}\t{area}"
    fix = header_fix(rows, headers, target, "A defined name tells screen readers, and the sheet looks the same.")
    if headers and headers.rows == range(1) and sheet.takes_tables and is_free and _can_head(found, labels):
        fix.reason = f"Makes {area} an Excel table with the headers {quoted_cells(rows[0])}. Its look stays the same."
        fix.action, fix.target = "table", "\n".join(f"{sheet.part}#\t{it}" for it in (area, *labels))
        fix.before, fix.value = f"Plain cells {area}", f"A table with the headers {quoted_cells(rows[0])}"
    return fix


def judged_rows(workbook: Workbook, sheet: Sheet, found: Range) -> list[list[Cell]]:
    area, judged = found.area, []
    spans = {(it.top, it.left): it.width for it in sheet.grid.merges if it.meets(area)}
    for row in found.rows:
        filled, cells, column = {it.column: it for it in row}, [], area.left
        while column <= area.right:
            cell, span = filled.get(column), spans.get((row[0].row, column), 1)
            look = cell and workbook.styles.look(cell.style)
            text = " ".join(workbook.text(cell).split()) if cell else ""
            fill = str(look.paper) if look and look.is_filled and look.paper != WHITE else ""
            cells.append(Cell(text, column - area.left, span, bool(look and look.bold), fill))
            column += span
        judged.append(cells)
    return judged


def _without_side_notes(found: Range) -> Range:
    """Words in the top row that stand apart, with nothing under them, head no column."""
    last = max(row[-1].column for row in found.rows[1:])
    stands_apart = last < found.area.right and all(it.column != last + 1 for it in found.rows[0])
    return found._replace(area=found.area._replace(right=last)) if stands_apart else found


def _without_notes(sheet: Sheet, area: Area) -> Area:
    """Rows at the end with one cell each are notes, which sorting a table would mix into its data."""
    block = next(it for it in sheet.grid.blocks if it.bottom == area.bottom)
    return area._replace(bottom=max(block.last_full_row, area.top + 1))


def _can_head(found: Range, labels: list[str]) -> bool:
    """Excel wants a different, plain, constant text above each column, and calls the file damaged otherwise."""
    is_plain = all(it.strip() and it.isprintable() and len(it) <= MAX_LABEL and "_x" not in it for it in labels)
    is_constant = all(it.is_text and it.formula is None for it in found.rows[0])
    is_full = [it.column for it in found.rows[0]] == list(range(found.area.left, found.area.right + 1))
    return is_plain and is_constant and is_full and len({it.casefold() for it in labels}) == len(labels)


def name_headers(mend: Mend) -> None:
    area = area_of(mend.details[0])
    assert area
    name_region(mend.patch, mend.elements[0], area, headers_named(mend.value))


def name_region(patch: Patch, sheet: Element, area: Area, headers: Headers) -> None:
    """In the form that JAWS and NVDA read: TitleRegion1.A1.C9.2 is for those cells of the second sheet."""
    listed = next(sheet.iterancestors())
    names = ensure(patch.edit(patch.package.main), q("x:definedNames"), after=BEFORE_NAMES)
    kind = "ColumnTitle" if not headers.column else "Title" if headers.rows else "RowTitle"
    top = area.top + headers.rows.start
    region = f"{cell_name(top, area.left)}.{cell_name(area.bottom, area.right)}.{listed.index(sheet) + 1}"
    name = etree.SubElement(names, q("x:definedName"))
    name.set("name", f"{LAYOUT_NAME if headers == LAYOUT else kind}Region{len(names)}.{region}")
    if headers == LAYOUT:
        name.set("hidden", "1")
    corner = Area(top, area.left, top + max(0, len(headers.rows) - 1), area.left)
    name.text = sheet_prefix(sheet.get("name", "")) + re.sub(r"[A-Z]+|\d+", r"$\g<0>", str(corner))


def add_table(mend: Mend) -> None:
    patch, sheet = mend.patch, mend.elements[0]
    reference, *labels = mend.details
    tables = patch.of_type(TABLE_TYPE)
    workbook = patch.package.xml(patch.package.main)
    taken = {it.get("displayName", "").lower() for it in tables}
    taken |= {it.get("name", "").lower() for it in workbook.iter(q("x:definedName"))}
    number = max((integer(it.get("id")) for it in tables), default=0) + 1
    name = next(it for suffix in count(number) if (it := f"Table{suffix}").lower() not in taken)
    attributes = {"id": str(number), "name": name, "displayName": name, "ref": str(area_of(reference))}
    table = etree.Element(q("x:table"), attributes, nsmap={None: NAMESPACES["x"]}, totalsRowShown="0")
    columns = etree.SubElement(table, q("x:tableColumns"), count=str(len(labels)))
    for position, label in enumerate(labels, 1):
        etree.SubElement(columns, q("x:tableColumn"), id=str(position), name=label)
    part = patch.free_name("xl/tables/table{}.xml")
    relationship = patch.add(part, table, TABLE_TYPE, mend.part, f"{NAMESPACES['r']}/table")

    listed = sheet.find(q("x:tableParts"))
    if listed is None:
        listed = sheet.makeelement(q("x:tableParts"))
        sheet.insert(len(sheet) - (local_name(sheet[-1]) == "extLst"), listed)
    etree.SubElement(listed, q("x:tablePart"), {q("r:id"): relationship}, nsmap={"r": NAMESPACES["r"]})
    listed.set("count", str(len(listed)))
