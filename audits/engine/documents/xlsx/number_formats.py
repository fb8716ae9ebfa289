"""Number formats that show a negative number by colour alone."""

import re

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.mending import Mend
from audits.engine.documents.office.survey import Survey, address
from audits.engine.documents.xlsx.workbook import Workbook

TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|.', re.DOTALL)
COLOUR = re.compile(r"(?i)\[(red|blue|green|magenta|cyan|yellow|black|white|color ?\d+)\]")
DIGIT_MARKS = "0#?,. "


def with_minus(code: str) -> str | None:
    """The format with a sign for negative numbers, or None if it needs none."""
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if len(sections) < 2 or any(re.match(r"\[[<>=]", token) for section in sections for token in section):
        return None  # with conditions, the second section is not the negative one
    positive, negative = sections[:2]
    shows_number = any(it in ("0", "#", "?") for it in negative) or "general" in "".join(negative).lower()
    if not shows_number or not any(map(COLOUR.fullmatch, negative)) or _literals(negative) - _literals(positive):
        return None
    if "+" in _literals(positive) - _literals(negative):
        return None
    # Behind the colour and any padding, and before a currency sign.
    position = next(number for number, it in enumerate(negative) if not (COLOUR.fullmatch(it) or it[0] in "_*"))
    negative.insert(position, "\\-")
    return ";".join("".join(section) for section in sections)


def _literals(section: list[str]) -> set[str]:
    """The characters shown besides the number. `_x` is a space as wide as x, and `*x` fills the cell."""
    shown = (token.strip('"').removeprefix("\\") for token in section if token[0] not in "[_*")
    return set("".join(shown)) - set(DIGIT_MARKS)


def check_red_negatives(survey: Survey, workbook: Workbook) -> None:
    seen = set()
    for sheet in sorted(workbook.sheets, key=lambda it: it.is_hidden):
        for cell in sheet.grid.numbers_by_style.values():
            element = workbook.styles.number_format(cell.style)
            if element is None or element in seen:
                continue
            seen.add(element)
            code = element.get("formatCode", "")
            if mended := with_minus(code):
                fix = DocumentFix(
                    grade="safe",
                    reason=f"Adds a minus sign to the format: {mended}. A very narrow column may then need widening.",
                    action="number-format",
                    target=address(workbook.package.related(workbook.package.main, "styles")[0], element),
                    before=code,
                    value=mended,
                )
                message = f"The number format {code} shows a negative number by its colour alone."
                survey.add("XLSX-E007", sheet.place(cell.area), f"format {code}", fix=fix, message=message)


def set_format(mend: Mend) -> None:
    element = mend.elements[0]
    element.set("formatCode", with_minus(element.get("formatCode", "")) or mend.value)
