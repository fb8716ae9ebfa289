"""Office files of ordinary size and make-up, some with known faults."""

import io
import random
import zipfile
from pathlib import Path

import docx
import openpyxl
import pptx
from openpyxl.chart import BarChart, Reference
from PIL import Image

from studio.formats.ooxml import NAMESPACES

WORDS = ["library", "hours", "loans", "the", "of", "members", "branch", "and", "books", "open", "fees", "return", "new"]
# Each kind has one fault that an audit must find in every file.
FAULTS = {".docx": "DOCX-E001", ".xlsx": "XLSX-E007", ".pptx": "PPTX-E002"}


def write_files(folder: Path, count: int) -> list[Path]:
    makers = [(".docx", _document), (".xlsx", _workbook), (".pptx", _deck)]
    files = []
    for number in range(count):
        ending, make = makers[number % len(makers)]
        files.append(folder / f"sample-{number}{ending}")
        make(random.Random(number), str(files[-1]))
    return files


def write_long_workbook(file: Path, rows: int) -> None:
    """Ten columns, two with a different shared string in each row, as Excel stores them. The last is a vague link."""
    texts = [text for row in range(rows) for text in (f"L{row:07}", f"Title number {row}")]
    texts[-1] = "click here"
    spreadsheet, office = NAMESPACES["x"], NAMESPACES["r"]

    def listing(*targets: tuple[str, str]) -> str:
        entries = "".join(f'<Relationship Id="{kind}" Type="{office}/{kind}" Target="{to}"/>' for kind, to in targets)
        return f'<Relationships xmlns="{NAMESPACES["rel"]}">{entries}</Relationships>'

    def row(number: int) -> str:
        words = (f'<c r="{it}{number}" t="s"><v>{number * 2 - 2 + at}</v></c>' for at, it in enumerate("AB"))
        figures = (f'<c r="{it}{number}"><v>{number * at % 997}</v></c>' for at, it in enumerate("CDEFGHIJ", 1))
        return f'<row r="{number}">{"".join(words)}{"".join(figures)}</row>'

    parts = {
        "[Content_Types].xml": f'<Types xmlns="{NAMESPACES["ct"]}"/>',
        "_rels/.rels": listing(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": listing(("worksheet", "sheet.xml"), ("sharedStrings", "strings.xml")),
        "xl/workbook.xml": f'<workbook xmlns="{spreadsheet}" xmlns:r="{office}"><sheets>'
        '<sheet name="Loans" sheetId="1" r:id="worksheet"/></sheets></workbook>',
        "xl/strings.xml": f'<sst xmlns="{spreadsheet}">{"".join(f"<si><t>{it}</t></si>" for it in texts)}</sst>',
        "xl/sheet.xml": f'<worksheet xmlns="{spreadsheet}"><sheetData>{"".join(map(row, range(1, rows + 1)))}'
        f'</sheetData><hyperlinks><hyperlink ref="B{rows}" location="Loans!A1"/></hyperlinks></worksheet>',
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def _sentence(chance: random.Random, length: int) -> str:
    return " ".join(chance.choices(WORDS, k=length)).capitalize()


def _image(chance: random.Random) -> io.BytesIO:
    output = io.BytesIO()
    Image.frombytes("RGB", (120, 80), chance.randbytes(120 * 80 * 3)).save(output, "PNG")
    return output


def _document(chance: random.Random, file: str) -> None:
    document = docx.Document()
    document.add_heading(_sentence(chance, 4), 0)
    for _ in range(chance.randint(4, 12)):
        document.add_heading(_sentence(chance, 3), chance.choice([1, 1, 2, 3]))
        for _ in range(6):
            paragraph = document.add_paragraph()
            for number in range(4):
                paragraph.add_run(_sentence(chance, 12) + ". ").bold = number == 2
    document.add_picture(_image(chance))
    for row in document.add_table(10, 4, "Table Grid").rows:
        for cell in row.cells:
            cell.text = _sentence(chance, 2)
    document.save(file)


def _workbook(chance: random.Random, file: str) -> None:
    book = openpyxl.Workbook()
    for sheet in (book.worksheets[0], book.create_sheet("Sheet2")):
        sheet.append(["Branch", *(f"Week {week}" for week in range(1, 7)), "Total"])
        for row in range(2, chance.randint(30, 300)):
            sheet.append([_sentence(chance, 2), *(chance.randint(-50, 500) for _ in range(6)), f"=SUM(B{row}:G{row})"])
        sheet["B2"].number_format = "0;[Red]0"
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 1, 3, 12), titles_from_data=True)
    book.worksheets[0].add_chart(chart, "K2")
    book.save(file)


def _deck(chance: random.Random, file: str) -> None:
    deck = pptx.Presentation()
    for _ in range(chance.randint(6, 20)):
        title, body = deck.slides.add_slide(deck.slide_layouts[1]).placeholders
        title.text, body.text = _sentence(chance, 2), "\n".join(_sentence(chance, 7) for _ in range(5))
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_picture(_image(chance), 0, 0)
    deck.save(file)
