"""The tagger's entrances: a PDF's blocks, and a PDF from blocks. Each raises FileError with the cause."""

import dataclasses
import time
from collections.abc import Collection

import pikepdf
from msgspec.structs import replace

from audits.engine.documents.pdf.document import DOUBTFUL, SCAN_COVERAGE, STAMP_LETTERS, TEXT_LAYER, Document, opened
from audits.engine.documents.pdf.geometry import area
from audits.engine.documents.pdf.objects import listed
from audits.engine.documents.pdf.repairs.properties import TITLE, language_string, set_identifier, set_title, show_title
from audits.engine.documents.pdf.repairs.refusal import refusal
from audits.engine.documents.pdf.repairs.saving import saved
from audits.engine.documents.pdf.tagger.existing import give_figures_their_images, tagged_blocks, with_second_opinion
from audits.engine.documents.pdf.tagger.layout.blocks import infer_blocks
from audits.engine.documents.pdf.tagger.model import Block, Doubt, PagePiece, Tagging
from audits.engine.documents.pdf.tagger.painting import draws_the_same
from audits.engine.documents.pdf.tagger.pieces import Sheet
from audits.engine.documents.pdf.tagger.reader import read_sheet
from audits.engine.documents.pdf.tagger.recognition import is_installed
from audits.engine.documents.pdf.tagger.rounding import Nudges, Place, with_same_pixels
from audits.engine.documents.pdf.tagger.text_layer import add_text_layers
from audits.engine.documents.pdf.tagger.writer import write_tags
from audits.engine.documents.proof.pdf import PAGE_CONTENT, prove_pdf
from audits.engine.errors import FileError
from audits.engine.workspace import digest

MAX_PAGES = 2000
MAX_PIECES = 2_000_000
MAX_READING_SECONDS = 300
DOUBTED = 0.5  # the certainty of a block with a doubtful word
# The entries that may change, for the proof.
TAGS = ("/StructTreeRoot", "/StructParents", "/StructParent", "/MarkInfo", "/Marked", "/Suspects", "/Tabs", "/Contents")
OUTLINE = ("/Outlines",)
LAYER = ("/Resources", "/XObject", TEXT_LAYER)
PROPERTIES = (*TITLE, "/ViewerPreferences", "/DisplayDocTitle", "/Lang")


def with_tags(data: bytes) -> bytes:
    """With inferred tags in place of any that it has. Alt text stays with its images."""
    with opened(data) as pdf:
        document, sheets = _read(pdf, data)
        if not _add_text(data, document, sheets):
            return _written(data, sheets, Tagging(digest="", blocks=_inferred(document, sheets)))
        data = _proven(data, saved(pdf), LAYER)
    return write_blocks(data, replace(read_blocks(data, afresh=True), title=""))


def with_text_layer(data: bytes) -> bytes:
    """The same bytes, unless it has scanned pages and Tesseract is installed."""
    with opened(data) as pdf:
        return _proven(data, saved(pdf), LAYER) if _add_text(data, *_read(pdf, data)) else data


def read_blocks(data: bytes, afresh: bool = False) -> Tagging:
    """From its tags; or from its layout, if it has none or they are to be made `afresh`."""
    with opened(data) as pdf:
        document, sheets = _read(pdf, data)
        tagging = Tagging(digest=digest(data), blocks=_inferred(document, sheets))
        if not afresh and (blocks := tagged_blocks(document, sheets)):
            tagging.blocks = with_second_opinion(blocks, tagging.blocks, sheets)
            tagging.inferred, tagging.confirmed = bool(document.inference), document.inference == "Confirmed"
        tagging.language, tagging.title = document.metadata.language or "", document.metadata.title
        tagging.pieces = [
            [PagePiece(it.text, sheet.page.shares(it.box) or []) for it in sheet.pieces] for sheet in sheets
        ]
        doubts = [{} if tagging.confirmed else _doubts(it) for it in sheets]
    for number, block in enumerate(it for top in tagging.blocks for it in top.walk()):
        corrected = {it for span in block.spans if span.text for it in span.pieces}
        block.id = f"b{number + 1}"
        block.doubts = [
            doubts[block.page - 1][it] for it in block.pieces if it in doubts[block.page - 1] and it not in corrected
        ]
        block.certainty = 1 if tagging.confirmed else min(block.certainty, DOUBTED if block.doubts else 1)
    return tagging


def write_blocks(data: bytes, tagging: Tagging) -> bytes:
    """`data` are the bytes that the blocks were read from. The result has passed the proof."""
    if tagging.digest != digest(data):
        raise FileError("The file has changed since its tags were read. Open it again.")
    if tagging.claims_pdfua and not tagging.confirmed:
        raise FileError("Confirm the tags before you claim PDF/UA.")
    with opened(data) as pdf:
        _, sheets = _read(pdf, data)
        _check(tagging.blocks, sheets)
        return _written(data, sheets, tagging)


