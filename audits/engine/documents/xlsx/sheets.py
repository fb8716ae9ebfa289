"""The names, order and emptiness of sheets."""

import re
from itertools import islice

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.survey import Place, Survey, address, has_macros
from audits.engine.documents.table_headers import SHOWN_COLUMNS, SHOWN_ROWS
from audits.engine.documents.wording import is_default_sheet_name, shorten
from audits.engine.documents.xlsx.workbook import Sheet, Workbook
from audits.engine.findings import Confidence, Severity

OPENING_SHEET = re.compile(r"(?i)(table of )?contents|toc|read ?me|cover( sheet)?|introduction|inhalt|sommaire|índice")
LONGEST_TITLE = 120
ROWS_WORTH_A_NAME = 50


def check_sheets(survey: Survey, workbook: Workbook) -> None:
    visible = [it for it in workbook.sheets if not it.is_hidden]
    for sheet in visible:
        if is_default_sheet_name(sheet.name):
            _report_default_name(survey, workbook, sheet)
        if sheet.is_empty and not any(sheet.name in (it.text or "") for it in workbook.names):
            survey.add("XLSX-W004", sheet.place(), sheet.place().key)
    _check_order(survey, visible)
    _check_names(survey, workbook, visible)


def _in_use(workbook: Workbook) -> list[Sheet]:
    return [it for it in workbook.sheets if not (it.is_hidden or it.is_empty)]


def _first_rows(workbook: Workbook, sheet: Sheet) -> list[list[str]]:
    rows = list(islice((row for block in sheet.grid.blocks for row in block.rows), SHOWN_ROWS))
    columns = sorted({it.column for row in rows for it in row})[:SHOWN_COLUMNS]
    texts = ({it.column: shorten(workbook.text(it)) for it in row if it.column in columns} for row in rows)
    return [[row.get(it, "") for it in columns] for row in texts]


def shown_title(workbook: Workbook) -> str:
    """A line that stands alone at the top of the only sheet in use, in larger or bolder type than the next."""
    used = _in_use(workbook)
    rows = [row for block in used[0].grid.blocks[:2] for row in block.rows] if len(used) == 1 else []
    if len(rows) < 3 or len(rows[0]) > 1 or not rows[0][0].is_text or all(len(it) == 1 for it in rows):
        return ""
    (first, *_), (second, *_), *_ = rows
    own, other = workbook.styles.look(first.style), workbook.styles.look(second.style)
    text = workbook.text(first).strip()
    stands_out = (own.size, own.bold) > (other.size, other.bold)
    return text if stands_out and len(text) <= LONGEST_TITLE and not text.endswith((":", ".")) else ""


def _report_default_name(survey: Survey, workbook: Workbook, sheet: Sheet) -> None:
    package = workbook.package
    fix = DocumentFix(
        grade="input",
        reason="Renames the sheet, in formulas, names, charts and links too.",
        answered="Renames the sheet to “{}”, in formulas, names, charts and links too.",
        not_compared=["other workbooks that link to this sheet by its name"],
        action="sheet-name",
        target=address(package.main, sheet.element),
        before=sheet.name,
        table=_first_rows(workbook, sheet),
        question="What does this sheet hold? Give a name of at most 31 characters.",
    )
    # Macros and INDIRECT may build the name from pieces, where no rewriting can find it.
    can_rename = not (
        sheet.is_empty
        or has_macros(package)
        or "INDIRECT" in workbook.computed_references
        or not all(it.is_editable or it is sheet for it in workbook.sheets)
    )
    survey.add(
        "XLSX-E003",
        sheet.place(),
        sheet.place().key,
        fix=fix if can_rename else None,
        message=f"The sheet has the default name “{sheet.name}”.",
        # With one sheet in use, there is none to tell it from, and the workbook's title names it.
        severity=Severity.CRITICAL if len(_in_use(workbook)) > 1 else Severity.MODERATE,
        confidence=Confidence.LOW if sheet.is_empty else Confidence.HIGH,
    )


def _check_order(survey: Survey, visible: list[Sheet]) -> None:
    if not visible or OPENING_SHEET.fullmatch(visible[0].name.strip()):
        return
    for sheet in visible[1:]:
        if OPENING_SHEET.fullmatch(sheet.name.strip()) or (visible[0].is_empty and not sheet.is_empty):
            message = f"The workbook begins with “{visible[0].name}”. Should “{sheet.name}” come first?"
            survey.add("XLSX-T001", sheet.place(), "order", decided=False, message=message)
            return


def _check_names(survey: Survey, workbook: Workbook, visible: list[Sheet]) -> None:
    if any(not it.get("name", "").startswith("_") for it in workbook.names) or any(it.tables for it in visible):
        return
    if any(block.area.height >= ROWS_WORTH_A_NAME for it in visible for block in it.grid.blocks):
        survey.add("XLSX-T002", Place("", "Whole workbook"), "names", decided=False)
