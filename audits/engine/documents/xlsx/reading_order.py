"""A workbook as a screen reader meets it."""

from collections.abc import Iterator

from audits.engine.documents.model import OutlineEntry
from audits.engine.documents.office.alt_text import outline_entry
from audits.engine.documents.office.tables import SHOWN_COLUMNS, outline_table
from audits.engine.documents.wording import shorten
from audits.engine.documents.xlsx.drawings import graphics_on, pictures_in_cells
from audits.engine.documents.xlsx.grid import Block, Cell
from audits.engine.documents.xlsx.ranges import ranges_of
from audits.engine.documents.xlsx.references import Area
from audits.engine.documents.xlsx.workbook import Sheet, Workbook


def entries(workbook: Workbook) -> Iterator[OutlineEntry]:
    for sheet in workbook.sheets:
        role = "hidden sheet" if sheet.is_hidden else "sheet"
        yield OutlineEntry(depth=0, role=role, text=sheet.name, location=sheet.place().location)
        tables = [(area, table.get("headerRowCount") != "0") for table, area in sheet.tables]
        tables += [(it.area, False) for it in ranges_of(sheet)]
        for block in sheet.grid.blocks:
            yield from _block(workbook, sheet, block, tables)
        for place, graphic in graphics_on(workbook.package, sheet):
            yield from outline_entry(graphic, 1, place.location)
        for it in pictures_in_cells(workbook.package, sheet):
            yield OutlineEntry(depth=1, role="image", text=it.fields.get("Text", ""), location=it.place.location)


def _block(workbook: Workbook, sheet: Sheet, block: Block, tables: list[tuple[Area, bool]]) -> Iterator[OutlineEntry]:
    for row in block.rows:
        loose = [it for it in row if not any(it.area.meets(area) for area, _ in tables)]
        if text := shorten(", ".join(map(workbook.text, loose)), 300):
            yield OutlineEntry(depth=1, role="cells", text=text, location=sheet.place(loose[0].area).location)
    for area, headed in tables:
        if block.top <= area.top <= block.bottom:
            kept = (row for it in sheet.grid.blocks for row in it.rows)
            rows = (_texts(workbook, row, area) for row in kept if area.top <= row[0].row <= area.bottom)
            yield from outline_table(rows, area.height, area.width, headed, 1, sheet.place(area).location)


def _texts(workbook: Workbook, row: list[Cell], area: Area) -> list[str]:
    cells = {it.column: it for it in row}
    columns = range(area.left, area.right + 1)[:SHOWN_COLUMNS]
    return [workbook.text(cells[it]) if it in cells else "" for it in columns]
