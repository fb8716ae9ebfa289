"""Header rows, merged cells, nesting and blank rows."""

from audits.engine.documents.docx.document import Document, Paragraph, Story, Table
from audits.engine.documents.docx.styles import VAL, is_set, value
from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.mending import Mend, ensure
from audits.engine.documents.office.survey import Survey, address, integer, local_name
from audits.engine.documents.office.wording import plain, shorten
from audits.engine.findings import Confidence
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
            _check_header(survey, story, table, likeness)
            _check_merges(survey, table, likeness)
            _check_blanks(survey, story, table, likeness)


def _check_header(survey: Survey, story: Story, table: Table, likeness: str) -> None:
    if len(table.rows) < 2 or max(len(cells) for _, cells in table.rows) < 2:
        return
    row, cells = table.rows[0]
    labels = [story.text_of(cell) for cell in cells]
    styled = looks(table, "firstRow") and table.style.find(FIRST_ROW) is not None
    is_plain = not (styled or _is_ruled(table) or _stands_out(story, cells))
    if has_header_row(table):
        if is_plain and not all(labels[1:]):
            survey.add("DOCX-T002", table.place, likeness, decided=False)
        return
    is_form = any(label.endswith(":") for label in labels)
    if is_plain or is_form or story.kind in ("header", "footer") or not any(labels):
        message = (
            "This table has no header row. That is right only if it just lays text out, or has labels down its side."
        )
        survey.add("DOCX-E002", table.place, likeness, decided=False, message=message)
        return
    fix = DocumentFix(
        grade="review",
        reason="Marks the first row as the header. It then repeats on each page, which may move text.",
        action="header-row",
        target=address(table.place.part, row),
        before=shorten(" | ".join(labels), 120),
        value="Header row: " + shorten(" | ".join(labels), 120),
    )
    is_data = not any(map(str.isalpha, "".join(labels)))
    confidence = Confidence.MEDIUM if styled else Confidence.HIGH
    survey.add("DOCX-E002", table.place, likeness, fix=None if is_data else fix, confidence=confidence)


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


def _check_merges(survey: Survey, table: Table, likeness: str) -> None:
    merged = [
        number
        for number, (_, cells) in enumerate(table.rows, 1)
        for cell in cells
        if integer(value(cell, "w:tcPr/w:gridSpan")) > 1 or _continues(cell)
    ]
    if merged:
        message = f"This table has merged or split cells, first in row {merged[0]}."
        survey.add("DOCX-E005", table.place, likeness, message=message)


def _continues(cell: Element) -> bool:
    properties = cell.find(q("w:tcPr"))
    merges = () if properties is None else properties.iterchildren(q("w:vMerge"), q("w:hMerge"))
    return any(it.get(VAL) != "restart" for it in merges)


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
        and not _continues(cell)
        and next(cell.iter(q("w:sdt"), q("w:fldChar")), None) is None
    )


def set_header_row(mend: Mend) -> None:
    properties = ensure(mend.elements[0], q("w:trPr"), after=["tblPrEx"])
    ensure(properties, q("w:tblHeader")).attrib.clear()
