"""Runs every rule on one PDF."""

from pathlib import Path

from audits.engine.documents.model import DocumentOptions, Reading
from audits.engine.documents.pdf.document import Document, opened
from audits.engine.documents.pdf.pictures import Camera
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.rules import (
    extras,
    figures,
    fonts,
    forms,
    headings,
    language,
    layout,
    links,
    lists,
    properties,
    retagging,
    structure,
    tables,
    tagging,
)
from audits.engine.documents.pdf.rules.contrast import Contrast
from audits.engine.documents.pdf.tally import page_list
from audits.engine.findings import FileStatus
from audits.engine.limits import MAX_PICTURES_PER_FILE

MAX_PICTURES_TO_DESCRIBE = 500
ABOUT_THE_FILE = ("title", "new-title", "show-title", "language")
TOP_OF_PAGE = (0, 0, 1, 0.4)

FOR_ALL = (
    properties.check,
    tagging.check,
    language.check,
    headings.check_bookmarks,
    forms.check,
    extras.check,
    fonts.check,
)
# Without tags these would only say so again, once for every image and link.
FOR_TAGGED = (
    structure.check,
    headings.check,
    figures.check,
    tables.check,
    links.check,
    lists.check,
    layout.check,
    retagging.check,
)


def examine(file: Path, path: str, options: DocumentOptions) -> Reading:
    with opened(file) as pdf:
        document, contrast = Document(pdf), Contrast()
        document.read_pages(contrast.see_page)
        report = Report(document, file, path, options)
        report.result.document = document.metadata.facts()
        for check in FOR_ALL + FOR_TAGGED if document.is_tagged else FOR_ALL:
            check(document, report)
        if broken := document.survey.notes["broken"]:
            report.result.status = FileStatus.PARTIAL
            report.result.error = f"Part of the content is damaged and could not be read, on {page_list(broken.pages)}."
        with Camera(file, document.pages) as camera:
            contrast.check(camera, report)
            report.offer_to_remove_rights()
            reading = report.collector.finish()
            if options.pictures:
                _take_pictures(reading, camera)
    return reading


def _take_pictures(reading: Reading, camera: Camera) -> None:
    """Whoever is asked to describe an image must see it, so those have an allowance of their own."""
    boxed = [it for it in reading.result.violations + reading.result.needs_review if it.box]
    asked = {key for key, fix in reading.fixes.items() if fix.action == "alt"}
    chosen = [it for it in boxed if it.fingerprint in asked][:MAX_PICTURES_TO_DESCRIBE]
    chosen += [it for it in boxed if it.fingerprint not in asked][:MAX_PICTURES_PER_FILE]
    for finding in sorted(chosen, key=lambda it: it.page or 0):
        if finding.page and finding.box and (picture := camera.picture(finding.page, finding.box)):
            reading.pictures[finding.fingerprint] = picture
    # Nobody can give a title or a language without seeing the document, and a scan has no words to quote.
    about_it = [key for key, fix in reading.fixes.items() if fix.grade == "input" and fix.action in ABOUT_THE_FILE]
    if about_it and (picture := camera.picture(1, TOP_OF_PAGE)):
        reading.pictures |= dict.fromkeys(about_it, picture)
