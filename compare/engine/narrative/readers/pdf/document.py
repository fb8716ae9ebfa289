from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from compare.engine.errors import CompareError
from compare.engine.evidence import Coverage
from compare.engine.narrative.blocks import Document
from compare.engine.narrative.readers.pdf.lines import Line, PageText, with_superscripts
from compare.engine.narrative.readers.pdf.margins import take_notes, take_running_lines
from compare.engine.narrative.readers.pdf.paragraphs import blocks_of
from compare.engine.narrative.readers.pdf.rulings import RuledTable, ruled_tables
from compare.engine.narrative.readers.pdf.tables import join_continued_tables, with_aligned_tables, with_ruled_tables
from compare.engine.phrases import listed
from studio.formats.pdf.opening import PdfUnreadable, open_pdfium

MAX_DRAWINGS = 10_000
SCAN_SHARE = 0.3  # of the page under pictures
SCAN_STAMP = 100  # characters: a scanner or a signing tool may add this much text
OUTLINED_TEXT_PATHS = 50


@dataclass
class _Page:
    lines: list[Line]
    height: float
    tables: list[RuledTable]
    is_picture: bool


def read(path: Path) -> Document:
    try:
        with open_pdfium(path) as pdf:
            has_form = pdf.get_formtype() != pdfium.FORMTYPE_NONE
            pages = [_read_page(page, number) for number, page in enumerate(pdf, 1)]
    except PdfUnreadable as error:
        raise CompareError(str(error)) from error

    running = take_running_lines([page.lines for page in pages], [page.height for page in pages])
    unread = [number for number, page in enumerate(pages, 1) if _is_unread(page)]
    if unread and all(_is_unread(page) or not page.lines for page in pages):
        raise CompareError("The PDF is a scan, or its text cannot be extracted. Run text recognition (OCR) on it.")
    notes = take_notes([page.lines for page in pages])
    for line in (line for page in pages for line in page.lines if line.raised):
        line.text = with_superscripts(line.text)
    items = [list(with_aligned_tables(with_ruled_tables(page.lines, page.tables))) for page in pages]
    join_continued_tables(items)
    gaps = [_unread_pages(unread)] if unread else []
    if has_form:
        gaps.append("What is entered in the PDF's form fields was not read. Print it to a new PDF to include that.")
    coverage = Coverage("pages", len(pages) - len(unread), len(pages), gaps)
    return Document([*blocks_of([item for page in items for item in page]), *notes, *running], coverage)


def _read_page(page: pypdfium2.PdfPage, number: int) -> _Page:
    with closing(page):
        text = PageText(page, number)
        lines = text.lines()
        drawings = list(islice(page.get_objects([pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE]), MAX_DRAWINGS))
        paths = [drawing for drawing in drawings if drawing.type == pdfium.FPDF_PAGEOBJ_PATH]
        pictures = [drawing.get_bounds() for drawing in drawings if drawing.type == pdfium.FPDF_PAGEOBJ_IMAGE]
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
        is_picture = area > SCAN_SHARE * page.get_width() * page.get_height()
        is_picture |= not lines and len(paths) > OUTLINED_TEXT_PATHS
        return _Page(lines, page.get_height(), ruled_tables(paths, text) if lines else [], is_picture)


def _is_unread(page: _Page) -> bool:
    text = "".join(line.text for line in page.lines)
    unmapped = sum(character < " " or "\ue000" <= character <= "\uf8ff" or character == "\ufffd" for character in text)
    return (page.is_picture and len(text) < SCAN_STAMP) or unmapped > 0.3 * len(text)


def _unread_pages(numbers: Sequence[int]) -> str:
    subject = "Page {} is a scan or a picture" if len(numbers) == 1 else "Pages {} are scans or pictures"
    return f"{subject.format(listed(map(str, numbers)))}, with no text to read. Run text recognition (OCR) on the PDF."
