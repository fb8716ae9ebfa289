import io
from collections.abc import Iterable
from copy import deepcopy
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Emu, Pt, RGBColor

from audits.reports.exports.dossier import AUTHOR, Dossier
from audits.reports.exports.outline import Section, sections, shown, title_for
from audits.reports.exports.tables import Table

INK = RGBColor(0x1B, 0x1F, 0x29)
MARGIN = Cm(2)
PAGE_WIDTH, PAGE_HEIGHT = Cm(29.7), Cm(21)
CELL_PADDING = 5
WIDEST_COLUMN = 28  # in characters, past which a column wraps instead of taking a larger share
MAX_TITLE = 255  # python-docx refuses a longer property


def render(dossier: Dossier) -> bytes:
    return write(title_for(dossier), sections(dossier))


def write(title: str, parts: Iterable[Section]) -> bytes:
    document = _blank(title)
    for section in parts:
        document.add_heading(section.heading, section.level)
        if section.text:
            document.add_paragraph(section.text).paragraph_format.keep_with_next = True
        if section.table:
            _add_table(document, section.table)
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _blank(title: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.language, properties.comments = title[:MAX_TITLE], "en", ""
    properties.author = properties.last_modified_by = AUTHOR
    properties.created = properties.modified = datetime.now(UTC)
    page = document.sections[0]
    page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, PAGE_WIDTH, PAGE_HEIGHT
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
    document.styles["Normal"].font.name, document.styles["Normal"].font.size = "Calibri", Pt(9.5)
    for name in ("Title", "Heading 1", "Heading 2"):
        document.styles[name].font.color.rgb = INK  # the stock blue is below 4.5:1
    document.add_heading(title, 0)
    return document


def _add_table(document: Document, table: Table) -> None:
    rows = [table.header, *([shown(value) for value in row] for row in table.rows)]
    shares = [min(max(map(len, column)), WIDEST_COLUMN) + CELL_PADDING for column in zip(*rows, strict=True)]
    grid = document.add_table(0, len(table.header), "Light List")
    grid._tbl.tblPr.find(qn("w:tblLook")).attrib.update({qn("w:firstColumn"): "0", qn("w:val"): "0420"})
    grid.autofit = False
    for column, share in zip(grid.columns, shares, strict=True):
        column.width = Emu((PAGE_WIDTH - 2 * MARGIN) * share // sum(shares))
    header = grid.add_row()
    for cell in header.cells:
        cell.text = "text"
    # Copying a row is many times faster than having python-docx build one.
    body = [deepcopy(header._tr) for _ in table.rows]
    for row, values in zip([header._tr, *body], rows, strict=True):
        for text, value in zip(row.iter(qn("w:t")), values, strict=True):
            text.text = value
    header._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    grid._tbl.extend(body)
