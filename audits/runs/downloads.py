"""A finished run's artifacts, as downloads. They quote submitted markup, so a browser must never display them."""

import io
import zipfile
from collections import defaultdict
from functools import partial
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.utils import timezone

from audits.gate.overrides.records import approval_records
from audits.gate.reporting import report_now
from audits.models import Run
from audits.reports import json_report, markdown
from audits.reports.artifacts import StudioAdditions, artifact_files
from audits.reports.exports import EXPORTS
from audits.reports.exports.dossier import Dossier, Milestone, dossier_of
from audits.shared.lookup import report_json
from audits.shared.rows import severity_counts
from audits.signals import artifacts_requested
from studio.audit_log.keys import signing_key
from studio.audit_log.signing import sign_file
from studio.web.downloads import attachment


def download(run: Run, name: str) -> HttpResponse:
    match name:
        case "artifacts.zip":
            content, content_type = artifacts_zip(run), "application/zip"
        case "report.json":  # the record of how the run ended, byte for byte
            content, content_type = report_json(run), "application/json"
        case "current-report.json":
            content, content_type = json_report.render(report_now(run)).encode(), "application/json"
        case "report.md":
            content, content_type = markdown.render(report_now(run)).encode(), "text/markdown; charset=utf-8"
        case _ if export := EXPORTS.get(name):
            content, content_type = export.render(_dossier(run)), export.media_type
        case _:
            raise Http404
    return attachment(content, f"{run.trace.trace_id}-run-{run.number}-{name}", content_type)


def _dossier(run: Run) -> Dossier:
    project, report = run.trace.project, report_now(run)
    name = run.folder or run.trace.title or run.branch
    dossier = dossier_of(report, f"{project}, {name}" if name else str(project), timezone.localdate(run.created_at))
    # Only runs of the same files: one of a few changed files would look like a leap.
    alike = Q(trace=run.trace)
    if run.is_whole_folder:
        alike |= Q(trace__project=project, folder=run.folder, is_whole_folder=True)
    earlier = Run.objects.filter(alike, pk__lt=run.pk).exclude(report=None).order_by("pk")
    trend = [
        Milestone(timezone.localdate(at), files, score, critical)
        for at, files, score, critical in earlier.values_list("created_at", "files_total", "score", "critical")
    ]
    now = Milestone(dossier.day, len(report.files), report.overall_score.score, severity_counts(report)["critical"])
    return dossier._replace(trend=[*trend, now])


def artifacts_zip(run: Run, with_report: bool = False) -> bytes:
    return zipped(artifacts_of(run, with_report))


def artifacts_of(run: Run, with_report: bool = False, beside: str = "") -> dict[str, bytes]:
    """Signed, and with the overrides that are in force now."""
    report = report_now(run)
    added: dict[str, dict[str, bytes]] = defaultdict(dict)
    annotations: dict[str, Any] = {}
    artifacts_requested.send(Run, run=run, files=added, annotations=annotations)
    sign = partial(sign_file, key=signing_key())
    additions = StudioAdditions(
        sign=sign, approvals=approval_records(run, report), repairs=added, annotations=annotations
    )
    files = artifact_files(report, additions, beside)
    if with_report:
        files[f"{report.trace_id}/report.json"] = json_report.render(report).encode()
    return files


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return buffer.getvalue()
