"""Header rows, merged cells, nesting and blank rows."""

from itertools import count, groupby

from audits.engine.documents.docx.document import Document, Paragraph, Story, Table
from audits.engine.documents.docx.merges import breaking_merges, continues, is_merged, split
from audits.engine.documents.docx.styles import VAL, is_set, value
from audits.engine.documents.office import merges
from audits.engine.documents.office.mending import Mend, ensure
from audits.engine.documents.office.survey import Survey, address, integer, local_name
from audits.engine.documents.table_headers import (
    JUDGED_ROWS,
    MOST_HEADER_ROWS,
    Cell,
    clear_headers,
    header_fix,
    headers_named,
)
from audits.engine.documents.wording import plain
from audits.engine.errors import FileError
from audits.engine.findings import Confidence, Severity
from studio.formats.ooxml import Element, is_on, q
from studio.phrases import counted

LOOK_BITS = {
    "firstRow": 0x20,
    "lastRow": 0x40,
    "firstColumn": 0x80,
    "lastColumn": 0x100,
    "noHBand": 0x200,
    "noVBand": 0x400,
}
MOST_COLUMNS = 63  # Word's own
# Word has no mark for a header column. JAWS and NVDA take it from a bookmark in the first cell, by its name.
# Nor has it one for a layout table, so a hidden bookmark of ours keeps the answer.
LAYOUT_BOOKMARK = "_LayoutTable"
HEADER_BOOKMARKS = ("title", "rowtitle", "columntitle", LAYOUT_BOOKMARK.lower())
BOOKMARKS = q(".//w:bookmarkStart")
FIRST_ROW = "w:tblStylePr[@w:type='firstRow']"


def looks(table: Table, option: str) -> bool:
    """One of the Table Style Options, which Word 2007 kept only as bits."""
    look = table.element.find(q("w:tblPr/w:tblLook"))
    if look is None:
        return False
    if (spelled := look.get(q(f"w:{option}"))) is not None:
        return is_on(spelled)
    try:
        return bool(int(look.get(VAL, "0"), 16) & LOOK_BITS[option])
    except ValueError:
        return False


def has_header_row(table: Table) -> bool:
    own = table.rows[0][0].find(q("w:trPr/w:tblHeader")) if table.rows else None
    if own is None and looks(table, "firstRow"):
        own = table.style.find(f"{FIRST_ROW}/w:trPr/w:tblHeader")
    return is_set(own)


def check_tables(survey: Survey, document: Document) -> None:
    for story in document.stories:
        for table in story.tables:
            if not table.rows:
                continue
            first = " ".join(story.text_of(cell) for cell in table.rows[0][1])
            # The first word only: the rest may be a link whose text is repaired.
            likeness = survey.identify(table.place, f"table {len(table.rows[0][1])} {plain(first).partition(' ')[0]}")
            if table.is_nested:
                survey.add("DOCX-W001", table.place, likeness)
            if _check_header(survey, document, story, table, likeness):
                _check_merges(survey, document, story, table, likeness)
            _check_blanks(survey, story, table, likeness)


def _check_header(survey: Survey, document: Document, story: Story, table: Table, likeness: str) -> bool:
    """Returns whether the table seems to hold data, and not just to lay text out."""
    if len(table.rows) < 2 or max(len(cells) for _, cells in table.rows) < 2:
        return False
    cells = table.rows[0][1]
    labels = [story.text_of(cell) for cell in cells]
    styled = looks(table, "firstRow") and table.style.find(FIRST_ROW) is not None
    is_plain = not (styled or _is_ruled(table) or _stands_out(story, cells))
    if has_header_row(table):
        if is_plain and not all(labels[1:]):
            survey.add("DOCX-T002", table.place, likeness, decided=False)
        return not _is_bookmarked(table, (LAYOUT_BOOKMARK.lower(),))
    if _is_bookmarked(table):
        return not _is_bookmarked(table, (LAYOUT_BOOKMARK.lower(),))
    rows = _judged_rows(document, story, table)
    headers = clear_headers(rows)
    is_form = any(label.endswith(":") for label in labels) and not (headers and headers.rows)
    if is_plain or is_form or story.kind in ("header", "footer") or not any(labels):
        message = (
            "This table has no header row. That is right only if it just lays text out, or has labels down its side."
        )
        if not (headers and headers.rows and story.kind == "body"):
            survey.add("DOCX-E002", table.place, likeness, decided=False, message=message)
            return False
    target = "\n".join(address(table.place.part, row) for row, _ in table.rows[: MOST_HEADER_ROWS + 1])
    effect = "A header row repeats on each page, which may move text."
    fix = header_fix(rows, headers, target, effect, without=["row-2"])  # Word's header rows begin at the top
    confidence = Confidence.MEDIUM if styled or is_plain else Confidence.HIGH
    survey.add("DOCX-E002", table.place, likeness, fix=fix, confidence=confidence)
    return True


