"""What a worker does with a run that it has claimed."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from django.conf import settings
from msgspec.structs import replace

from audits.captures.storing import VIEWS_PER_RUN
from audits.engine.findings import Audit
from audits.engine.options import AuditOptions, StyleOptions
from audits.gate.judging import gather_evidence
from audits.live_sites.running import make_storable, request_of
from audits.live_sites.versions import pages_left_out
from audits.models import Run
from audits.runs.store import store_result
from studio.files.incoming import Incoming
from studio.files.workspace import workspace
from studio.jobs.child import Children, Notify
from studio.jobs.lease import Lease
from studio.phrases import counted
from studio.timeline.events import announce_change

# The engine has its own deadline for each rendering. This one is for an engine that is itself stuck.
SILENCE_LIMIT_SECONDS = 15 * 60
PROGRESS_INTERVAL_SECONDS = 0.3

engines = Children("audits.runs.engine_child")


def execute(lease: Lease[Run]) -> None:
    """Does the whole run in one engine."""
    record_start(lease)
    conclude(lease, _audit_site(lease) if lease.job.is_of_urls else _audit_files(lease))


def record_start(lease: Lease[Run]) -> None:
    run = lease.job
    with lease.writing():
        run.record("AuditStarted", f"Run {run.number} started on {counted(run.files_total, 'file')}.")


def conclude(lease: Lease[Run], audit: Audit, stored_pictures: Mapping[str, int] | None = None) -> None:
    run = lease.job
    # Only the sender knows why a file did not come. To the engine it is just missing.
    causes = dict(run.inputs.exclude(error="").values_list("path", "error"))
    results = [replace(file, error=causes.get(file.path, file.error)) for file in audit.files]
    store_result(lease, gather_evidence(run, results), audit.pictures, audit.views, stored_pictures)


def ask_engine(
    request: dict[str, Any],
    check: Callable[[], None],
    on_progress: Notify = lambda _progress: None,
    answer: Callable[[Any], Any] = lambda _question: None,
) -> Any:
    return engines.call(request, on_progress, SILENCE_LIMIT_SECONDS, check, answer)


def _audit_files(lease: Lease[Run]) -> Audit:
    with engine_request(lease.job) as request:
        return _audit(lease, request)


def _audit_site(lease: Lease[Run]) -> Audit:
    site = request_of(lease.job.site)
    audit = _audit(lease, {"site": site, "options": options_of(lease.job)})
    make_storable(audit, site)
    audit.files += pages_left_out(lease.job, audit.files)
    with lease.writing(files_total=len(audit.files)):  # only now is it known
        return audit


def _audit(lease: Lease[Run], request: dict[str, Any]) -> Audit:
    return msgspec.convert(ask_engine(request, lease.check, _progress_writer(lease)), Audit)


@contextmanager
def engine_request(run: Run) -> Iterator[dict[str, Any]]:
    """Writes the run's files to a temporary folder, and yields the request for the engine's process."""
    inputs = list(run.inputs.select_related("blob").order_by("path"))
    with workspace([Incoming(item.path, item.blob.size, item.blob.pieces) for item in inputs if item.blob]) as root:
        yield {
            "root": str(root),
            "paths": [item.path for item in inputs if item.is_target],
            "options": options_of(run),
        }


def options_of(run: Run) -> AuditOptions:
    styles = StyleOptions(fetches=settings.FETCH_STYLES, package_folder=str(settings.DATA_FOLDER / "styles"))
    return AuditOptions(
        dialect=run.dialect or None,
        quick=run.quick,
        pictures=True,
        views=VIEWS_PER_RUN,
        standard=run.standard,
        styles=styles,
    )


def _progress_writer(lease: Lease[Run]) -> Callable[[tuple[int, int]], None]:
    last_written = 0.0

    def write(progress: tuple[int, int]) -> None:
        nonlocal last_written
        done, total = progress
        if time.monotonic() - last_written >= PROGRESS_INTERVAL_SECONDS:
            last_written = time.monotonic()
            with lease.writing(files_done=done, files_total=total):
                announce_change(lease.job.trace.timeline_id)

    return write
