"""Merged cells on a sheet."""

from collections.abc import Iterator

from lxml import etree

from audits.engine.documents.office import merges
from audits.engine.documents.office.mending import Action, Mend, remove
from audits.engine.documents.office.survey import Survey, address, integer
from audits.engine.documents.table_headers import LAYOUT, MOST_HEADER_ROWS, clear_headers
from audits.engine.documents.xlsx.grid import CELL, FORMULA, MERGE, ROW, Cell, cells_at, find_cell
from audits.engine.documents.xlsx.headers import is_layout, judged_rows, name_region
from audits.engine.documents.xlsx.ranges import Range, has_labels
from audits.engine.documents.xlsx.references import Area, area_of, cell_name
from audits.engine.documents.xlsx.workbook import Sheet, Workbook
from audits.engine.findings import Confidence, Severity
from studio.formats.ooxml import Element, q
from studio.phrases import counted


def check_merges(survey: Survey, workbook: Workbook, sheet: Sheet, ranges: list[Range]) -> None:
    every, key = sheet.grid.merges, sheet.place().key
    if not every:
        return
    tables = [it for it in ranges if has_labels(workbook, it.rows) and not is_layout(workbook, sheet, it.area)]
    in_tables = [(it, inside) for it in tables if (inside := _below_headers(it, every))]
    wanted = {(it.top, left) for found, inside in in_tables for it in inside for left in _columns(found.area)}
    cells = {(it.row, it.column): it for it in cells_at(workbook.package, sheet.part, wanted)} if wanted else {}
    broken = [(it, breaking) for it, inside in in_tables if (breaking := list(_breaking(it.area, inside, cells)))]
    for found, breaking in broken:
        rows = judged_rows(workbook, sheet, found)
        texts = (workbook.text(cell) if (cell := cells.get(it[:2])) else "" for it in breaking)
        listed = [
            merges.Merge(text.strip(), it.height, it.left == found.area.left)
            for it, text in zip(breaking, texts, strict=True)
        ]
        lines = [f"{address(workbook.package.main, sheet.element)}\t{found.area}"]
        lines += [f"{sheet.part}#\t{it}" for it in breaking]
        # New values could change what a formula counts, so only a person chooses to repeat.
        fix = merges.merge_fix(listed, rows, "\n".join(lines), clear_headers(rows) is not None, may_repeat=False)
        fix.uncovers = ["XLSX-E002", "XLSX-E004", "XLSX-W001"]  # each is judged more surely without the merges
        survey.add(
            "XLSX-E004",
            sheet.place(breaking[0]),
            key if found is ranges[0] else f"{key} merges {found.area.top}",
            fix=fix if sheet.is_editable else None,
            message=f"This table has {counted(len(breaking), 'merged range')} among its data.",
            confidence=Confidence.MEDIUM,
        )
    if not broken:
        message = f"The sheet has {counted(len(every), 'merged range')} in titles, headers, notes or layout."
        survey.add(
            "XLSX-E004",
            sheet.place(every[0]),
            f"{key} outside data",
            message=message,
            severity=Severity.MODERATE,
            confidence=Confidence.LOW,
        )


def _columns(area: Area) -> range:
    return range(area.left, area.right + 1)


def _below_headers(found: Range, every: list[Area]) -> list[Area]:
    """The header goes on for as long as its merged cells reach down, or group the columns of the next row."""
    bottom = found.area.top
    inside = [it for it in every if it.meets(found.area)]
    for row in found.rows[1:MOST_HEADER_ROWS]:
        goes_on = any(it.top <= bottom <= it.bottom and (it.bottom > bottom or it.width > 1) for it in inside)
        if goes_on and all(it.is_text for it in row):
            bottom = row[0].row
    return [it for it in inside if it.top > bottom]


def _breaking(table: Area, inside: list[Area], cells: dict[tuple[int, int], Cell]) -> Iterator[Area]:
    """Not a note, which has its row to itself, nor a column that is merged in the same way from its header down."""
    for merge in inside:
        is_note = not any((merge.top, it) in cells for it in _columns(table) if it != merge.left)
        covers_data = any(column in _columns(merge)[1:] for _, column in cells)
        is_wide_column = merge.height == 1 and not covers_data and _all_alike(merge, inside, table)
        if not (is_note or is_wide_column):
            yield merge


def _all_alike(merge: Area, inside: list[Area], table: Area) -> bool:
    alike = sum((it.left, it.right) == (merge.left, merge.right) for it in inside)
    return alike * 2 > table.height


def split_merges(mend: Mend) -> None:
    (listed, root, *_), (table, *areas) = mend.elements, filter(None, map(area_of, mend.details))
    if mend.value == merges.LAYOUT:
        name_region(mend.patch, listed, table, LAYOUT)
        return
    for merge in list(root.iter(MERGE)):
        if area_of(merge.get("ref")) in areas:
            remove(merge)
    for holder in root.findall(q("x:mergeCells")):
        holder.set("count", str(len(holder)))
        if not len(holder):  # Excel calls the file damaged otherwise
            remove(holder)
    rows = {integer(it.get("r")): it for it in root.iter(ROW)}
    for area in areas if mend.value == merges.REPEAT else ():
        _repeat(root, rows, area._replace(right=area.left) if area.left == table.left else area)


def _repeat(root: Element, rows: dict[int, Element], area: Area) -> None:
    try:
        first = find_cell(rows.get(area.top, root), area)
    except KeyError:  # it is empty
        return
    for number in range(area.top, area.bottom + 1):
        for column in _columns(area) if number in rows else ():
            cell = _cell_in(rows[number], number, column, first.get("s", "0"))
            if not len(cell):
                cell.set("t", first.get("t", "n"))
                cell.extend(etree.fromstring(etree.tostring(it)) for it in first if it.tag != FORMULA)
                if first.find(FORMULA) is not None:  # so that the copy follows the first
                    cell.insert(0, cell.makeelement(FORMULA))
                    cell[0].text = cell_name(area.top, area.left)


def _cell_in(row: Element, number: int, column: int, style: str) -> Element:
    earlier = [it for it in row.iterfind(CELL) if (place := area_of(it.get("r"))) and place.left <= column]
    if earlier and earlier[-1].get("r") == cell_name(number, column):
        return earlier[-1]
    row.insert(len(earlier), row.makeelement(CELL, {"r": cell_name(number, column), "s": style}))
    return row[len(earlier)]


SPLIT_MERGES = Action(
    split_merges, "-mergeCell -mergeCells mergeCells@count +c c@t +v +is +f", "+definedNames +definedName"
)
