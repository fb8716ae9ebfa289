"""The title, the PDF/UA identifier, the version and the security settings."""

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.objects import dictionary, integer, words
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.tally import quoted
from audits.engine.documents.titles import is_borne_out, is_in_file_name, is_real_title, title_fix
from audits.engine.findings import Confidence, Severity

ASSISTIVE_ACCESS = 1 << 9
LONGEST_TITLE = 150
INFO = "the document information"
SHOWN = "Viewers then show it in place of the file name."


def check(document: Document, report: Report) -> None:
    _title(document, report)
    _title_display(document, report)
    _stores_agree(document, report)
    _security(document, report)
    if document.is_tagged:
        _identifier(document, report)


def _title(document: Document, report: Report) -> None:
    metadata, rule = document.metadata, "PDFBP.META.TITLE_PRESENT"
    if metadata.is_broken:
        report.add(rule, message="The document's XMP metadata is not well-formed XML, so no title can be read from it.")
    elif not is_real_title(metadata.title):
        if _is_trusted(metadata.info_title, document):
            fix = title_fix(metadata.title, metadata.info_title, INFO, "review")
        else:
            heading = _opening_heading(document)
            # A heading that the studio inferred may be a masthead, or misread from a scan.
            is_sure = document.inference != "Unconfirmed" or is_in_file_name(heading, report.result.path)
            fix = title_fix(metadata.title, heading, "the first heading", "review" if is_sure else "input")
        if not _shows_title(document):
            fix.action, fix.reason = "new-title", f"{fix.reason} {SHOWN}"
            fix.answered = fix.answered and f"{fix.answered} {SHOWN}"
        if not metadata.title:
            report.add(rule, fix=fix)
            return
        message = f"The title {quoted(metadata.title)} is a file name, a placeholder or a code."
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
            fix=_passed_on(metadata.info_title, INFO, document),
        )


def _opening_heading(document: Document) -> str:
    """A main heading on the first page, and the only one: among several, the first names just its own section."""
    main = [it for it in document.tags.headings if it.level in (None, 1) and any(one.page for one in it.contents())]
    spot = main[0].spot if len(main) == 1 else None
    return main[0].text() if spot and spot.page == 1 and len(main[0].text()) <= LONGEST_TITLE else ""


def _is_trusted(title: str, document: Document) -> bool:
    return is_real_title(title) and is_borne_out(title, document.survey.opening)


def _passed_on(title: str, source: str, document: Document) -> DocumentFix:
    """Nobody may ever have seen a stored title, so a person confirms one that the text does not bear out."""
    if _is_trusted(title, document):
        return title_fix("", title, source, "safe")
    fix = title_fix(title, "", source, "input")
    fix.question = f"{fix.question} It is stored as {quoted(title)}, but the text does not begin with those words."
    return fix


def _shows_title(document: Document) -> bool:
    return dictionary(document.catalog.get("/ViewerPreferences")).get("/DisplayDocTitle") is True


def _title_display(document: Document, report: Report) -> None:
    if _shows_title(document):
        return
    title, fix = document.metadata.title, None
    if is_real_title(title):
        fix = _passed_on(title, "its properties", document)
        fix.action, fix.answered = "show-title", "Has viewers show the title, “{}”, in place of the file name."
        if fix.grade == "safe":
            fix.reason = fix.answered.format(title)
    report.add("PDFBP.META.TITLE_DISPLAY", fix=fix)


def _stores_agree(document: Document, report: Report) -> None:
    metadata = document.metadata
    if not is_real_title(metadata.xmp_title) or metadata.xmp_title == metadata.info_title:
        return
    fix = _passed_on(metadata.xmp_title, "the XMP metadata", document)
    if metadata.info_title:
        titles = f"{quoted(metadata.xmp_title)} in XMP and {quoted(metadata.info_title)} in the document information"
        if fix.grade == "safe":
            fix.grade, fix.before = "review", metadata.info_title
        elif _is_trusted(metadata.info_title, document):
            fix = title_fix(metadata.xmp_title, metadata.info_title, INFO, "review")
        report.add("PDFUA.30.001", message=f"The document has two titles: {titles}.", fix=fix)
    elif words(metadata.info.get("/Producer")) and document.pdf.pdf_version < "2":  # PDF 2.0 retires the Info title
        message = "The title is only in the XMP metadata, where older viewers do not look."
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