def _written(data: bytes, sheets: list[Sheet], tagging: Tagging) -> bytes:
    def write(nudges: Nudges) -> tuple[bytes, set[Place]]:
        with opened(data) as pdf:
            document = Document(pdf)
            divided = write_tags(document, [_within(document, it) for it in sheets], tagging, nudges)
            _write_properties(document, tagging)
            return saved(pdf), divided

    return _proven(data, with_same_pixels(data, sheets, write), TAGS + OUTLINE + PROPERTIES)


def _within(document: Document, sheet: Sheet) -> Sheet:
    """The same pieces, with the objects of a copy that is opened for writing."""
    forms = {route: document.pdf.get_object(it.objgen) for route, it in sheet.forms.items()}
    return dataclasses.replace(sheet, page=document.pages[sheet.page.number - 1], forms=forms)


def _write_properties(document: Document, tagging: Tagging) -> None:
    if tagging.language and tagging.language != document.metadata.language:
        document.catalog.Lang = language_string(tagging.language)
    if title := " ".join(tagging.title.split()):
        set_title(document, title)
        show_title(document)
    if tagging.claims_pdfua:
        set_identifier(document)


def _read(pdf: pikepdf.Pdf, data: bytes) -> tuple[Document, list[Sheet]]:
    if reason := refusal(pdf, data):
        raise FileError(reason)
    if len(pdf.pages) > MAX_PAGES:
        raise FileError(f"The PDF has {len(pdf.pages):,} pages, and up to {MAX_PAGES:,} can be tagged. Split it.")
    document, sheets, count = Document(pdf), [], 0
    deadline = time.monotonic() + MAX_READING_SECONDS
    for page in document.pages:
        sheets.append(read_sheet(page, document))
        count += len(sheets[-1].pieces)
        if count > MAX_PIECES or time.monotonic() > deadline:
            raise FileError(f"The PDF is too large to tag: the limit was reached on page {page.number}. Split it.")
    give_figures_their_images(document, sheets)
    return document, sheets


def _inferred(document: Document, sheets: list[Sheet]) -> list[Block]:
    blocks = infer_blocks(sheets)
    for block in (it for top in blocks for it in top.walk()) if document.tags.contents else ():
        pieces = [sheets[block.page - 1].pieces[it] for it in block.pieces]
        owners = (
            it
            for piece in pieces
            if piece.content and not piece.text
            for it in (piece.content.owner, *piece.content.owner.ancestors())
        )
        if alt := " ".join(dict.fromkeys(it.alt for it in owners if it.alt and it.role == "Figure")):
            block.alt, block.role = (alt, "figure") if block.role in ("figure", "artifact") else ("", block.role)
    return blocks


def _add_text(data: bytes, document: Document, sheets: list[Sheet]) -> bool:
    scans = [
        sheet
        for sheet in sheets
        if sum(len(it.text) for it in sheet.pieces) < STAMP_LETTERS
        and sum(area(it.box) for it in sheet.pieces if it.kind == "image") > SCAN_COVERAGE * area(sheet.page.box)
        and not any(DOUBTFUL in it for it in sheet.forms.values())
    ]
    return bool(scans) and is_installed() and add_text_layers(data, document, scans)


def _doubts(sheet: Sheet) -> dict[int, Doubt]:
    found = {}
    for route, form in sheet.forms.items():
        if places := {it for it in listed(form.get(DOUBTFUL)) if isinstance(it, int)}:
            for at, word in enumerate(it for it in sheet.pieces if it.route[:-1] == route):
                if at in places:
                    found[word.number] = Doubt(piece=word.number, text=word.text, box=sheet.page.shares(word.box) or [])
    return found


def _check(blocks: list[Block], sheets: list[Sheet]) -> None:
    seen: set[tuple[int, int]] = set()
    for block in (it for top in blocks for it in top.walk()):
        if not 1 <= block.page <= len(sheets):
            raise FileError(f"A block is on page {block.page}, which the file does not have.")
        for piece in block.pieces:
            if not 0 <= piece < len(sheets[block.page - 1].pieces) or (block.page, piece) in seen:
                raise FileError(
                    f"A block on page {block.page} names content that is not there, or is in another block."
                )
            seen.add((block.page, piece))


def _proven(data: bytes, output: bytes, keys: Collection[str]) -> bytes:
    with opened(data) as old, opened(output) as new:
        prove_pdf(old, new, {*keys, PAGE_CONTENT}, [], draws_the_same)
    return output
