"""What the look of the page suggests about its tags. Nearly all of it is a question for a person."""

import re
from collections import defaultdict
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Content, Element
from audits.engine.documents.pdf.geometry import Box, Spot, overlaps
from audits.engine.documents.pdf.report import WHOLE, Report
from audits.engine.documents.pdf.rules.retagging import afresh_fix
from audits.engine.documents.pdf.tagger.layout.wording import SENTENCE_END
from audits.engine.documents.pdf.tagger.pieces import RIGHT_TO_LEFT
from audits.engine.documents.pdf.tally import Tally, quoted
from audits.engine.findings import Confidence
from studio.phrases import counted

LONGEST_HEADING = 80
SHORTEST_BODY = 60
HEADING_SCALE = 1.15
TAGS_AHEAD = 40
USELESS_AFTER = 3  # untagged headings and list items
STRUCTURE = ("L", "Table", "TOC")
BELOW = "is read after text that stands below it"
SET_APART = ("Table", "L", "TOC", "Figure", "Caption", "Note", "Form", "Formula")
BULLET = re.compile(r"(?:[•◦▪■●○‣*–-]|\(?\d{1,2}[.)]|\(?[a-z]\))\s+\S")
MATHEMATICS = re.compile("[∑∏∫∮√∂∇\U0001d400-\U0001d7ff]")


def check(document: Document, report: Report) -> None:
    paragraphs = [(it, it.text()) for it in document.tags.with_role("P") if not it.is_within(*SET_APART)]
    paragraphs = [(it, text) for it, text in paragraphs if text]
    _off_page(document, report)
    _unmarked_formulas(document, report)
    if document.inference:
        return  # these would only second-guess the layout that the tags came from, or the person who confirmed them
    headings, items = _unmarked_headings(document, paragraphs), _typed_lists(paragraphs)
    if headings.count + items.count >= USELESS_AFTER and not (
        document.tags.headings or document.tags.with_role(*STRUCTURE)
    ):
        report.add("PDFBP.STRUCT.ONLY_PARAGRAPHS", location=WHOLE, confidence=Confidence.MEDIUM, fix=afresh_fix())
    count = counted(headings.count, "paragraph looks like a heading", "paragraphs look like headings")
    report.across("PDFUA.21.001", headings, message=f"{count}, starting with {quoted(headings.sample)}.", decided=False)
    message = f"Paragraphs look like a list but are not tagged as one, starting with {quoted(items.sample)}."
    report.across("PDFUA.20.001", items, "typed", message=message, pdfua=[], decided=False)
    _reading_order(document, [it for it, _ in paragraphs], report)


def _off_page(document: Document, report: Report) -> None:
    outside = Tally()
    for content in document.tags.contents.values():
        if content.page and content.box and not overlaps(content.box, document.pages[content.page - 1].box):
            outside.add(Spot(content.page), content.text.strip())
    sample = f", such as {quoted(outside.sample)}" if outside.sample else ""
    message = f"Tagged content lies outside the page{sample}."
    report.across("PDFUA.09.001", outside, message=message, confidence=Confidence.MEDIUM)


def _unmarked_headings(document: Document, paragraphs: list[tuple[Element, str]]) -> Tally:
    body_size = max(document.survey.sizes, key=document.survey.sizes.__getitem__, default=0)
    found = Tally()
    for paragraph, text in paragraphs:
        if len(text) > LONGEST_HEADING or text[-1] in ".,;:" or paragraph.named.tag == "Title":
            continue
        pieces = [it for it in paragraph.contents() if it.size]
        is_large = all(it.size >= HEADING_SCALE * body_size for it in pieces)
        is_bold = all(it.bold and round(it.size) >= body_size for it in pieces)
        if pieces and (is_large or is_bold) and _leads_in(paragraph, pieces[0], document):
            found.add(paragraph.spot, text)
    return found


