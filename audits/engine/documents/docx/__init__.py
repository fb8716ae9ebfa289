"""Word documents."""

from pathlib import Path

from audits.engine.documents.docx import controls, drawings, headings, language, links, spacing, tables
from audits.engine.documents.docx.contrast import check_contrast
from audits.engine.documents.docx.document import Document
from audits.engine.documents.docx.reading_order import entries
from audits.engine.documents.model import DocumentFix, DocumentOptions, OutlineEntry, Reading
from audits.engine.documents.office import properties
from audits.engine.documents.office.alt_text import set_alt
from audits.engine.documents.office.links import set_link_text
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
ACTIONS: dict[str, Action] = {
    "title": properties.set_title,
    "language": language.set_language,
    "alt": set_alt,
    "link": set_link_text,
    "header-row": tables.set_header_row,
    "promote": headings.promote,
    "heading": headings.make_heading,
    "plain-paragraph": headings.make_plain,
    "control-title": controls.set_control_title,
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
    titles = [it.text for it in document.body.paragraphs if it.style.name == "title" and it.text.strip()]
    properties.check_title(survey, "DOCX-E004", titles[0] if len(titles) == 1 else "", "the paragraph styled as Title")
    declared = language.declared_language(document)
    if declared is None:
        properties.report_missing_language(survey, "DOCX-T001")
    properties.record_facts(survey, declared, document.template_traits())
    for check in CHECKS:
        check(survey, document)
    if document.package.related(document.package.main, "aFChunk"):
        survey.pass_over("imported content", "Word merges it in on opening: open the file, save it, and audit again")
