"""A trace's PDFs whose tags wait for a person, and those that were confirmed and are not sent yet."""

from typing import Any

from django.db.models import F

from audits.engine.findings import INFERRED_TAGS
from audits.models import AuditedFile, Run, Trace
from audits.tag_editor.models import TagJob
from studio.files.models import Blob


def confirmed_files(trace: Trace) -> dict[str, Blob]:
    """By path. Only those that are confirmed as they stand, and were made from the latest run's version."""
    jobs = TagJob.objects.filter(draft__file__run__trace=trace, revision=F("draft__revision")).order_by("pk")
    latest = {(it.draft.file.path, it.draft.file.source_id): it for it in jobs.select_related("draft__file", "output")}
    inputs = trace.runs.latest("number").inputs.values_list("path", "blob") if latest else ()
    return {
        path: job.output for path, blob in inputs if (job := latest.get((path, blob))) and job.confirmed and job.output
    }


def unconfirmed_files(run: Run) -> list[AuditedFile]:
    files = run.files.filter(ui_type="pdf", not_checked__icontains=INFERRED_TAGS).exclude(source=None)
    return [it for it in files.order_by("path") if it.has_unconfirmed_tags]


def on_confirmed_files_requested(trace: Trace, files: dict[str, Blob], **_signal: Any) -> None:
    files.update(confirmed_files(trace))
