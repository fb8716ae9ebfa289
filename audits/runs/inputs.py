"""Decides a run's inputs: the files to audit, the settings that count, and the policy."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from audits.engine.documents.formats import kind_of
from audits.engine.errors import AuditError
from audits.engine.markup.dialects import is_markup_by_name
from audits.engine.pipeline.discovery import find_auditable
from audits.engine.upload_sizes import why_too_large
from audits.gate.policy_sources import policy_from, sources_of
from audits.gate.settings_files import (
    Counting,
    counting_settings,
    is_on_target,
    is_settings_file,
    under_usual_names,
)
from audits.models import Run, RunInput
from audits.reports.wording import some_of
from audits.runs.request import RunRequest
from audits.runs.versions import take_over
from studio.files import limits
from studio.files.blobs import store_blobs
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming, from_bytes
from studio.files.models import Blob
from studio.files.paths import safe_path
from studio.files.workspace import check_limits, workspace
from studio.projects.models import Project

NOTHING_TO_AUDIT = (
    "There is nothing to audit among these files. The studio reads HTML pages, components and templates, "
    "and Word, Excel, PowerPoint and PDF documents."
)


def first_inputs(
    run: Run, project: Project, files: list[Incoming], request: RunRequest, previous: Run | None = None
) -> list[RunInput]:
    """Stores the files, with those that carry over from `previous`, and fills in what the run keeps about them."""
    unreadable = {safe_path(path): cause for path, cause in request.unreadable.items()}
    files = under_usual_names([file for file in files if file.path not in unreadable])
    earlier = take_over(previous, {*unreadable, *(file.path for file in files)}, request.remove)
    # A run keeps settings as they counted for it, which is not how they would count for the target branch.
    keeps_settings = previous and is_on_target(previous, project) == is_on_target(run, project)
    carried = {it.path: it for it in earlier.inputs if keeps_settings or not is_settings_file(it.path)}
    files += [Incoming(it.path, it.blob.size, it.blob.pieces) for it in carried.values() if it.blob]
    unreadable |= {it.path: it.error for it in carried.values() if not it.blob}
    too_large = {it.path: cause for it in files if (cause := why_too_large(it.path, it.size))}
    files = [it for it in files if it.path not in too_large]
    for path, cause in too_large.items():
        if is_settings_file(path):  # the run must not go on under other rules than were sent
            raise UploadRefused(f"“{path}” cannot be used. {cause}")
        if path in earlier.targets or _is_to_audit(path, request):
            unreadable[path] = cause
        else:
            run.skipped = run.skipped | {path: "too large, and no audit needs it"}
    if len(files) + len(unreadable) > limits.MAX_FILES:
        raise UploadRefused(limits.TOO_MANY_FILES)
    check_limits(files)
    run.removed = earlier.removed
    settings = _counting(run, project, {it.path: it.read() for it in files if is_settings_file(it.path)})
    files = [it for it in files if not is_settings_file(it.path)]
    files += [from_bytes(path, content) for path, content in settings.files.items()]
    with workspace(files) as root:
        named = _named(request.paths or [], files, set(unreadable)) | earlier.targets
        skipped: dict[str, str] = {}
        auditable = _auditable(root, named, skipped)
        targets = auditable | named if request.paths is None else named
        run.skipped = run.skipped | skipped if request.paths is None else run.skipped
        if not targets and not unreadable:
            raise UploadRefused(NOTHING_TO_AUDIT + (f" It skipped {some_of(list(skipped))}." if skipped else ""))
        blobs = store_blobs(project.tenant, (root / file.path for file in files))
    inputs = [
        RunInput(path=it.path, blob=blob, is_target=it.path in targets) for it, blob in zip(files, blobs, strict=True)
    ]
    inputs += [RunInput(path=path, is_target=True, error=cause) for path, cause in unreadable.items()]
    for item in inputs:
        if before := carried.get(item.path):
            item.is_carried_over, item.module_id = True, before.module_id
    still_waiting = carried.keys() & set(previous.waiting_settings if previous else ())
    run.waiting_settings = sorted({*settings.waiting, *still_waiting})
    _apply_policy(run, project, settings, inputs, audits_all=auditable <= targets)
    return inputs


def site_inputs(run: Run, project: Project) -> list[RunInput]:
    """A run of URLs has only the project's settings files as inputs, so no release can be matched to it."""
    settings = _counting(run, project, {})
    blobs = store_blobs(project.tenant, settings.files.values())
    inputs = [RunInput(path=path, blob=blob, is_target=False) for path, blob in zip(settings.files, blobs, strict=True)]
    _apply_policy(run, project, settings, inputs, audits_all=False)
    run.targets_digest = ""
    return inputs


