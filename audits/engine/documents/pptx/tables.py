"""Tables on slides."""

import copy
from collections.abc import Iterator

from audits.engine.documents.model import OutlineEntry
from audits.engine.documents.office import merges
from audits.engine.documents.office.mending import Mend, ensure
from audits.engine.documents.office.survey import Place, Survey, address, attribute, integer
from audits.engine.documents.office.tables import outline_table
from audits.engine.documents.pptx.deck import Deck
from audits.engine.documents.pptx.shapes import Shape, text_of
from audits.engine.documents.table_headers import JUDGED_ROWS, LAYOUT, Cell, clear_headers, header_fix, headers_named
from audits.engine.errors import FileError
from studio.formats.ooxml import Element, is_on, q
from studio.phrases import counted

LAYOUT_NAME = "Layout table"  # PowerPoint has no mark for one, so its name in the Selection Pane keeps the answer
NO_STYLE_NO_GRID = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def check_tables(survey: Survey, deck: Deck) -> None:
    for slide in deck.slides:
        for shape in slide.leaves:
            if shape.table is not None:
                _check_table(survey, slide.at(shape), shape, shape.table)


def _check_table(survey: Survey, place: Place, shape: Shape, table: Element) -> None:
    rows, likeness = _rows(table), f"{place.key} table {shape.holder.get('id')}"
    if shape.holder.get("name", "").startswith(LAYOUT_NAME):
        return
    is_unstyled = table.findtext(q("a:tblPr/a:tableStyleId"), NO_STYLE_NO_GRID).upper() == NO_STYLE_NO_GRID
    is_ruled = table.find(q("a:tr/a:tc/a:tcPr//a:solidFill")) is not None
    judged = [_judged_row(it) for it in table.findall(q("a:tr"))[:JUDGED_ROWS]]
    headers = clear_headers(judged)
    has_clear_row = bool(headers and headers.rows)
    is_marked = len(rows) > 1 and (_has_header(table) or (_is_on(table, "firstCol") and not has_clear_row))
    target = "\n".join(address(place.part, it) for it in (table, shape.holder))
    if is_marked:
        _check_merges(survey, place, likeness, table, judged, target, is_data=True)
        return
    if len(rows) < 2 or len(rows[0]) < 2 or (is_unstyled and not is_ruled and not has_clear_row):
        survey.add("PPTX-W002", place, likeness, decided=False)
        return
    _check_merges(survey, place, likeness, table, judged, target, is_data=headers is not None)
    # PowerPoint can mark only the top row, which is wrong where that is a caption.
    headers = None if headers and headers.rows.start else headers and headers._replace(rows=headers.rows[:1])
    effect = "The table's style may then make them stand out."
    without = ["row-2", "rows-1-2", "rows-1-3", *["column-1"] * has_clear_row]
    survey.add("PPTX-E004", place, likeness, fix=header_fix(judged, headers, target, effect, without))


def _check_merges(
    survey: Survey, place: Place, likeness: str, table: Element, rows: list[list[Cell]], target: str, is_data: bool
) -> None:
    listed = [merges.Merge(text_of(cells[0][0]).strip(), len(cells), not left) for left, cells in _merged(table)]
    if listed:
        fix = merges.merge_fix(listed, rows, target, is_data, may_repeat=True)
        message = f"This table has {counted(len(listed), 'merged cell')} among its data."
        survey.add("PPTX-W003", place, likeness, fix=fix, message=message)


def _merged(table: Element) -> Iterator[tuple[int, list[list[Element]]]]:
    """The first column and the cells of each merge, but for headers in the top row and notes across a whole row."""
    grid = [row.findall(q("a:tc")) for row in table.iterfind(q("a:tr"))]
    for top, row in enumerate(grid[1:], 1):
        for left, cell in enumerate(row):
            height, width = (max(1, integer(cell.get(it), 1)) for it in ("rowSpan", "gridSpan"))
            is_covered = is_on(cell.get("hMerge")) or is_on(cell.get("vMerge"))
            if height * width > 1 and width < len(row) and not is_covered:
                yield left, [it[left : left + width] for it in grid[top : top + height]]


def split_merges(mend: Mend) -> None:
    table, holder = mend.elements
    if mend.value == merges.LAYOUT:
        _name_as_layout(holder)
        return
    for left, rows in list(_merged(table)):
        runs = list(rows[0][0].iter(q("a:r")))
        for column, cell in (it for row in rows for it in enumerate(row)):
            for name in ("gridSpan", "rowSpan", "hMerge", "vMerge"):
                cell.attrib.pop(name, "")
            paragraph = cell.find(q("a:txBody/a:p"))
            is_due = mend.value == merges.REPEAT and (left or not column) and runs and not text_of(cell)
            if is_due and paragraph is not None:
                run = copy.deepcopy(runs[0])
                ensure(run, q("a:t"), after=["rPr"]).text = " ".join(map(text_of, rows[0][0].iter(q("a:p")))).strip()
                paragraph.insert(len(paragraph.findall(q("a:pPr"))), run)


def _name_as_layout(holder: Element) -> None:
    if not holder.get("name", "").startswith(LAYOUT_NAME):
        holder.set("name", f"{LAYOUT_NAME} ({holder.get('name', '')})")


def _judged_row(row: Element) -> list[Cell]:
    judged = []
    for column, cell in enumerate(row.iterfind(q("a:tc"))):
        if not is_on(cell.get("hMerge")):
            runs = [it for it in cell.iter(q("a:r")) if text_of(it).strip()]
            bold = bool(runs) and is_on(attribute(runs[0], q("a:rPr"), "b"))
            fill = " ".join(it.get("val", "") for it in cell.iterfind(q("a:tcPr/a:solidFill//*")))
            text = " ".join(" ".join(map(text_of, cell.iter(q("a:p")))).split())
            span = max(1, min(integer(cell.get("gridSpan"), 1), len(row)))
            judged.append(Cell(text, column, span, bold, "" if fill in ("bg1", "FFFFFF") else fill))
    return judged


def _rows(table: Element) -> list[list[str]]:
    return [[text_of(cell) for cell in row.iterfind(q("a:tc"))] for row in table.iterfind(q("a:tr"))]


def _has_header(table: Element) -> bool:
    return _is_on(table, "firstRow")


def _is_on(table: Element, option: str) -> bool:
    return is_on(attribute(table, q("a:tblPr"), option))


def outline_of(table: Element, location: str) -> Iterator[OutlineEntry]:
    rows = _rows(table)
    return outline_table(rows, len(rows), max(map(len, rows), default=0), _has_header(table), 1, location)


def set_headers(mend: Mend) -> None:
    (table, holder), headers = mend.elements, headers_named(mend.value)
    if headers.rows.stop > 1:
        raise FileError("PowerPoint can mark only a table's top row as its header.")
    if headers == LAYOUT:
        _name_as_layout(holder)
    for option, is_chosen in (("firstRow", headers.rows), ("firstCol", headers.column)):
        if is_chosen:
            ensure(table, q("a:tblPr")).set(option, "1")
