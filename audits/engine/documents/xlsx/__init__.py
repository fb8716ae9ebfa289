"""Excel workbooks."""

from pathlib import Path

from audits.engine.documents.model import DocumentFix, DocumentOptions, OutlineEntry, Reading
from audits.engine.documents.office import properties
from audits.engine.documents.office.alt_text import SET_ALT
from audits.engine.documents.office.contrast import ContrastLedger
from audits.engine.documents.office.mending import NEW_PART, Action, Mend, mend
from audits.engine.documents.office.survey import Survey, opened, survey_file
from audits.engine.documents.xlsx import colour_use, drawings, headers, links, number_formats, renaming, sheets, tables
from audits.engine.documents.xlsx.merges import SPLIT_MERGES
from audits.engine.documents.xlsx.reading_order import entries
from audits.engine.documents.xlsx.recolouring import SET_COLOURS
from audits.engine.documents.xlsx.workbook import Workbook


def _set_language(fix: Mend) -> None:
    properties.set_core_property(fix.patch, "dc:language", properties.language_of(fix))


ACTIONS = {
    "title": properties.SET_TITLE,
    "language": Action(_set_language, anywhere=properties.LANGUAGE_PROPERTY),
    "alt": SET_ALT,
    "colour": SET_COLOURS,
    "merges": SPLIT_MERGES,
    "cell-alt": Action(drawings.set_cell_picture_alt, "rv@s +v v/text", anywhere="+s rvStructures@count"),
    "link": Action(links.set_cell_text, "c@t +is -v +v v/text f/text +t t/text t@space -r -rPh hyperlink@display"),
    "table": Action(headers.add_table, "+tableParts +tablePart tableParts@count", anywhere=f"+table {NEW_PART}"),
    "headers": Action(headers.name_headers, anywhere="+definedNames +definedName"),
    "number-format": Action(number_formats.set_format, "numFmt@formatCode"),
    "sheet-name": Action(renaming.rename_sheet, "sheet@name", anywhere=renaming.REWRITTEN),
}


def examine(file: Path, path: str, options: DocumentOptions) -> Reading:
    return survey_file(file, path, "xlsx", options, _check)


def repair(data: bytes, fixes: list[DocumentFix]) -> bytes:
    return mend(data, "xlsx", fixes, ACTIONS)


def outline(data: bytes) -> list[OutlineEntry]:
    with opened(data, "xlsx") as package:
        return list(entries(Workbook(package)))


def _check(survey: Survey) -> None:
    workbook = Workbook(survey.package)
    survey.note_missing(workbook.missing)
    shown = sheets.shown_title(workbook)
    properties.check_title(survey, "XLSX-E006", shown, "the heading above the data", "review", workbook.texts())
    language = properties.core_property(survey.package, "dc:language")
    if not properties.is_language(language):
        properties.report_missing_language(survey, "XLSX-T003", workbook.texts())
    properties.record_facts(survey, language, workbook.template_traits())
    sheets.check_sheets(survey, workbook)
    number_formats.check_red_negatives(survey, workbook)
    ledger = ContrastLedger(survey)
    for sheet in workbook.sheets:
        drawings.check_drawings(survey, workbook, sheet)
        tables.check_tables(survey, workbook, sheet)
        links.check_links(survey, workbook, sheet)
        colour_use.check_colour_alone(survey, workbook, sheet)
        colour_use.note_contrast(ledger, workbook, sheet)
    ledger.report()
