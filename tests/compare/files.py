"""Files to compare, made as the tests need them, and the engine called as the command calls it."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import openpyxl
from reportlab.pdfgen.canvas import Canvas

from compare.engine.comparer import Comparer
from compare.engine.manifest import Entry
from compare.engine.options import Options

SALES = "region,revenue,stores\nNorth,1240,12\nSouth,760,9\nEast,500,4\n"
SALES_ROWS = [["region", "revenue", "stores"], ["North", 1240, 12], ["South", 760, 9], ["East", 500, 4]]


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def saved(document):
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def xlsx(formats=None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell, code in (formats or {}).items():
            sheet[cell].number_format = code
    return saved(workbook)


def word(*paragraphs, table=()):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    if table:
        for cells, row in zip(table, document.add_table(len(table), len(table[0])).rows, strict=True):
            for text, cell in zip(cells, row.cells, strict=True):
                cell.text = str(text)
    return saved(document)


def pdf(*pages):
    """A page of None holds only a picture, as a scan does."""
    from PIL import Image
    from reportlab.lib.utils import ImageReader

    output = io.BytesIO()
    canvas = Canvas(output)
    for text in pages:
        if text is None:
            canvas.drawImage(ImageReader(Image.new("L", (60, 80), 128)), 0, 0, 595, 842)
        else:
            canvas.drawString(72, 500, text)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def compared(source, target, names=("a.csv", "b.csv"), **options):
    """The source's envelope, and the target."""
    with TemporaryDirectory() as folder:
        paths = [Path(folder, "source"), Path(folder, "target")]
        for path, content in zip(paths, (source, target), strict=True):
            path.write_bytes(as_bytes(content))
        with Comparer(Entry("s1", names[0], "source", "test", "1"), paths[0], Options(**options)) as comparer:
            return comparer.source.envelope, comparer.compare(Entry("t1", names[1], "target", "test", "2"), paths[1])


def diff(source, target, names=("a.csv", "b.csv"), **options):
    _, result = compared(source, target, names, **options)
    assert result.comparison, result.error
    return result.comparison


def counts(comparison):
    return comparison.rows.added, comparison.rows.removed, comparison.rows.changed


def edits(comparison):
    return [
        (it.column, it.before, it.after) for table in comparison.tables for row in table.changes for it in row.cells
    ]
