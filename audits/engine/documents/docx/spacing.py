"""Lists and layout that were typed by hand."""

import re
from itertools import groupby

from audits.engine.documents.docx.document import Document, Paragraph
from audits.engine.documents.office.survey import Survey
from audits.engine.documents.wording import plain, shorten
from audits.engine.findings import Confidence
from studio.formats.ooxml import q
from studio.phrases import counted

# An en or em dash opens a line of dialogue in many languages, so it is no bullet here.
MARKER = re.compile(r"\s*(?:([•◦▪▫■□●○‣⁃·➢➤►✓✔\uf0b7\uf0a7])\s*|([-*+])\s+|\(?(\d{1,2}|[a-zA-Z])[.)]\s+)\S")
BLANK_RUN = re.compile(r"[ \u00a0]{4,}(?=\S)|\t{3,}(?=\S)")
CODE_STYLE = re.compile(r"code|source|preformatted|verbatim|plain text|macro")
CODE_FONT = re.compile(r"(?i)courier|consol|mono|menlo|monaco")
EMPTY_PARAGRAPHS = 3


def check_typed_lists(survey: Survey, document: Document) -> None:
    items: list[Paragraph] = []
    expected = None
    for paragraph in (*(it for it in document.body.paragraphs if it.text.strip()), None):
        marker = _marker(document, paragraph) if paragraph else None
        if not (paragraph and items and marker == expected and paragraph.cell is items[0].cell):
            if len(items) > 1:
                message = f"These {len(items)} paragraphs, from “{shorten(items[0].text, 40)}”, are typed as a list."
                likeness = f"list {plain(items[0].text[:12])}"
                survey.add("DOCX-W003", items[0].place, likeness, message=message, confidence=Confidence.MEDIUM)
            items = []
        if paragraph and marker:
            items.append(paragraph)
            expected = str(int(marker) + 1) if marker.isdigit() else chr(ord(marker) + marker.isalpha())


def _marker(document: Document, paragraph: Paragraph) -> str | None:
    match = MARKER.match(paragraph.text)
    if not match or paragraph.level or paragraph.is_numbered or paragraph.style.name.startswith("toc"):
        return None
    is_generated = paragraph.element.find(q(".//w:instrText")) is not None  # contents, captions and citations
    return None if is_generated or _is_code(document, paragraph) else match[1] or match[2] or match[3]


def _is_code(document: Document, paragraph: Paragraph) -> bool:
    fonts = (document.run_property(paragraph, run, "w:rFonts")[0] for run in paragraph.runs if run.text.strip())
    return bool(CODE_STYLE.search(paragraph.style.name)) or any(
        it is not None and CODE_FONT.search(it.get(q("w:ascii"), "")) for it in fonts
    )


def check_blank_runs(survey: Survey, document: Document) -> None:
    """A habit more than a fault, so each of its two forms is reported once."""
    blocks = document.body.blocks
    padded = [it for it in document.body.paragraphs if BLANK_RUN.search(it.text) and not _is_code(document, it)]
    stretches = (list(group) for is_spacer, group in groupby(blocks, _is_spacer) if is_spacer)
    gaps = [stretch[0] for stretch in stretches if len(stretch) >= EMPTY_PARAGRAPHS]
    for found, means in ((padded, "Runs of spaces or tabs"), (gaps, "Empty paragraphs")):
        if found:
            message = f"{means} are used for layout in {counted(len(found), 'place')}, first here."
            survey.add("DOCX-T003", found[0].place, means, message=message, confidence=Confidence.MEDIUM)


def _is_spacer(block: object) -> bool:
    return (
        isinstance(block, Paragraph)
        and block.cell is None
        and block.is_empty
        and next(block.element.iter(q("w:br"), q("w:sectPr"), q("w:fldChar"), q("w:del"), q("w:vanish")), None) is None
    )
