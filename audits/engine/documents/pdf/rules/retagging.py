"""Offers to tag a file, and says when its tags were inferred."""

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.document import DOUBTFUL, TEXT_LAYER, Document
from audits.engine.documents.pdf.geometry import Spot
from audits.engine.documents.pdf.objects import dictionary, listed, words
from audits.engine.documents.pdf.report import WHOLE, Report
from audits.engine.documents.pdf.tagger.recognition import is_installed
from audits.engine.documents.pdf.tally import Tally, quoted
from audits.engine.findings import INFERRED_TAGS, Choice
from studio.phrases import counted

INSTALL_TESSERACT = (
    "The studio can read and tag a scan once Tesseract is installed: "
    "`apt install tesseract-ocr` on Debian or Ubuntu, or `brew install tesseract` on macOS."
)
# What cannot be asked until there are tags. Any other new finding turns the repair down.
UNCOVERED = [
    "PDFUA.13.001", "PDFUA.15.001", "PDFUA.19.001", "PDFUA.28.002", "PDFUA.31.001", "PDFUA.ANNOT.DESCRIPTION",
    "PDFUA.FILE.VERSION", "PDFUA.META.IDENTIFIER", "PDFUA.11.001", "PDFUA.06.001", "PDFQ.PIPE.VERAPDF_VALIDATE",
    "PDFBP.LINK.DESCRIPTIVE_TEXT", "PDFBP.NAV.TOC_LINKED", "PDFBP.TEXT.ACTUAL_TEXT", "PDFBP.TEXT.CONTRAST",
    "PDFBP.TEXT.EXTRACTABLE", "PDFBP.IMG.ALT_QUALITY", "PDFUA.13.002", "PDFUA.13.003", "PDFUA.09.001",
]  # fmt: skip
WORDS_NAMED = 5
CHECK_THEM = "They count as unchecked until a person confirms them."


def tag_fix(is_scan: bool) -> DocumentFix | None:
    if is_scan and not is_installed():
        return None
    start = "Reads the scan's text with Tesseract, and adds" if is_scan else "Adds"
    reason = f"{start} tags that are inferred from the layout. {CHECK_THEM}"
    return DocumentFix(grade="review", reason=reason, action="tag", uncovers=UNCOVERED)


def afresh_fix() -> DocumentFix:
    reason = f"Replaces all the tags with ones that are inferred from the layout, and keeps the alt text. {CHECK_THEM}"
    return DocumentFix(
        grade="input",
        reason=reason,
        answered="{}. " + reason,
        action="tag",
        question="Tag this document afresh? The tags that it has now are lost.",
        choices=[Choice(value="afresh", label="Tag it afresh")],
        uncovers=UNCOVERED,
    )


def check(document: Document, report: Report) -> None:
    if document.inference != "Unconfirmed":
        return
    report.add("PDFQ.TAGS.INFERRED", location=WHOLE, decided=False)
    report.skip(INFERRED_TAGS, "the tags were inferred from the layout, and nobody has confirmed them")
    doubtful, samples = Tally(), []
    for page in document.pages:
        layer = dictionary(dictionary(page.source.get("/Resources")).get("/XObject")).get(TEXT_LAYER)
        for word in filter(None, map(words, listed(dictionary(layer).get(DOUBTFUL)))):
            doubtful.add(Spot(page.number))
            samples.append(quoted(word))
    message = f"Text recognition was unsure of {counted(doubtful.count, 'word')}: {', '.join(samples[:WORDS_NAMED])}"
    report.across(
        "PDFQ.TEXT.RECOGNISED", doubtful, message=message + (", …" if samples[WORDS_NAMED:] else "."), decided=False
    )
