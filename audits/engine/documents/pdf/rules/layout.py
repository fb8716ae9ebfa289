"""What the look of the page suggests about its tags. Nearly all of it is a question for a person."""

import re
from itertools import pairwise

from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.geometry import Spot, overlaps
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.tally import Tally, quoted
from audits.engine.findings import Confidence
from studio.phrases import counted

LONGEST_HEADING = 80
SHORTEST_BODY = 100
HEADING_SCALE = 1.25
SET_APART = ("Table", "L", "TOC", "Figure", "Caption", "Note", "Form", "Formula")
BULLET = re.compile(r"(?:[•◦▪■●○‣*–-]|\(?\d{1,2}[.)]|\(?[a-z]\))\s+\S")
MATHEMATICS = re.compile("[∑∏∫∮√∂∇\U0001d400-\U0001d7ff]")


def check(document: Document, report: Report) -> None:
    paragraphs = [(it, it.text()) for it in document.tags.with_role("P") if not it.is_within(*SET_APART)]
    paragraphs = [(it, text) for it, text in paragraphs if text]
    _off_page(document, report)
    _unmarked_headings(document, paragraphs, report)
    _typed_lists(paragraphs, report)
    _unmarked_formulas(document, report)
    _reading_order(document, [it for it, _ in paragraphs], report)


def _off_page(document: Document, report: Report) -> None:
    outside = Tally()
    for content in document.tags.contents.values():
        if content.page and content.box and not overlaps(content.box, document.pages[content.page - 1].box):
            outside.add(Spot(content.page), content.text.strip())
    sample = f", such as {quoted(outside.sample)}" if outside.sample else ""
    message = f"Tagged content lies outside the page{sample}."
    report.across("PDFUA.09.001", outside, message=message, confidence=Confidence.MEDIUM)


def _unmarked_headings(document: Document, paragraphs: list[tuple[Element, str]], report: Report) -> None:
    body_size = max(document.survey.sizes, key=document.survey.sizes.__getitem__, default=0)
    found = Tally()
    for (paragraph, text), (following, body) in pairwise(paragraphs):
        if len(text) > LONGEST_HEADING or text[-1] in ".,;:" or len(body) < SHORTEST_BODY:
            continue
        pieces = [it for it in paragraph.contents() if it.size]
        is_large = all(it.size >= HEADING_SCALE * body_size for it in pieces)
        is_bold = all(it.bold and round(it.size) >= body_size for it in pieces)
        leads_it = all(it.is_within("P") for it in document.tags.elements[paragraph.index + 1 : following.index])
        if pieces and leads_it and (is_large or is_bold) and paragraph.named.tag != "Title":
            found.add(paragraph.spot, text)
    count = counted(found.count, "paragraph looks like a heading", "paragraphs look like headings")
    report.across("PDFUA.21.001", found, message=f"{count}, starting with {quoted(found.sample)}.", decided=False)


def _typed_lists(paragraphs: list[tuple[Element, str]], report: Report) -> None:
    found = Tally()
    for (paragraph, text), (following, more) in pairwise(paragraphs):
        if (
            BULLET.match(text)
            and BULLET.match(more)
            and following.index == paragraph.index + len(list(paragraph.walk()))
        ):
            found.add(paragraph.spot, text)
    message = f"Paragraphs look like a list but are not tagged as one, starting with {quoted(found.sample)}."
    report.across("PDFUA.20.001", found, "typed", message=message, pdfua=[], decided=False)


def _unmarked_formulas(document: Document, report: Report) -> None:
    found = Tally()
    for content in document.tags.contents.values():
        owners = (content.owner, *content.owner.ancestors()) if MATHEMATICS.search(content.text) else ()
        if content.page and owners and not any(it.role == "Formula" or it.alt or it.actual_text for it in owners):
            found.add(Spot(content.page, content.box), content.text)
    message = f"Text looks like mathematics but is not tagged as a formula, starting with {quoted(found.sample)}."
    report.across("PDFUA.15.001", found, "untagged", message=message, pdfua=[], decided=False)


def _reading_order(document: Document, paragraphs: list[Element], report: Report) -> None:
    """Going up to another column is normal. Going straight up the same one is not."""
    blocks = sorted([*paragraphs, *document.tags.headings], key=lambda it: it.index)
    placed = [(it, spot.page, spot.box) for it in blocks if (spot := it.spot) and spot.box]
    jumps = Tally()
    for (_, page, before), (block, next_page, after) in pairwise(placed):
        shared = min(before[2], after[2]) - max(before[0], after[0])
        is_above = after[1] >= before[3] and shared > min(before[2] - before[0], after[2] - after[0]) / 2
        if page == next_page and is_above and not document.pages[page - 1].rotation:
            jumps.add(Spot(page, after), block.text())
    message = f"{quoted(jumps.sample)} is read after text that stands below it."
    report.across("PDFBP.STRUCT.READING_ORDER", jumps, message=message, decided=False)
