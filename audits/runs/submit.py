"""Starting runs."""

from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.db import transaction

from audits.analysis.gate import counted
from audits.analysis.report import Context, new_trace_id
from audits.engine.discovery import find_auditable
from audits.engine.errors import AuditError
from audits.models import Run, RunInput, Trace
from audits.runs.request import RunRequest
from studio.files.blobs import store_blobs
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming, as_project_folder
from studio.files.limits import MAX_FILES, TOO_MANY_FILES
from studio.files.paths import safe_path
from studio.files.workspace import workspace
from studio.jobs.dispatch import dispatch
from studio.projects.access import Actor, require_role
from studio.projects.models import Project, Role
from studio.timeline.models import Timeline

NOTHING_TO_AUDIT = (
    "There is nothing to audit among these files. The studio reads HTML, and Razor, Blazor, Angular, Django, Jinja, "
    "Vue and JSX templates. It skips build output and what .gitignore lists."
)
REQUEST_FIELDS = ("mode", "fix_mode", "profile", "dialect", "quick", "environment", "branch", "commit")
REPEATED_FIELDS = (*REQUEST_FIELDS, "standard", "covers_all_files")


class RunInProgress(Exception):
    pass


def submit(actor: Actor, project: Project, files: list[Incoming], request: RunRequest) -> Run:
    """Stores the files and queues a run: on a new trace, or on the one that has the request's trace id."""
    require_role(actor, project, Role.DEVELOPER)
    inputs = _store_inputs(project, files if request.paths is not None else as_project_folder(files), request)
    run = Run(
        standard=Context().standard,
        covers_all_files=request.paths is None,
        **{name: getattr(request, name) for name in REQUEST_FIELDS},
    )
    with transaction.atomic():
        _lock(project)
        trace = _trace_for(project, request.trace_id or new_trace_id())
        trace.title = request.title or trace.title
        _queue(trace, run, inputs)
        name = "ManualValidationRequested" if run.number == 1 else "ComponentUpdated"
        run.record(name, f"Sent {counted(run.files_total, 'file')} to audit, as run {run.number}.", actor)
    return run


def retry(actor: Actor, trace: Trace) -> Run:
    """Queues the latest run's files again, as a new run."""
    require_role(actor, trace.project, Role.DEVELOPER)
    with transaction.atomic():
        _lock(trace.project)
        previous = trace.runs.latest("number")
        if not previous.has_ended:
            raise RunInProgress(f"Run {previous.number} is still under way.")
        run = Run(**{name: getattr(previous, name) for name in REPEATED_FIELDS})
        inputs = [RunInput(**row) for row in previous.inputs.values("path", "blob_id", "is_target", "error")]
        _queue(trace, run, inputs)
        run.record("ManualValidationRequested", f"Asked for a retry, as run {run.number}.", actor)
    return run


def _store_inputs(project: Project, files: list[Incoming], request: RunRequest) -> list[RunInput]:
    unreadable = {safe_path(path): cause for path, cause in request.unreadable.items()}
    if len(files) + len(unreadable) > MAX_FILES:
        raise UploadRefused(TOO_MANY_FILES)
    files = [file for file in files if file.path not in unreadable]
    with workspace(files) as root:
        targets = _targets(root, files, request.paths, set(unreadable))
        blobs = store_blobs(project.tenant, ((root / file.path).read_bytes() for file in files))
    sent = [
        RunInput(path=it.path, blob=blob, is_target=it.path in targets) for it, blob in zip(files, blobs, strict=True)
    ]
    return sent + [RunInput(path=path, is_target=True, error=cause) for path, cause in unreadable.items()]


def _targets(root: Path, files: Sequence[Incoming], named: list[str] | None, unreadable: set[str]) -> set[str]:
    try:
        targets = set(find_auditable(root, [root]) if named is None else map(safe_path, named))
    except AuditError as error:
        raise UploadRefused(str(error)) from error
    if missing := targets - unreadable - {file.path for file in files}:
        raise UploadRefused(f"“{min(missing)}” is to be audited, but is not among the files.")
    if not targets and not unreadable:
        raise UploadRefused(NOTHING_TO_AUDIT)
    return targets


def _lock(project: Project) -> None:
    """Makes senders take turns, so that a trace is made once and its runs are numbered without a clash."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)


def _trace_for(project: Project, trace_id: str) -> Trace:
    existing = project.traces.filter(trace_id=trace_id).first()
    return existing or project.traces.create(trace_id=trace_id, timeline=Timeline.objects.create(project=project))


def _queue(trace: Trace, run: Run, inputs: list[RunInput]) -> None:
    run.trace = trace
    run.number = max(trace.runs.values_list("number", flat=True), default=0) + 1
    run.files_total = sum(item.is_target for item in inputs)
    run.studio_view = settings.PUBLIC_URL + trace.get_absolute_url()
    run.save()
    for item in inputs:
        item.run = run
    RunInput.objects.bulk_create(inputs, batch_size=1000)
    trace.latest_run = run
    trace.save()
    dispatch(run)