def repeated_inputs(
    run: Run, previous: Run, replacing: Mapping[str, Blob], new_names: Mapping[str, str]
) -> list[RunInput]:
    """The same files, under today's policy and settings."""
    project, excluded = previous.trace.project, set(previous.excluded)
    earlier = list(previous.inputs.select_related("blob"))
    settings = _counting(
        run, project, {it.path: it.blob.read() for it in earlier if it.blob and it.path in previous.sent_settings}
    )
    inputs = [
        RunInput(
            path=new_names.get(it.path, it.path),
            blob=replacing.get(it.path, it.blob),
            is_target=it.is_target or it.path in excluded,
            error=it.error,
            is_carried_over=it.is_carried_over,
            module_id=it.module_id,
        )
        for it in earlier
        if not is_settings_file(it.path)
    ]
    blobs = store_blobs(project.tenant, settings.files.values())
    inputs += [
        RunInput(path=path, blob=blob, is_target=False) for path, blob in zip(settings.files, blobs, strict=True)
    ]
    run.waiting_settings = previous.waiting_settings
    _apply_policy(run, project, settings, inputs, audits_all=bool(previous.inputs_digest))
    return inputs


def digest_of_files(hashes: Mapping[str, str]) -> str:
    """Names a set of files by their paths and SHA-256. Settings files are left out: they are not released."""
    entries = sorted(entry for entry in hashes.items() if not is_settings_file(entry[0]))
    return hashlib.sha256(json.dumps(entries).encode()).hexdigest()


def _counting(run: Run, project: Project, sent: dict[str, bytes]) -> Counting:
    run.sent_settings = sorted(sent)
    try:
        return counting_settings(run, project, sent)
    except AuditError as error:
        raise UploadRefused(str(error)) from error


def _apply_policy(run: Run, project: Project, settings: Counting, inputs: list[RunInput], audits_all: bool) -> None:
    try:
        sources = sources_of(project, settings.policy_file)
    except AuditError as error:  # a stored policy names a rule that this version lacks
        raise UploadRefused(str(error)) from error
    policy = policy_from(sources, run.environment)
    run.policy, run.standard = msgspec.to_builtins(sources), policy.standard

    hashes = {it.path: it.blob.sha256 if it.blob else "" for it in inputs}
    run.targets_digest = digest_of_files({it.path: hashes[it.path] for it in inputs if it.is_target})
    run.inputs_digest = digest_of_files(hashes) if audits_all else ""
    run.excluded = []
    for item in inputs:
        if item.is_target and policy.excludes(item.path):
            item.is_target = False
            run.excluded.append(item.path)


def _is_to_audit(path: str, request: RunRequest) -> bool:
    """For a file whose content cannot be looked at."""
    if request.paths is not None:
        return path in map(safe_path, request.paths)
    return bool(kind_of(path)) or is_markup_by_name(path)


def _auditable(root: Path, named: set[str], skipped: dict[str, str]) -> set[str]:
    try:
        return set(find_auditable(root, [root], named, skipped))
    except AuditError as error:
        raise UploadRefused(str(error)) from error


def _named(paths: list[str], files: Sequence[Incoming], unreadable: set[str]) -> set[str]:
    targets = set(map(safe_path, paths))
    if missing := targets - unreadable - {file.path for file in files}:
        raise UploadRefused(f"“{min(missing)}” is to be audited, but is not among the files.")
    return targets