def _is_bookmarked(table: Table, names: tuple[str, ...] = HEADER_BOOKMARKS) -> bool:
    marks = (mark for _, cells in table.rows[:2] for cell in cells[:1] for mark in cell.iterfind(BOOKMARKS))
    return any(it.get(q("w:name"), "").lower().startswith(names) for it in marks)


def _judged_rows(document: Document, story: Story, table: Table) -> list[list[Cell]]:
    return [_judged_row(document, story, table, number) for number in range(min(len(table.rows), JUDGED_ROWS))]


def _judged_row(document: Document, story: Story, table: Table, number: int) -> list[Cell]:
    row, cells = table.rows[number]
    judged, column = [], integer(value(row, "w:trPr/w:gridBefore"))
    for cell in cells:
        # The parts of the table's style that apply, the weaker first.
        kinds = [it for it, applies in (("firstCol", not column), ("firstRow", not number)) if applies]
        paths = [f"w:tblStylePr[@w:type='{it}']" for it in kinds if looks(table, it.replace("Col", "Column"))]
        is_styled_bold = any(is_set(table.style.find(f"{it}/w:rPr/w:b")) for it in paths)
        shadings = [cell.find(q("w:tcPr/w:shd")), *(table.style.find(f"{it}/w:tcPr/w:shd") for it in paths[::-1])]
        fill = next((it.get(q("w:fill"), "") for it in shadings if it is not None), "").upper()
        paragraphs = [it for it in story.cell_content.get(cell, ()) if isinstance(it, Paragraph)]
        weights = [document.run_property(it, run, "w:b")[0] for it in paragraphs for run in it.runs if run.text.strip()]
        # A label in bold may have a note after it.
        bold = bool(weights) and (is_styled_bold if weights[0] is None else is_set(weights[0]))
        span = min(MOST_COLUMNS, max(1, integer(value(cell, "w:tcPr/w:gridSpan"), 1)))
        text = " ".join(story.text_of(cell).split())
        judged.append(Cell(text, column, span, bold, "" if fill in ("AUTO", "FFFFFF") else fill))
        column += span
    return judged


def _is_ruled(table: Table) -> bool:
    styled = table.style.find("w:tblPr/w:tblBorders")
    borders = {local_name(it): it for it in (() if styled is None else styled)}
    borders |= {local_name(it): it for it in table.element.iterfind(q("w:tblPr/w:tblBorders/*"))}
    of_cells = (it for _, cells in table.rows[:2] for cell in cells for it in cell.iterfind(q("w:tcPr/w:tcBorders/*")))
    return any(it.get(VAL) not in (None, "nil", "none") for it in (*borders.values(), *of_cells))


def _stands_out(story: Story, cells: list[Element]) -> bool:
    """Whether a row of several labels is all bold."""
    paragraphs = [it for cell in cells for it in story.cell_content.get(cell, ()) if isinstance(it, Paragraph)]
    runs = [run for it in paragraphs for run in it.runs if run.text.strip()]
    return len(runs) > 1 and all(is_set(run.element.find(q("w:rPr/w:b"))) for run in runs)


