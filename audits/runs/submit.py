"""Starting runs."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction

from audits.analysis.report import new_trace_id
from audits.engine.documents.formats import kind_of
from audits.engine.sites.request import SiteRequest
from audits.engine.walk import MACHINE_FOLDERS
from audits.gate.listing import relist
from audits.gate.standing import standing_of
from audits.gate.unchecked import lost_files_of
from audits.live_sites.admission import admit
from audits.live_sites.models import SiteAudit
from audits.live_sites.sealing import seal, unseal
from audits.live_sites.versions import pages_to_remove, without_pages
from audits.models import Run, RunInput, Trace
from audits.reports.wording import some_of
from audits.runs.folders import Folder, folder_for
from audits.runs.inputs import first_inputs, repeated_inputs, site_inputs
from audits.runs.placing import place_among
from audits.runs.request import RunRequest
from audits.runs.versions import own_inputs, version_before
from studio.audit_log import trail
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming, tool_folders, without_tool_folders
from studio.files.models import Blob
from studio.files.paths import safe_path
from studio.jobs.dispatch import dispatch
from studio.jobs.queues import Queue
from studio.phrases import counted
from studio.projects.access import Actor, has_role, lock_project, require_role
from studio.projects.models import Project, Role, User
from studio.timeline.models import Timeline

REQUEST_FIELDS = ("mode", "fix_mode", "profile", "dialect", "quick", "environment", "branch", "commit")
API_FIELDS = ("module_id", "writes_variant", "uses_shared_tokens", "previous_violations")
EXTENT_FIELDS = ("covers_all_files", "folders", "skipped", "folder", "is_whole_folder")
REPEATED_FIELDS = (*REQUEST_FIELDS, *API_FIELDS, *EXTENT_FIELDS, "sent_at")
ROOT = ""


class RunInProgress(Exception):
    pass


class Prepared(NamedTuple):
    run: Run
    inputs: list[RunInput]


def submit(
    actor: Actor,
    project: Project,
    files: list[Incoming],
    request: RunRequest,
    trigger_event: str = "",
    removal_reason: str = "",
    **run_fields: Any,
) -> Run:
    """Stores the files and queues a run: on a new trace, or on the one that has the request's trace id."""
    require_role(actor, project, Role.DEVELOPER)
    traces = project.traces.filter(trace_id=request.trace_id)
    while True:
        previous = version_before(traces.first(), request.commit)
        prepared = prepare(actor, project, files, request, previous, **run_fields)
        with transaction.atomic():
            lock_project(project)
            if version_before(traces.first(), request.commit) == previous:  # or else another version came meanwhile
                run = enqueue(project, prepared, request)
                _record_sending(actor, prepared, request, trigger_event, removal_reason)
                return run


def prepare(
    actor: Actor,
    project: Project,
    files: list[Incoming],
    request: RunRequest,
    previous: Run | None = None,
    **run_fields: Any,
) -> Prepared:
    """The slow half of `submit`: stores the files and resolves the policy, outside any transaction."""
    require_role(actor, project, Role.DEVELOPER)
    folders = _whole_folders(request)
    run = Run(
        folders=folders,
        covers_all_files=ROOT in folders,
        moves_branch=_speaks_for(actor, project, request.branch),
        **{name: getattr(request, name) for name in REQUEST_FIELDS},
        **run_fields,
    )
    trace = project.traces.filter(trace_id=request.trace_id).first()
    if trace and not run.environment:
        run.environment = trace.production_environment()
    if previous and previous.is_of_urls != bool(request.site):
        if not standing_of(previous).approved:
            raise UploadRefused("Files and URLs cannot take each other’s place in a trace. Give another trace id.")
        previous = None
    if previous:  # so that nothing goes for being looked at less closely
        run.quick, run.dialect = run.quick and previous.quick, run.dialect or previous.dialect
    sent = without_tool_folders(files) if request.paths is None else files
    folder = _folder_of(project, trace, request, sent)
    run.folder, run.is_whole_folder = folder.name, folder.is_whole
    if request.site:
        admit(request.site)
        run.removed = pages_to_remove(trace, request.remove)
        return Prepared(run, site_inputs(run, project))
    if request.paths is None:
        run.skipped = {
            f"{it}/": "a tool’s own folder" for it in tool_folders(files) if it.lower() not in MACHINE_FOLDERS
        }
        files = _placed(sent, previous, folder.paths)
    return Prepared(run, first_inputs(run, project, files, request, previous))


def remove_files(actor: Actor, trace: Trace, paths: list[str], reason: str) -> Run:
    """Queues the latest run's files or URLs without these."""
    require_role(actor, trace.project, Role.DEVELOPER)
    previous = trace.runs.latest("number")
    same = {name: getattr(previous, name) for name in REQUEST_FIELDS}
    if previous.is_of_urls:
        site = without_pages(unseal(previous.site.sealed_request), paths)
        request = RunRequest(trace_id=trace.trace_id, site=site, remove=paths, **same)
    elif trace.is_tied_to_commit():
        raise UploadRefused("Files can be removed only from a trace of files that has no commit.")
    else:
        request = RunRequest(trace_id=trace.trace_id, paths=[], folders=previous.folders, remove=paths, **same)
    return submit(actor, trace.project, [], request, removal_reason=reason, skipped=previous.skipped)


