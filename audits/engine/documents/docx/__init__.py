"""Word documents."""

from pathlib import Path

from audits.engine.documents.docx import controls, drawings, headings, language, links, spacing, tables
from audits.engine.documents.docx.contrast import check_contrast
from audits.engine.documents.docx.document import Document
from audits.engine.documents.docx.merges import SPLIT_CHANGES
from audits.engine.documents.docx.reading_order import entries
from audits.engine.documents.docx.recolouring import SET_COLOURS
from audits.engine.documents.model import DocumentFix, DocumentOptions, OutlineEntry, Reading
from audits.engine.documents.office import properties
from audits.engine.documents.office.alt_text import SET_ALT
from audits.engine.documents.office.links import SET_LINK_TEXT
from audits.engine.documents.office.mending import Action, mend
from audits.engine.documents.office.survey import Survey, opened, survey_file

CHECKS = (
    drawings.check_drawings,
    headings.check_headings,
    tables.check_tables,
    links.check_links,
    controls.check_controls,
    spacing.check_typed_lists,
    spacing.check_blank_runs,
    check_contrast,
)
HEADING_STYLE = "+pPr +pStyle pStyle@val +outlineLvl -outlineLvl outlineLvl@val pPr/order"
ACTIONS = {
    "title": properties.SET_TITLE,
    "language": Action(
        language.set_language,
        anywhere=f"{properties.LANGUAGE_PROPERTY} +docDefaults +rPrDefault +rPr +lang -lang lang@val",
    ),
    "alt": SET_ALT,
    "colour": SET_COLOURS,
    "merges": Action(tables.split_merges, f"{SPLIT_CHANGES} +bookmarkStart +bookmarkEnd"),
    "link": SET_LINK_TEXT,
    "headers": Action(tables.set_headers, "+trPr +tblHeader tblHeader@val +bookmarkStart +bookmarkEnd"),
    "promote": Action(headings.promote, HEADING_STYLE, anywhere="+style"),
    "heading": Action(headings.make_heading, HEADING_STYLE, anywhere="+style"),
    "plain-paragraph": Action(headings.make_plain, "-pStyle -outlineLvl"),
    "control-title": Action(controls.set_control_title, "+alias alias@val"),
}


def examine(file: Path, path: str, options: DocumentOptions) -> Reading:
    return survey_file(file, path, "docx", options, _check)


def repair(data: bytes, fixes: list[DocumentFix]) -> bytes:
    return mend(data, "docx", fixes, ACTIONS)


def outline(data: bytes) -> list[OutlineEntry]:
    with opened(data, "docx") as package:
        return list(entries(Document(package)))


def _check(survey: Survey) -> None:
    document = Document(survey.package)
    texts = (it.text for it in document.body.paragraphs)
    properties.check_title(survey, "DOCX-E004", *headings.shown_title(document), texts)
    declared = language.declared_language(document)
    if declared is None:
        properties.report_missing_language(survey, "DOCX-T001", (it.text for it in document.body.paragraphs))
    properties.record_facts(survey, declared, document.template_traits())
    for check in CHECKS:
        check(survey, document)
    if document.package.related(document.package.main, "aFChunk"):
        survey.pass_over("imported content", "Word merges it in on opening: open the file, save it, and audit again")
