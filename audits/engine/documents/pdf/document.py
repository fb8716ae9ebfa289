"""All that is read from one PDF, for the rules and the outline."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pikepdf

from audits.engine.documents.pdf.annotations import read_annotations
from audits.engine.documents.pdf.content.painter import Painter
from audits.engine.documents.pdf.content.survey import Drawing, Survey, running_text
from audits.engine.documents.pdf.fonts.font import Fonts
from audits.engine.documents.pdf.geometry import Page, area
from audits.engine.documents.pdf.metadata import Metadata
from audits.engine.documents.pdf.objects import name
from audits.engine.documents.pdf.tags import Tags
from audits.engine.errors import FileError
from studio.formats.pdf.opening import PdfUnreadable, open_pdf

SCAN_COVERAGE = 0.6  # of the page
OPENING_CHARACTERS = 3000
STAMP_LETTERS = 40  # a scanner adds a page number or a date as real text
INFERRED = "/A11yStudioInferred"  # in the root of tags that the studio inferred: Unconfirmed or Confirmed
TEXT_LAYER = "/A11yStudioText"  # the form that holds the recognised text of a scan
DOUBTFUL = "/A11yStudioDoubtful"  # in that form: the number and text of each doubtful word


@contextmanager
def opened(source: Path | bytes) -> Iterator[pikepdf.Pdf]:
    try:
        with open_pdf(source) as pdf:
            yield pdf
    except PdfUnreadable as error:
        raise FileError(str(error)) from error


class Document:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.pdf = pdf
        self.catalog = pdf.Root
        self.metadata = Metadata(pdf)
        self.pages = [Page.read(number, page.obj) for number, page in enumerate(pdf.pages, 1)]
        self.tags = Tags(self.catalog, self.pages)
        self.annotations = [it for page in self.pages for it in read_annotations(page, self.tags)]
        self.fonts = Fonts()
        self.survey = Survey()

    def read_pages(self, on_page: Callable[[Page, Drawing], None] | None = None) -> None:
        """Fills in the tags' content, the fonts and the survey."""
        for page in self.pages:
            drawing = Painter(page, self.tags, self.fonts, self.survey).paint_page()
            if drawing.letters < STAMP_LETTERS and drawing.image_area > SCAN_COVERAGE * area(page.box):
                self.survey.scanned_pages.append(page.number)
            elif drawing.letters:
                self.survey.pages_with_text += 1
            if len(self.survey.opening) < OPENING_CHARACTERS:
                self.survey.opening += running_text(drawing.runs)
            if on_page:
                on_page(page, drawing)
        for annotation in self.annotations:
            for appearance in annotation.appearances():
                Painter(self.pages[annotation.spot.page - 1], self.tags, self.fonts, self.survey).paint_appearance(
                    appearance
                )

    @property
    def inference(self) -> str:
        """Unconfirmed or Confirmed. It is empty where the studio did not make the tags."""
        return name(self.tags.root.get(INFERRED))

    @property
    def is_tagged(self) -> bool:
        """Some programs write a tree that holds nothing."""
        if "/StructTreeRoot" not in self.catalog:
            return False
        return any(it.page for it in self.tags.contents.values()) or not self.survey.has_loose_content