def _check_merges(survey: Survey, document: Document, story: Story, table: Table, likeness: str) -> None:
    breaking, part = list(breaking_merges(story, table)), table.place.part
    if not breaking:
        if any(is_merged(cell) for _, cells in table.rows if len(cells) > 1 for cell in cells):
            message = "This table has merged or uneven cells, though each cell of data has its own headers."
            survey.add("DOCX-E005", table.place, f"{likeness} outside data", message=message, severity=Severity.LOW)
        return
    lines = [address(part, table.element)]
    for _, block, cuts in breaking:
        detail = " ".join(map(str, [block.row, block.columns.start, *cuts, block.columns.stop]))
        lines += [f"{address(part, cell)}\t{detail}" for cell in block.cells]
    rows = _judged_rows(document, story, table)
    is_data = has_header_row(table) or _is_bookmarked(table) or clear_headers(rows) is not None
    fix = merges.merge_fix([it for it, _, _ in breaking], rows, "\n".join(lines), is_data, may_repeat=True)
    fix.uncovers = ["DOCX-E005", "DOCX-W004"]  # what merged headers and blank columns there are shows only then
    message = f"This table has merged cells among its data, first in row {breaking[0][1].row + 1}."
    survey.add("DOCX-E005", table.place, likeness, fix=fix, message=message)


def _check_blanks(survey: Survey, story: Story, table: Table, likeness: str) -> None:
    """Only a blank between filled rows or columns counts: those at the end are a form's, waiting to be filled in."""
    grid = [[_is_blank(story, cell) for cell in cells] for _, cells in table.rows]
    lines = {"row": [all(row) for row in grid]}
    if len({len(row) for row in grid}) == 1 and len(grid) > 1:
        lines["column"] = [all(column) for column in zip(*grid, strict=True)]
    for noun, blanks in lines.items():
        filled = [number for number, blank in enumerate(blanks) if not blank]
        inner = [number + 1 for number in range(filled[0], filled[-1]) if blanks[number]] if filled else []
        if inner and len(inner) < len(filled):
            message = f"This table has {counted(len(inner), f'blank {noun}')}, first {noun} {inner[0]}."
            survey.add("DOCX-W004", table.place, likeness, message=message, confidence=Confidence.MEDIUM)
            return


def _is_blank(story: Story, cell: Element) -> bool:
    return (
        all(isinstance(it, Paragraph) and it.is_empty and not it.is_numbered for it in story.cell_content.get(cell, ()))
        and not continues(cell)
        and next(cell.iter(q("w:sdt"), q("w:fldChar")), None) is None
    )


def set_headers(mend: Mend) -> None:
    headers = headers_named(mend.value)
    for row in mend.elements[: headers.rows.stop]:
        properties = ensure(row, q("w:trPr"), after=["tblPrEx"])
        ensure(properties, q("w:tblHeader")).attrib.clear()
    if headers.column or not headers.rows:
        name = LAYOUT_BOOKMARK if not headers.column else "Title" if headers.rows else "RowTitle"
        _add_bookmark(mend, mend.elements[headers.rows.start], name)


def split_merges(mend: Mend) -> None:
    """After the table come the cells of each merged block, with the block's row and the edges of its columns."""
    if mend.value == merges.LAYOUT:
        _add_bookmark(mend, next(mend.elements[0].iter(q("w:tr"))), LAYOUT_BOOKMARK)
        return
    for detail, block in groupby(zip(mend.elements[1:], mend.details[1:], strict=True), lambda it: it[1]):
        split([cell for cell, _ in block], list(map(int, detail.split()[1:])), mend.value == merges.REPEAT)


def _add_bookmark(mend: Mend, row: Element, prefix: str) -> None:
    paragraph = next(row.iter(q("w:p")), None)
    if paragraph is None:
        raise FileError("The table's first cell is damaged. Open the file in Word, save it, and try again.")
    package = mend.patch.package
    stories = (package.main, *package.related(package.main, "header", "footer", "footnotes", "endnotes"))
    marks = [it for part in stories for it in package.xml(part).iter(q("w:bookmarkStart"))]
    number = max((integer(it.get(q("w:id"))) for it in marks), default=0) + 1
    taken = {it.get(q("w:name"), "").lower() for it in marks}
    name = next(it for suffix in count(1) if (it := f"{prefix}_{suffix}").lower() not in taken)
    start = paragraph.makeelement(q("w:bookmarkStart"), {q("w:id"): str(number), q("w:name"): name})
    # At the end, since other fixes find the paragraph's properties at its start.
    paragraph.extend([start, paragraph.makeelement(q("w:bookmarkEnd"), {q("w:id"): str(number)})])