def enqueue(project: Project, prepared: Prepared, request: RunRequest) -> Run:
    """The quick half of `submit`: saves and queues the run. The caller is in a transaction, and records the event."""
    lock_project(project)
    trace = _trace_for(project, request.trace_id or new_trace_id())
    trace.title = request.title or trace.title
    _queue(trace, prepared.run, prepared.inputs, request.site)
    return prepared.run


def retry(
    actor: Actor, trace: Trace, replacing: Mapping[str, Blob] | None = None, new_names: Mapping[str, str] = {}
) -> Run:
    """Queues the latest run's files again, as a new run. `replacing` gives some of them other content."""
    require_role(actor, trace.project, Role.DEVELOPER)
    with transaction.atomic():
        lock_project(trace.project)
        previous = trace.runs.latest("number")
        if not previous.has_ended:
            raise RunInProgress(f"Run {previous.number} is still under way.")
        run = Run(
            # A folder is whatever was last sent. A branch holds repaired files only once they are committed.
            moves_branch=not previous.branch or (previous.moves_branch and not replacing),
            **{name: getattr(previous, name) for name in REPEATED_FIELDS},
        )
        if previous.is_of_urls:
            _queue(trace, run, site_inputs(run, trace.project), unseal(previous.site.sealed_request))
        else:
            _queue(trace, run, repeated_inputs(run, previous, replacing or {}, new_names))
        if replacing:
            message = f"Sent {counted(len(replacing), 'repaired file')} to audit, as run {run.number}."
            run.record("ComponentUpdated", message, actor)
        else:
            run.record("ManualValidationRequested", f"Asked for a retry, as run {run.number}.", actor)
    return run


def on_retry_requested(actor: Actor, trace: Trace, **_signal: Any) -> None:
    # The gate honours an override without a new run, so a retry that cannot start costs nothing.
    with suppress(RunInProgress, UploadRefused):
        retry(actor, trace)


def _folder_of(project: Project, trace: Trace | None, request: RunRequest, files: list[Incoming]) -> Folder:
    if request.branch:
        return Folder("")
    if trace and (earlier := trace.runs.exclude(folder="").order_by("number").last()):
        return Folder(earlier.folder)
    return folder_for(project, request, [file.path for file in files])


def _placed(files: list[Incoming], previous: Run | None, in_folder: Collection[str]) -> list[Incoming]:
    known = {it.path for it in own_inputs(previous)}.union(lost_files_of(previous)) if previous else in_folder
    paths = place_among([file.path for file in files], known)
    return [file._replace(path=safe_path(path)) for file, path in zip(files, paths, strict=True)]


def _record_sending(actor: Actor, prepared: Prepared, request: RunRequest, trigger_event: str, why: str) -> None:
    run = prepared.run
    if run.removed:
        what = f"Removed {counted(len(run.removed), 'page' if request.site else 'file')} in run {run.number}: "
        run.record("FilesRemoved", f"{what}{some_of(run.removed)}.", actor, removed=run.removed)
        trail.append(
            actor, run.trace.project, "FilesRemoved", f"{what}{', '.join(run.removed)}.", why, run.trace.trace_id
        )
    carried = sum(it.is_target and it.is_carried_over for it in prepared.inputs)
    sent = counted(len(request.site.urls), "URL") if request.site else counted(run.files_total - carried, "file")
    message = f"Sent {sent} to audit, as run {run.number}"
    if carried == run.files_total > 0:
        message = f"Run {run.number} audits {counted(carried, 'file')} again"
    elif carried:
        message += f", with {carried:,} carried over"
    run.record(
        trigger_event or ("ManualValidationRequested" if run.number == 1 else "ComponentUpdated"), f"{message}.", actor
    )


def _whole_folders(request: RunRequest) -> list[str]:
    if request.folders is None:
        return [ROOT] if request.paths is None and request.site is None else []
    return [ROOT if folder in (".", ROOT) else safe_path(folder) for folder in request.folders]


def _speaks_for(actor: Actor, project: Project, branch: str) -> bool:
    """Whether the run may update its branch. Only a token or a product owner may update the target branch."""
    is_claim_by_hand = branch == project.target_branch and isinstance(actor, User)
    return not is_claim_by_hand or has_role(actor, project, Role.PRODUCT_OWNER)


def _trace_for(project: Project, trace_id: str) -> Trace:
    existing = project.traces.filter(trace_id=trace_id).first()
    return existing or project.traces.create(trace_id=trace_id, timeline=Timeline.objects.create(project=project))


def _queue(trace: Trace, run: Run, inputs: list[RunInput], site: SiteRequest | None = None) -> None:
    run.trace = trace
    run.number = max(trace.runs.values_list("number", flat=True), default=0) + 1
    run.files_total = len(site.urls) * len(site.viewports) if site else sum(item.is_target for item in inputs)
    is_of_documents = not site and all(kind_of(item.path) for item in inputs if item.is_target)
    run.queue = Queue.DOCUMENT if is_of_documents else Queue.BROWSER
    run.studio_view = settings.PUBLIC_URL + trace.get_absolute_url()
    run.save()
    if site:
        SiteAudit.objects.create(run=run, sealed_request=seal(site))
    for item in inputs:
        item.run = run
    RunInput.objects.bulk_create(inputs, batch_size=1000)
    trace.latest_run = run
    trace.save(update_fields=["title", "latest_run", "updated_at"])
    relist(trace)
    dispatch(run)
