"""The exports that a report offers."""

import io
from collections.abc import Callable

import msgspec

from compare.engine.narrative.records import Narrative
from compare.engine.report import Artifact, Report
from compare.exports import markdown

WHOLE_REPORT = (Artifact("comparison.json", "json"), Artifact("comparison.md", "markdown"))


def as_json(report: Report) -> bytes:
    return msgspec.json.encode(report) + b"\n"


def list_artifacts(report: Report) -> list[Artifact]:
    found = list(WHOLE_REPORT)
    for target in report.targets:
        if comparison := target.comparison:
            found += artifacts_of(target.id, bool(comparison.tables or comparison.claims), bool(comparison.passages))
    return found


def artifacts_of(target_id: str, has_cells: bool, has_passages: bool) -> list[Artifact]:
    workbook = Artifact(f"{target_id}-marked.xlsx", "xlsx", target_id)
    redline = Artifact(f"{target_id}-redline.docx", "docx", target_id)
    return [workbook] * has_cells + [redline] * has_passages


def content_of(artifact: Artifact, report: Report, narrative_of: Callable[[str], Narrative]) -> bytes:
    if artifact.target_id is None:
        return as_json(report) if artifact.format == "json" else markdown.render(report).encode()
    output = io.BytesIO()
    if artifact.format == "xlsx":
        from compare.exports.workbook import write_workbook  # openpyxl is slow to import

        write_workbook(report.source, next(it for it in report.targets if it.id == artifact.target_id), output)
    else:
        from compare.exports.redline import write_redline  # and so is python-docx

        write_redline(narrative_of(report.source.id), narrative_of(artifact.target_id), output)
    return output.getvalue()
