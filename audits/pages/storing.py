"""Keeps the views that the engine made."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from audits.engine.findings import FileStatus, PageView
from audits.engine.fixes.outcome import Repair
from audits.models import AuditedFile
from audits.pages.models import RepairedTranscript, StoredView
from audits.pages.transcripts import as_text
from audits.repairs.models import RepairedFile
from audits.runs.rows import storable
from studio.files.blobs import store_blobs
from studio.projects.models import Tenant

VIEWS_PER_RUN = 100


def view_rows(tenant: Tenant, files: Iterable[AuditedFile], views: Mapping[str, PageView]) -> list[StoredView]:
    """Stores the bytes. The rows are for the transaction that saves `files`."""
    seen = [file for file in files if file.path in views and file.status != FileStatus.FAILED]
    screenshots = store_blobs(tenant, (views[file.path].screenshot for file in seen))
    layouts = store_blobs(tenant, (msgspec.json.encode(replace(views[file.path], screenshot=b"")) for file in seen))
    return [
        StoredView(file=file, screenshot=screenshot, layout=layout)
        for file, screenshot, layout in zip(seen, screenshots, layouts, strict=True)
    ]


def store_transcripts(files: Iterable[RepairedFile], repair: Repair) -> None:
    RepairedTranscript.objects.bulk_create(
        RepairedTranscript(
            file=file,
            before=storable([as_text(line) for line in before.transcript]),
            after=storable([as_text(line) for line in after.transcript]),
            is_cut=before.is_transcript_cut or after.is_transcript_cut,
        )
        for file in files
        if (before := repair.before.views.get(file.path)) and (after := repair.views_after.get(file.path))
    )
