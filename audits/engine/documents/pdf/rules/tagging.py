"""Whether there are tags at all, and whether they cover the content."""

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.content.survey import Note
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.geometry import Spot
from audits.engine.documents.pdf.objects import dictionary
from audits.engine.documents.pdf.report import WHOLE, Report
from audits.engine.documents.pdf.rules.retagging import INSTALL_TESSERACT, afresh_fix, tag_fix
from audits.engine.documents.pdf.tally import Tally, quoted
from audits.engine.findings import Confidence, Severity
from audits.engine.rules.catalog import RULES
from studio.phrases import counted

NOTES: dict[Note, tuple[str, str]] = {
    "loose inline image": ("PDFUA.14.001", "Inline images are neither tagged nor marked as decoration."),
    "loose image": ("PDFUA.01.003", "Images are neither tagged nor marked as decoration."),
    "artifact in tag": ("PDFUA.17.001", "Content that is marked as decoration lies inside tagged content."),
    "tag in artifact": ("PDFUA.17.001", "Tagged content lies inside content that is marked as decoration."),
    "not in parent tree": ("PDFUA.TAG.TREE", "The parent tree does not lead from tagged content back to its tags."),
    "reference form": ("PDFUA.XOBJECT.REFERENCE", "The page takes content from another file, by a reference XObject."),
    "reused form": ("PDFUA.XOBJECT.REUSED", "A form XObject that holds tagged content is drawn more than once."),
}


def check(document: Document, report: Report) -> None:
    is_scan = _scans(document, report)
    if not document.is_tagged:
        _untagged(document, report, is_scan)
    if is_scan or not document.is_tagged:
        report.add("PDFQ.PIPE.SOURCE_REBUILD", location=WHOLE).fix = None
    if not document.is_tagged:
        return
    marks, notes = dictionary(document.catalog.get("/MarkInfo")), document.survey.notes
    if marks.get("/Marked") is not True:
        fix = DocumentFix(grade="safe", reason="Tells viewers to use the tags that the file has.", action="marked")
        is_real = any(it.page for it in document.tags.contents.values()) and not notes["loose text"]
        report.add("PDFUA.01.002", aliases=["PDFBP.META.TAGGED_MARKER"], fix=fix if is_real else None)
    _left_over(document, report)
    if marks.get("/Suspects") is True:
        report.add("PDFUA.TAG.SUSPECTS")
    message = f"Text is neither tagged nor marked as decoration, starting with {quoted(notes['loose text'].sample)}."
    report.across("PDFUA.01.003", notes["loose text"], "text", message=message, fix=afresh_fix())
    message = "Lines, shapes or spaces are neither tagged nor marked as decoration."
    report.across("PDFUA.01.003", notes["loose drawing"], "drawing", message=message, severity=Severity.MODERATE)
    for note, (rule, message) in NOTES.items():
        report.across(rule, notes[note], note, message=message)


def _untagged(document: Document, report: Report, is_scan: bool) -> None:
    has_root = "/StructTreeRoot" in document.catalog
    aliases = ["PDFBP.STRUCT.STRUCTURE_TREE_PRESENT"]
    if dictionary(document.catalog.get("/MarkInfo")).get("/Marked") is not True:
        aliases += ["PDFUA.01.002", "PDFBP.META.TAGGED_MARKER"]
    finding = report.add("PDFUA.01.001", location=WHOLE, aliases=aliases, fix=tag_fix(is_scan))
    if has_root:
        finding.message = "The document has a tag tree, but none of its content is in it."
    if program := document.metadata.creator:
        finding.suggestion = f"This file was made with {quoted(program)}. {finding.suggestion}"
    report.result.unreadable = "It has no tags, so a screen reader has to guess at its order and structure."
    report.skip("structure", "headings, lists, tables, images and links can be checked once the document has tags")


def _left_over(document: Document, report: Report) -> None:
    """The other rules pass over these, so the clauses that they break are named here."""
    tags = [it for it in document.tags.elements if it.is_left_over]
    if not any(it.role in ("Figure", "Formula", "Table", "L") or it.is_heading for it in tags):
        return  # programs leave empty paragraphs, which a screen reader passes over
    undescribed = {it.role for it in tags if not it.alt and it.actual_text is None}
    report.add(
        "PDFBP.STRUCT.EMPTY_TAGS",
        location="tag tree",
        message=f"{counted(len(tags), 'tag names', 'tags name')} content that is on no page.",
        pdfua=["7.3"] * ("Figure" in undescribed) + ["7.7"] * ("Formula" in undescribed),
        fix=afresh_fix(),
    )


def _scans(document: Document, report: Report) -> bool:
    """A picture that fills its page is no scan if a tag describes it, or a heading stands on it."""
    described = {
        content.page
        for content in document.tags.contents.values()
        if content.images and any(it.alt or it.actual_text for it in (content.owner, *content.owner.ancestors()))
    }
    described |= {it.page for heading in document.tags.headings for it in heading.contents() if it.text.strip()}
    pages = Tally.of(Spot(page) for page in document.survey.scanned_pages if page not in described)
    if pages and not document.survey.pages_with_text:
        rule, fix = "PDFQ.REPO.NO_SCANNED_ONLY", tag_fix(is_scan=True)
        advice = {} if fix else {"suggestion": f"{INSTALL_TESSERACT} {RULES[rule].suggestion}"}
        if fix and (document.inference or any(it.alt for it in document.tags.elements)):
            fix = afresh_fix()
        report.across(rule, pages, aliases=["PDFBP.TEXT.EXTRACTABLE"], fix=fix, **advice)
        report.result.unreadable = "It is a scan: its pages are pictures, with no text to read."
        return True
    # Among pages of text, it may as well be a photograph or a cover.
    message = f"{counted(pages.count, 'page is a picture', 'pages are pictures')} with no text, perhaps scanned."
    report.across("PDFBP.TEXT.EXTRACTABLE", pages, message=message, confidence=Confidence.LOW)
    return False
