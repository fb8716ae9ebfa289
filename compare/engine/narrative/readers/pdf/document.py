from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from compare.engine.errors import CompareError
from compare.engine.evidence import Coverage
from compare.engine.narrative.blocks import Document, Table
from compare.engine.narrative.readers.pdf.lines import Line, PageText
from compare.engine.narrative.readers.pdf.margins import take_notes, take_running_lines
from compare.engine.narrative.readers.pdf.paragraphs import blocks_of
from compare.engine.narrative.readers.pdf.tables import join_continued_tables, with_aligned_tables, with_ruled_tables
from studio.formats.pdf.opening import PdfUnreadable, open_pdfium

RULES_OF_A_TABLE = range(4, 5000)  # fewer paths draw no grid, and more draw a map or a chart
SCAN_SHARE = 0.3  # of the page under pictures
SCAN_STAMP = 100  # characters: a scanner or a signing tool may add this much text
OUTLINED_TEXT_PATHS = 50
LISTED_PAGES = 12


def read(path: Path) -> Document:
    pages: list[list[Line]] = []
    heights, ruled, pictured = [], [], []
    try:
        with open_pdfium(path) as pdf:
            has_form = pdf.get_formtype() != pdfium.FORMTYPE_NONE
            for number, page in enumerate(pdf, 1):
                pages.append(PageText(page, number).lines())
                heights.append(page.get_height())
                paths, picture_share = _drawings(page)
                if paths in RULES_OF_A_TABLE and sum(len(line.cells) > 1 for line in pages[-1]) + paths // 12:
                    ruled.append(number)
                pictured.append(picture_share > SCAN_SHARE or (paths > OUTLINED_TEXT_PATHS and not pages[-1]))
                page.close()
    except PdfUnreadable as error:
        raise CompareError(str(error)) from error

    running = take_running_lines(pages, heights)
    unread = [number for number, lines in enumerate(pages, 1) if _is_unread(lines, pictured[number - 1])]
    if unread and all(number in unread or not lines for number, lines in enumerate(pages, 1)):
        raise CompareError(
            "The PDF is a scan, or its text cannot be extracted. Run text recognition (OCR) on it first."
        )
    notes = take_notes(pages)
    items = _with_tables(path, pages, ruled)
    gaps = [_unread_pages(unread)] if unread else []
    if has_form:
        gaps.append("What is entered in the PDF's form fields was not read. Print it to a new PDF to include that.")
    coverage = Coverage("pages", len(pages) - len(unread), len(pages), gaps)
    return Document([*blocks_of([item for page in items for item in page]), *notes, *running], coverage)


def _drawings(page: pypdfium2.PdfPage) -> tuple[int, float]:
    """How many paths the page has, and how much of it pictures cover."""
    paths, area = 0, 0.0
    kinds = [pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE]
    for drawing in islice(page.get_objects(kinds), RULES_OF_A_TABLE.stop):
        if drawing.type == pdfium.FPDF_PAGEOBJ_PATH:
            paths += max(1, pdfium.FPDFPath_CountSegments(drawing) // 5)
        else:
            left, bottom, right, top = drawing.get_bounds()
            area += (right - left) * (top - bottom)
    return paths, area / max(1, page.get_width() * page.get_height())


def _is_unread(lines: Sequence[Line], pictured: bool) -> bool:
    text = "".join(line.text for line in lines)
    unmapped = sum(character < " " or "\ue000" <= character <= "\uf8ff" or character == "\ufffd" for character in text)
    return (pictured and len(text) < SCAN_STAMP) or unmapped > 0.3 * len(text)


def _unread_pages(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:LISTED_PAGES]))
    more = f" and {len(numbers) - LISTED_PAGES:,} more" if len(numbers) > LISTED_PAGES else ""
    subject = (
        f"Page {listed} is a scan or a picture" if len(numbers) == 1 else f"Pages {listed}{more} are scans or pictures"
    )
    return f"{subject}, with no text to read. Run text recognition (OCR) on the PDF."


def _with_tables(path: Path, pages: Sequence[list[Line]], ruled: list[int]) -> list[list[Line | Table]]:
    items: list[list[Line | Table]] = [list(lines) for lines in pages]
    if ruled:
        import pdfplumber  # fifty times slower than PDFium, so only for the pages that may need it
        from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

        try:
            with pdfplumber.open(path, pages=ruled) as pdf:
                for page in pdf.pages:
                    items[page.page_number - 1] = with_ruled_tables(items[page.page_number - 1], page)
                    page.close()
        except (MalformedPDFException, PdfminerException):
            pass  # PDFium has the text, and columns of figures are still found below
    items = [list(with_aligned_tables(page)) for page in items]
    join_continued_tables(items)
    return items
