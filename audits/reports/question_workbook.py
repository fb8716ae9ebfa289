"""The open questions as an Excel workbook that a person fills in, and the answers that come back in it."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils.units import pixels_to_EMU
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from audits.engine.documents.office.survey import opened
from audits.engine.documents.wording import shorten
from audits.engine.errors import AuditError, FileError
from audits.engine.findings import Choice
from studio.formats.ooxml import q
from studio.formats.ooxml.patch import Patch

ANSWER, REFERENCE = "Your answer", "Reference"
WIDTHS = {"Where": 30, "Picture or table": 48, "Question": 46, ANSWER: 46, "Needed": 12, REFERENCE: 14}
PICTURE_COLUMN, ANSWER_COLUMN = 2, 4
DECORATIVE, EXPRESSION = "decorative", "expression:"
PICTURE_SIZE, PADDING = (320, 200), 6  # pixels
LINE_POINTS, TALLEST_ROW = 15, 400
KEYS_PER_ROW = 500  # a cell holds 32,767 characters
MOST_ROWS = 100_000
HEADER_WITHIN = 10  # rows
PNG = b"\x89PNG"


class Question(NamedTuple):
    keys: list[str]  # what its answer is filed under: one for each place that shares it
    place: str
    words: str
    is_required: bool
    choices: Sequence[Choice] = ()
    may_be_other: bool = False
    may_be_blank: bool = False
    expression_example: str | None = None
    context: str = ""  # the markup or the present wording, where there is no picture or table
    table: Sequence[Sequence[str]] = ()
    picture: bytes | None = None
    typed: str = ""  # an answer that is not applied yet
    refusal: str = ""


def write_questions(questions: Sequence[Question]) -> bytes:
    workbook = openpyxl.Workbook()
    workbook.properties.title, workbook.properties.language = "Accessibility questions", "en"
    workbook.properties.creator = "Accessibility Studio"
    sheet, lists = workbook.worksheets[0], workbook.create_sheet("Choices")
    sheet.title, lists.sheet_state = "Questions", "hidden"
    _write_header(sheet)
    rows = [
        it._replace(keys=it.keys[at : at + KEYS_PER_ROW])
        for it in questions
        for at in range(0, len(it.keys), KEYS_PER_ROW)
    ]
    for number, question in enumerate(rows, 2):
        _write_row(sheet, number, question)
        _offer_choices(sheet, lists, number, question)
    sheet.auto_filter.ref = sheet.dimensions
    output = io.BytesIO()
    workbook.save(output)
    return _with_alt_text(output.getvalue())


def _write_header(sheet: Worksheet) -> None:
    for column, (name, width) in enumerate(WIDTHS.items(), 1):
        cell = sheet.cell(1, column, name)
        cell.font, cell.fill = Font(name="Calibri", bold=True, color="FFFFFF"), PatternFill("solid", fgColor="1F3864")
        sheet.column_dimensions[cell.column_letter].width = width
    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def _write_row(sheet: Worksheet, number: int, question: Question) -> None:
    picture = _placed(question.picture, number) if question.picture and question.picture.startswith(PNG) else None
    table = "\n".join(shorten(" | ".join(shorten(it, 20) for it in row), 90) for row in question.table)
    shown = table or ("" if picture else shorten(question.context, 300))
    needed = "Required" if question.is_required else "Optional"
    texts = [question.place, shown, "\n".join(_wording(question)), question.typed, needed, " ".join(question.keys)]
    for column, text in enumerate(texts, 1):
        cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", text) or None)
        cell.data_type, cell.number_format = "s", "@"  # neither ours nor the person's words become a formula or a date
        cell.alignment = Alignment(vertical="top", wrap_text=True)
        cell.border = Border(bottom=Side("thin", color="808080"))
    sheet.cell(number, ANSWER_COLUMN).fill = PatternFill("solid", fgColor="FFF9E5")
    widths = zip(texts[:-1], WIDTHS.values(), strict=False)
    lines = max(sum(len(line) // (width - 4) + 1 for line in text.split("\n")) for text, width in widths)
    points = max(lines * LINE_POINTS + PADDING, (picture.height + 2 * PADDING) * 0.75 if picture and not table else 0)
    sheet.row_dimensions[number].height = min(points, TALLEST_ROW)
    if picture and not table:
        sheet.add_image(picture)


def _wording(question: Question) -> Iterator[str]:
    yield question.words
    if question.choices:
        yield "Choose from the list in the answer's cell" + (", or type another." if question.may_be_other else ".")
    if question.may_be_blank:
        yield f"If it tells the reader nothing, answer “{DECORATIVE}”."
    if question.expression_example:
        yield f"If it differs each time, answer as in “{EXPRESSION} {question.expression_example}”."
    if question.refusal:
        yield f"The last answer could not be used. {question.refusal}"


def _placed(png: bytes, row: int) -> Image:
    """Tied to its cell at both corners, so that it goes with its row when the list is sorted or filtered."""
    image = Image(io.BytesIO(png))
    scale = min(1, PICTURE_SIZE[0] / image.width, PICTURE_SIZE[1] / image.height)
    image.width, image.height = round(image.width * scale), round(image.height * scale)
    corners = [
        AnchorMarker(PICTURE_COLUMN - 1, pixels_to_EMU(PADDING + across), row - 1, pixels_to_EMU(PADDING + down))
        for across, down in ((0, 0), (image.width, image.height))
    ]
    image.anchor = TwoCellAnchor("twoCell", *corners)
    return image


def _offer_choices(sheet: Worksheet, lists: Worksheet, number: int, question: Question) -> None:
    labels = [it.label for it in question.choices] or [DECORATIVE] * question.may_be_blank
    if not labels:
        return
    for column, label in enumerate(labels, 1):
        last = lists.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", label))
        last.data_type = "s"
    validation = DataValidation(
        "list", formula1=f"Choices!$A${number}:${last.column_letter}${number}", allow_blank=True
    )
    validation.add(sheet.cell(number, ANSWER_COLUMN))
    sheet.add_data_validation(validation)


def _with_alt_text(data: bytes) -> bytes:
    """openpyxl describes every picture as "Picture"."""
    with opened(data, "xlsx") as package:
        patch = Patch(package)
        for part in (it for it in package.names if re.fullmatch(r"xl/drawings/\w+\.xml", it)):
            for anchor in patch.edit(part):
                row = int(anchor.findtext(q("xdr:from/xdr:row"), "0")) + 1
                next(anchor.iter(q("xdr:cNvPr"))).set("descr", f"What the question in row {row} is about")
        return patch.save()


def read_answers(data: bytes) -> tuple[dict[str, str], dict[str, str]]:
    """The words and the expressions, by key. A row with no answer gives neither. Raises AuditError."""
    words: dict[str, str] = {}
    expressions: dict[str, str] = {}
    for keys, answer in _answered_rows(data):
        if answer.casefold().startswith(EXPRESSION):
            expressions |= dict.fromkeys(keys, answer[len(EXPRESSION) :].strip())
        else:
            words |= dict.fromkeys(keys, "" if answer.casefold().strip('.“”"') == DECORATIVE else answer)
    return words, expressions


def _answered_rows(data: bytes) -> list[tuple[list[str], str]]:
    try:
        with opened(data, "xlsx"), warnings.catch_warnings(action="ignore"):  # `opened` names what is wrong with it
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                rows = ([_text(it) for it in row] for row in sheet.iter_rows(values_only=True))
                if header := next((it for it in islice(rows, HEADER_WITHIN) if {ANSWER, REFERENCE} <= set(it)), None):
                    named = [dict(zip(header, it, strict=False)) for it in islice(rows, MOST_ROWS + 1)]
                    if len(named) > MOST_ROWS:
                        raise AuditError(f"The workbook has more than the limit of {MOST_ROWS:,} rows.")
                    return [(it.get(REFERENCE, "").split(), it[ANSWER]) for it in named if it.get(ANSWER)]
    except FileError as error:
        raise AuditError(str(error)) from error
    except (KeyError, IndexError, ValueError, TypeError, SyntaxError, OSError, zipfile.BadZipFile) as error:
        raise AuditError("The workbook is damaged. Open it in Excel, save it, and try again.") from error
    raise AuditError(f"No sheet has the columns “{ANSWER}” and “{REFERENCE}”. Use the workbook of questions.")


def _text(value: object) -> str:
    return "" if value is None else " ".join(str(value).split())
