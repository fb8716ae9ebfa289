"""`audit --export FILE`"""

import argparse
from pathlib import Path

from audits.analysis.report import Report
from audits.engine.errors import AuditError
from audits.engine.findings import FileResult
from audits.reports.exports import EXPORTS_BY_ENDING
from audits.reports.exports.dossier import AUTHOR, dossier_of
from audits.reports.exports.page import GENERATOR


def add_export_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--export",
        type=_export_path,
        action="append",
        default=[],
        metavar="FILE",
        help="write the scorecard (.xlsx, .csv) or the full report (.docx, .html, .md); may be repeated",
    )


def write_exports(report: Report, root: Path, files: list[Path]) -> None:
    audited = {(root / result.path).resolve(): result for result in report.files} if files else {}
    for file in files:
        try:
            if (result := audited.get(file.resolve())) and not _is_an_export(file, result):
                raise AuditError(f"{file} is one of the audited files, so it was not overwritten. Choose another name.")
            content = EXPORTS_BY_ENDING[file.suffix.lower()].render(dossier_of(report, root.resolve().name))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        except OSError as error:
            raise AuditError(f"{file} cannot be written: {error.strerror}.") from error


def _is_an_export(file: Path, result: FileResult) -> bool:
    return result.document.author == AUTHOR if result.document else GENERATOR.encode() in file.read_bytes()


def _export_path(text: str) -> Path:
    if Path(text).suffix.lower() not in EXPORTS_BY_ENDING:
        raise argparse.ArgumentTypeError(f"the name must end in one of {', '.join(EXPORTS_BY_ENDING)}")
    return Path(text)
