"""Excel workbooks."""

from pathlib import Path

from audits.engine.documents.model import DocumentFix, DocumentOptions, OutlineEntry, Reading
from audits.engine.documents.office import properties
from audits.engine.documents.office.alt_text import set_alt
from audits.engine.documents.office.contrast import ContrastLedger
from audits.engine.documents.office.mending import Action, Mend, mend
from audits.engine.documents.office.survey import Survey, opened, survey_file
from audits.engine.documents.xlsx import colour_use, drawings, links, number_formats, renaming, sheets, tables
from audits.engine.documents.xlsx.reading_order import entries
from audits.engine.documents.xlsx.workbook import Workbook


def _set_language(fix: Mend) -> None:
    properties.set_core_property(fix.patch, "dc:language", properties.language_of(fix))


ACTIONS: dict[str, Action] = {
    "title": properties.set_title,
    "language": _set_language,
    "alt": set_alt,
    "cell-alt": drawings.set_cell_picture_alt,
    "link": links.set_cell_text,
    "table": tables.add_table,
    "number-format": number_formats.set_format,
    "sheet-name": renaming.rename_sheet,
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
    properties.check_title(survey, "XLSX-E006")
    language = properties.core_property(survey.package, "dc:language")
    if not properties.is_language(language):
        properties.report_missing_language(survey, "XLSX-T003")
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
