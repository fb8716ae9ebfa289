import csv
import io

from audits.reports.exports import tables
from audits.reports.exports.dossier import Dossier

FORMULA_STARTS = ("=", "+", "-", "@")


def render(dossier: Dossier) -> bytes:
    table, output = tables.scorecard(dossier), io.StringIO()
    csv.writer(output).writerows([table.header, *(map(_inert, row) for row in table.rows)])
    return output.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as Windows-1252


def _inert(value: tables.Value) -> tables.Value:
    """CSV has no type for text, and a spreadsheet would run a file's name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS) else value
