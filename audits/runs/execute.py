"""What a worker does with a run that it has claimed."""

import time
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from audits.analysis.gate import counted
from audits.analysis.report import Context, build_report
from audits.engine.findings import Audit
from audits.engine.options import AuditOptions
from audits.models import Run, RunInput
from audits.runs.store import store_result
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming
from studio.files.workspace import workspace
from studio.jobs.child import Children
from studio.jobs.lease import Lease
from studio.timeline.events import announce_change

# The engine has its own deadline for each rendering. This one is for an engine that is itself stuck.
SILENCE_LIMIT_SECONDS = 15 * 60
PROGRESS_INTERVAL_SECONDS = 0.3

engines = Children("audits.runs.engine_child")


def execute(lease: Lease[Run]) -> None:
    run = lease.job
    with lease.writing():
        run.record("AuditStarted", f"Run {run.number} started on {counted(run.files_total, 'file')}.")
    inputs = list(run.inputs.select_related("blob").order_by("path"))
    try:
        audit = _audit(run, inputs, _progress_writer(lease))
    except UploadRefused as error:  # the worker's disk is full, say
        lease.fail(str(error))
        return
    # Only the sender knows why a file did not come. To the engine it is just missing.
    causes = {item.path: item.error for item in inputs if item.error}
    results = [replace(file, error=causes.get(file.path, file.error)) for file in audit.files]
    store_result(lease, build_report(results, run.trace.trace_id, _context(run)), audit.pictures)


def _audit(run: Run, inputs: list[RunInput], on_progress: Callable[[int], None]) -> Audit:
    with workspace([Incoming(item.path, item.blob.size, item.blob.read) for item in inputs if item.blob]) as root:
        request = {
            "root": str(root),
            "paths": [item.path for item in inputs if item.is_target],
            "options": AuditOptions(dialect=run.dialect or None, quick=run.quick, pictures=True),
        }
        return msgspec.convert(engines.call(request, on_progress, SILENCE_LIMIT_SECONDS), Audit)


def _progress_writer(lease: Lease[Run]) -> Callable[[int], None]:
    last_written = 0.0

    def write(done: int) -> None:
        nonlocal last_written
        if time.monotonic() - last_written >= PROGRESS_INTERVAL_SECONDS:
            last_written = time.monotonic()
            with lease.writing(files_done=min(done, lease.job.files_total)):
                announce_change(lease.job.trace.timeline_id)

    return write


def _context(run: Run) -> Context:
    return Context(
        profile=run.profile,
        standard=run.standard,
        mode=run.mode,
        environment=run.environment or None,
        branch=run.branch or None,
        commit=run.commit or None,
        tenant_id=run.trace.project.tenant.slug,
        studio_view=run.studio_view,
        retry_count=run.number - 1,
    )