def _leads_in(paragraph: Element, own: Content, document: Document) -> bool:
    """Whether a list, a table, or a paragraph in plainer type comes next, perhaps after one subheading."""
    start = paragraph.index + len(list(paragraph.walk()))
    blocks = (
        it
        for it in document.tags.elements[start : start + TAGS_AHEAD]
        if it.is_heading or it.role in ("P", "L", "Table")
    )
    for block in islice((it for it in blocks if it.text()), 2):
        if block.role in ("L", "Table"):
            return True
        pieces = [it for it in block.contents() if it.size]
        if not any(it.size < own.size - 0.5 or (own.bold and not it.bold) for it in pieces):
            return False
        if block.role == "P" and len(block.text()) >= SHORTEST_BODY:
            return True
    return False


def _typed_lists(paragraphs: list[tuple[Element, str]]) -> Tally:
    found = Tally()
    for (paragraph, text), (following, more) in pairwise(paragraphs):
        is_next = BULLET.match(text) and following.index == paragraph.index + len(list(paragraph.walk()))
        if is_next and BULLET.match(more):
            found.add(paragraph.spot, text)
    return found


def _unmarked_formulas(document: Document, report: Report) -> None:
    found = Tally()
    for content in document.tags.contents.values():
        owners = (content.owner, *content.owner.ancestors()) if MATHEMATICS.search(content.text) else ()
        if content.page and owners and not any(it.role == "Formula" or it.alt or it.actual_text for it in owners):
            found.add(Spot(content.page, content.box), content.text)
    message = f"Text looks like mathematics but is not tagged as a formula, starting with {quoted(found.sample)}."
    report.across("PDFUA.15.001", found, "untagged", message=message, pdfua=[], decided=False)


def _reading_order(document: Document, paragraphs: list[Element], report: Report) -> None:
    blocks = sorted([*paragraphs, *document.tags.headings], key=lambda it: it.index)
    placed = [_Placed(it.text(), spot.page, spot.box, _size(it)) for it in blocks if (spot := it.spot) and spot.box]
    found: dict[str, Tally] = defaultdict(Tally)
    for number, group in groupby(placed, lambda it: it.page):
        page = list(group)
        for at, block in enumerate(page[1:] if not document.pages[number - 1].rotation else (), 1):
            if fault := _order_fault(block, page[at - 1], page[at - 2] if at > 1 else None, page):
                found[fault].add(Spot(number, block.box), block.text)
    for fault, tally in found.items():
        likeness = "" if fault == BELOW else fault
        report.across(
            "PDFBP.STRUCT.READING_ORDER", tally, likeness, message=f"{quoted(tally.sample)} {fault}.", decided=False
        )


class _Placed(NamedTuple):
    text: str
    page: int
    box: Box
    size: float

    @property
    def is_column(self) -> bool:
        """Several lines of prose."""
        return self.box[3] - self.box[1] > 2 * self.size and len(self.text) > SHORTEST_BODY

    def shares_width(self, other: "_Placed") -> bool:
        shared = min(self.box[2], other.box[2]) - max(self.box[0], other.box[0])
        return shared > min(self.box[2] - self.box[0], other.box[2] - other.box[0]) / 2


def _size(block: Element) -> float:
    return max(it.size for it in block.contents())


def _order_fault(block: _Placed, last: _Placed, earlier: _Placed | None, page: list[_Placed]) -> str | None:
    """Going up to the next column is normal. Going up the same one, or back to the one before, is not."""
    if block.shares_width(last):
        return BELOW if block.box[1] >= last.box[3] else None
    if earlier and block.shares_width(earlier) and not SENTENCE_END.search(earlier.text) and block.text[:1].islower():
        return "carries on a sentence that text from beside it breaks into"
    is_back = last.box[2] <= block.box[0] if RIGHT_TO_LEFT.search(block.text) else block.box[2] <= last.box[0]
    is_level = any(
        it.is_column and it.shares_width(block) and it.box[1] < last.box[3] and last.box[1] < it.box[3] for it in page
    )
    is_divided = any(
        block.box[3] <= it.box[3] <= last.box[1] and it.shares_width(block) and it.shares_width(last) for it in page
    )
    return (
        "is read after text in the next column" if is_back and last.is_column and is_level and not is_divided else None
    )
