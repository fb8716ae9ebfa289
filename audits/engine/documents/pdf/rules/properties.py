"""The title, the PDF/UA identifier, the version and the security settings."""

import re

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.wording import is_stock_title
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.metadata import Metadata
from audits.engine.documents.pdf.objects import dictionary, integer, words
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.tally import quoted
from audits.engine.findings import Confidence, FixGrade, Severity

ASSISTIVE_ACCESS = 1 << 9
LONGEST_TITLE = 150
# What printer drivers and typesetters write when they are given no title.
EXPORTED_NAME = re.compile(
    r"^Microsoft (Word|PowerPoint|Excel) - |\.(od[tspg]|indd|qx[dp]|dvi|tex|ps|rtf|txt|html?)$|^about:blank$"
)


def check(document: Document, report: Report) -> None:
    _title(document, report)
    _title_display(document, report)
    _stores_agree(document, report)
    _security(document, report)
    if document.is_tagged:
        _identifier(document, report)


def _title(document: Document, report: Report) -> None:
    metadata, rule = document.metadata, "PDFBP.META.TITLE_PRESENT"
    is_good = _is_good(metadata.title)
    if metadata.is_broken:
        report.add(rule, message="The document's XMP metadata is not well-formed XML, so no title can be read from it.")
    elif not is_good:
        heading = next((it.text() for it in document.tags.headings if it.level in (None, 1)), "")
        if _is_good(metadata.info_title):
            fix = _title_fix("review", metadata, metadata.info_title, "Takes the title in the document information.")
        elif _is_good(heading) and len(heading) <= LONGEST_TITLE:
            fix = _title_fix("review", metadata, heading, "Takes the first main heading as the title.")
        else:
            fix = _title_fix("input", metadata, "", "Sets the title that a screen reader announces on opening.")
        if not metadata.title:
            report.add(rule, fix=fix)
            return
        message = f"The title {quoted(metadata.title)} is a file name or a placeholder."
        clauses = [] if metadata.xmp_title else ["7.1"]
        report.add(
            rule,
            fix=fix,
            message=message,
            pdfua=clauses,
            confidence=Confidence.MEDIUM if not clauses else Confidence.HIGH,
        )
    elif not metadata.xmp_title:
        # Viewers fall back on the Info title, so nobody is shut out.
        report.add(
            rule,
            aliases=["PDFUA.30.001"],
            severity=Severity.MODERATE,
            message="The title is only in the document information, and not in the XMP metadata where PDF/UA wants it.",
            fix=_title_fix("safe", metadata, metadata.info_title, "Copies the title into the XMP metadata."),
        )


def _is_good(title: str) -> bool:
    return bool(title) and not (is_stock_title(title) or EXPORTED_NAME.search(title))


def _title_fix(grade: FixGrade, metadata: Metadata, title: str, reason: str) -> DocumentFix:
    question = "What is this document's title?" if grade == "input" else None
    return DocumentFix(
        grade=grade, reason=reason, action="title", value=title, before=metadata.title, question=question
    )


def _title_display(document: Document, report: Report) -> None:
    if dictionary(document.catalog.get("/ViewerPreferences")).get("/DisplayDocTitle") is not True:
        fix = DocumentFix(
            grade="safe", reason="Has viewers show the title in place of the file name.", action="show-title"
        )
        report.add("PDFBP.META.TITLE_DISPLAY", fix=fix if _is_good(document.metadata.title) else None)


def _stores_agree(document: Document, report: Report) -> None:
    metadata = document.metadata
    if not _is_good(metadata.xmp_title) or metadata.xmp_title == metadata.info_title:
        return
    reason = "Copies the XMP title into the document information."
    if metadata.info_title:
        titles = f"{quoted(metadata.xmp_title)} in XMP and {quoted(metadata.info_title)} in the document information"
        fix = _title_fix("review", metadata, metadata.xmp_title, reason)
        fix.before = metadata.info_title
        report.add("PDFUA.30.001", message=f"The document has two titles: {titles}.", fix=fix)
    elif words(metadata.info.get("/Producer")) and document.pdf.pdf_version < "2":  # PDF 2.0 retires the Info title
        message = "The title is only in the XMP metadata, where older viewers do not look."
        fix = _title_fix("safe", metadata, metadata.xmp_title, reason)
        report.add("PDFUA.30.001", message=message, severity=Severity.LOW, fix=fix)


def _security(document: Document, report: Report) -> None:
    if not document.pdf.is_encrypted:
        return
    if not integer(dictionary(document.pdf.trailer.get("/Encrypt")).get("/P")) & ASSISTIVE_ACCESS:
        report.add("PDFQ.REPO.ENCRYPTED")
        report.result.unreadable = "Its security settings deny assistive technology access to the text."


def _identifier(document: Document, report: Report) -> None:
    metadata, is_pdf_2 = document.metadata, document.pdf.pdf_version >= "2"
    part = metadata.value("pdfuaid:part")
    if part == "2" and is_pdf_2:
        report.skip("PDF/UA-2", "the file claims PDF/UA-2, and the rules are those of PDF/UA-1")
    elif not "1.0" <= document.pdf.pdf_version <= "1.7":
        report.add(
            "PDFUA.FILE.VERSION", message=f"The file is PDF {document.pdf.pdf_version}; PDF/UA-1 goes up to 1.7."
        )
    if not part:
        report.add("PDFUA.31.001")
        return
    report.add("PDFQ.PIPE.VERAPDF_VALIDATE", fix=None).fix = None
    if part != "1" and not (part == "2" and is_pdf_2):
        report.add("PDFUA.META.IDENTIFIER", "part", message=f"The PDF/UA identifier names part {quoted(part)}, not 1.")
    for key in ("pdfuaid:part", "pdfuaid:amd", "pdfuaid:corr"):
        if (written := metadata.written_name(key)) not in ("", key):
            report.add("PDFUA.META.IDENTIFIER", key, message=f"The PDF/UA identifier has {written} in place of {key}.")
