"""The scorecard and the report as files for people who do not use the studio."""

from importlib import import_module
from typing import NamedTuple

from audits.reports.exports.dossier import Dossier


class Export(NamedTuple):
    label: str
    module: str  # imported on demand: openpyxl and python-docx are slow to load
    media_type: str

    def render(self, dossier: Dossier) -> bytes:
        return import_module(f"{__name__}.{self.module}").render(dossier)


OFFICE = "application/vnd.openxmlformats-officedocument"
EXPORTS = {
    "summary.docx": Export("Two-page summary for Word", "word_summary", f"{OFFICE}.wordprocessingml.document"),
    "scorecard.xlsx": Export("Scorecard for Excel", "workbook", f"{OFFICE}.spreadsheetml.sheet"),
    "scorecard.csv": Export("Scorecard as CSV", "comma_separated", "text/csv; charset=utf-8"),
    "audit-report.docx": Export("Report for Word", "word", f"{OFFICE}.wordprocessingml.document"),
    "audit-report.html": Export("Report as a web page", "page", "text/html; charset=utf-8"),
    "audit-report.md": Export("Report as Markdown", "markdown", "text/markdown; charset=utf-8"),
}
EXPORTS_BY_ENDING = {name[name.rindex(".") :]: export for name, export in EXPORTS.items() if name != "summary.docx"}
