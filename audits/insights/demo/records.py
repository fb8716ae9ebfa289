"""The council's documents: minutes from one faulty template, budgets, and a notice that was cut short."""

import io
from datetime import UTC, datetime, timedelta
from functools import cache

import docx
from docx.shared import Cm
from openpyxl import Workbook
from PIL import Image

# Each committee's minutes, and the stage that adds them.
MINUTES = {"planning": 0, "finance": 0, "parks": 0, "licensing": 0, "highways": 1, "housing": 1}
BUDGETS = ("parks", "highways", "libraries")
FIRST_MEETING = datetime(2025, 9, 1, tzinfo=UTC)


def records_at(stage: int) -> dict[str, bytes]:
    files = {
        f"records/minutes/{name}.docx": _minutes(name, has_title=stage >= 3 and added == 0, has_table=number % 3 == 0)
        for number, (name, added) in enumerate(MINUTES.items())
        if added <= stage
    }
    files |= {f"records/budgets/{name}.xlsx": _budget(is_named=stage >= 2) for name in BUDGETS}
    if stage == 4:
        files["records/notices/road-closure.pdf"] = b"%PDF-1.7\n1 0 obj\n<< /Type /Cata"
    return files


@cache
def _minutes(committee: str, has_title: bool, has_table: bool) -> bytes:
    document, title = docx.Document(), f"Minutes of the {committee} committee"
    properties = document.core_properties
    properties.title, properties.author = title if has_title else "", "Committee services"
    properties.created = properties.modified = FIRST_MEETING + timedelta(weeks=list(MINUTES).index(committee))
    crest = io.BytesIO()
    Image.new("RGB", (96, 96), "#1a55a5").save(crest, "PNG")
    document.sections[0].header.paragraphs[0].add_run().add_picture(crest, width=Cm(2))
    document.add_heading(title, 1)
    document.add_paragraph("The committee met in the town hall and agreed the minutes of its last meeting.")
    if has_table:
        table = document.add_table(0, 2, "Table Grid")
        for values in (("Motion", "Outcome"), ("Adopt the plan", "Carried"), ("Defer the review", "Lost")):
            for cell, value in zip(table.add_row().cells, values, strict=True):
                cell.text = value
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


@cache
def _budget(is_named: bool) -> bytes:
    workbook, output = Workbook(), io.BytesIO()
    workbook.properties.creator = "Finance"
    workbook.worksheets[0].title = "Budget" if is_named else "Sheet1"
    for row in (("Item", "Pounds"), ("Upkeep", 42_000), ("Staff", 118_000)):
        workbook.worksheets[0].append(row)
    workbook.save(output)
    return output.getvalue()
