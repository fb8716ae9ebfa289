"""Opening the place that a citation names."""

import threading

import msgspec
from django.http import Http404

from compare.engine.narrative.records import Narrative
from compare.models import Comparison, FileVersion
from compare.runs import engines
from compare.runs.lookup import targets_of
from compare.runs.messages import Excerpt, ExcerptRequest
from compare.runs.submit import options_of

LIMIT_MINUTES = 2
_readers = threading.BoundedSemaphore(2)  # each is a process that may hold a large table


def get_file(comparison: Comparison, file_id: str) -> FileVersion:
    for version in (comparison.source, *(target.job.version for target in targets_of(comparison))):
        if version.reference == file_id and not version.file.revoked_at:
            return version
    raise Http404


def narrative_of(comparison: Comparison, version: FileVersion) -> Narrative:
    for target in targets_of(comparison):
        if target.has_result and target.status != "failed" and version in (comparison.source, target.job.version):
            return target.narrative(version.reference)
    raise Http404


def excerpt_of(comparison: Comparison, version: FileVersion, sheet: str | None, first: int, last: int) -> Excerpt:
    """Raises ChildRefused with the cause if there is none."""
    with _readers, engines.laid_out(version) as (path,):
        request = ExcerptRequest(
            source=version.entry("source", comparison.project),
            source_path=path,
            options=options_of(comparison),
            scratch=engines.scratch_folder(),
            sheet=sheet,
            first_row=first,
            last_row=last,
        )
        return msgspec.convert(engines.call(request, LIMIT_MINUTES), Excerpt)
