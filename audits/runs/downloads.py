"""A finished run's artifacts, as downloads. They quote submitted markup, so a browser must never display them."""

import io
import zipfile

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from audits.models import Run
from audits.reports import markdown
from audits.reports.artifacts import artifact_files
from audits.reports.exports import EXPORTS
from audits.reports.exports.dossier import dossier_of
from audits.runs.lookup import report_json, report_of


def download(run: Run, name: str) -> HttpResponse:
    match name:
        case "artifacts.zip":
            content, content_type = zipped(artifact_files(report_of(run))), "application/zip"
        case "report.json":
            content, content_type = report_json(run), "application/json"
        case "report.md":
            content, content_type = markdown.render(report_of(run)).encode(), "text/markdown; charset=utf-8"
        case _ if export := EXPORTS.get(name):
            content, content_type = export.render(dossier_of(report_of(run))), export.media_type
        case _:
            raise Http404
    disposition = content_disposition_header(True, f"{run.trace.trace_id}-run-{run.number}-{name}")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return buffer.getvalue()
