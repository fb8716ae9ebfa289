import io
from collections.abc import Iterable, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from math import isqrt

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.section import Section as Pages
from docx.shared import Cm, Emu, Pt, RGBColor

from audits.reports.exports import briefing
from audits.reports.exports.dossier import AUTHOR, Dossier
from audits.reports.exports.outline import short_appendix, shown, subtitle_for, title_for
from audits.reports.exports.tables import Section, Table

INK, MUTED = RGBColor(0x1B, 0x1F, 0x29), RGBColor(0x59, 0x61, 0x72)
MARGIN = Cm(2)
LONG_SIDE, SHORT_SIDE = Cm(29.7), Cm(21)
CELL_PADDING = 3
LONGEST_WORD = 30  # in characters. A longer one, such as a path, may be broken
MAX_TITLE = 255  # python-docx refuses a longer property
CELL_STYLE, TABLE_STYLE = "Table Text", "Light List"
HEADER_FILL, LINE_COLOUR = "2B3A67", "C9CDD6"


def render(dossier: Dossier) -> bytes:
    parts = [*briefing.sections(dossier), *short_appendix(dossier)]
    return write(title_for(dossier), parts, subtitle_for(dossier), is_wide=False)


def write(title: str, parts: Iterable[Section], subtitle: str = "", is_wide: bool = True) -> bytes:
    document = _blank(title)
    _lay_out(document.sections[0], is_wide)
    if subtitle:
        document.add_paragraph(subtitle, "Subtitle")
    for section in parts:
        if section.is_wide:
            _lay_out(document.add_section(), is_wide=True)
        heading = document.add_heading(section.heading, section.level)
        heading.paragraph_format.page_break_before = section.starts_page or None
        if section.text:
            document.add_paragraph(section.text).paragraph_format.keep_with_next = bool(section.table)
        if section.table:
            _add_table(document, section.table)
        if section.note:
            document.add_paragraph(section.note).paragraph_format.space_before = Pt(8)
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _blank(title: str) -> Document:
    document = docx.Document()
    properties, styles = document.core_properties, document.styles
    properties.title, properties.language, properties.comments = title[:MAX_TITLE], "en", ""
    properties.author = properties.last_modified_by = AUTHOR
    properties.created = properties.modified = datetime.now(UTC)
    styles["Normal"].font.name, styles["Normal"].font.size = "Calibri", Pt(11)
    styles["Normal"].paragraph_format.space_after = Pt(8)
    cell = styles.add_style(CELL_STYLE, styles["Normal"].type)
    cell.font.name, cell.font.size = "Calibri", Pt(10)
    cell.paragraph_format.space_before = cell.paragraph_format.space_after = Pt(3)
    for name in ("Title", "Heading 1", "Heading 2"):
        styles[name].font.color.rgb = INK  # the stock blue is below 4.5:1
    styles["Title"].font.size, styles["Heading 1"].font.size = Pt(22), Pt(15)
    styles["Title"].paragraph_format.space_after = styles["Heading 1"].paragraph_format.space_after = Pt(6)
    styles["Heading 2"].paragraph_format.space_before, styles["Heading 2"].paragraph_format.space_after = Pt(16), Pt(4)
    styles["Subtitle"].font.color.rgb, styles["Subtitle"].font.italic = MUTED, False
    for element in styles[TABLE_STYLE].element.iter():  # the stock style is black throughout
        if element.tag == qn("w:shd"):
            element.attrib.pop(qn("w:themeFill"), None)
            element.set(qn("w:fill"), HEADER_FILL)
        elif element.get(qn("w:sz")) and element.get(qn("w:color")):
            element.attrib.pop(qn("w:themeColor"), None)
            element.set(qn("w:color"), LINE_COLOUR)
    document.add_heading(title, 0)
    footer = document.sections[0].footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    number.append(footer.add_run("1")._r)
    footer._p.append(number)
    return document


def _lay_out(pages: Pages, is_wide: bool) -> None:
    pages.orientation = WD_ORIENT.LANDSCAPE if is_wide else WD_ORIENT.PORTRAIT
    pages.page_width, pages.page_height = (LONG_SIDE, SHORT_SIDE) if is_wide else (SHORT_SIDE, LONG_SIDE)
    pages.left_margin = pages.right_margin = pages.top_margin = pages.bottom_margin = MARGIN


def _share_of(column: Sequence[str]) -> int:
    """Sentences wrap, so they need less than their length. A word must not be broken."""
    longest_word = max(len(word) for text in column for word in ("", *text.split()))
    return max(isqrt(max(map(len, column)) * 12), min(longest_word, LONGEST_WORD) * 3 // 2) + CELL_PADDING


def _add_table(document: Document, table: Table) -> None:
    rows = [table.header, *([shown(value) for value in row] for row in table.rows)]
    shares = [_share_of(column) for column in zip(*rows, strict=True)]
    grid = document.add_table(0, len(table.header), TABLE_STYLE)
    grid._tbl.tblPr.find(qn("w:tblLook")).attrib.update({qn("w:firstColumn"): "0", qn("w:val"): "0420"})
    grid.autofit = False
    width = (document.sections[-1].page_width or 0) - 2 * MARGIN
    for column, share in zip(grid.columns, shares, strict=True):
        column.width = Emu(width * share // sum(shares))
    header = grid.add_row()
    header._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
    for cell in header.cells:
        cell.text = "text"
        cell.paragraphs[0].style = CELL_STYLE
    # Copying a row is many times faster than having python-docx build one.
    body = [deepcopy(header._tr) for _ in table.rows]
    for row, values in zip([header._tr, *body], rows, strict=True):
        for text, value in zip(row.iter(qn("w:t")), values, strict=True):
            text.text = value
    header._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    grid._tbl.extend(body)
