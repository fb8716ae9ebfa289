"""A change never weakens its own gate: settings that travel with the files count once they are on the target branch."""

import posixpath
from typing import Any, NamedTuple

import yaml

from audits.analysis.policy.reading import SECTION, read_layer
from audits.analysis.yaml_nodes import SettingError
from audits.engine import config
from audits.engine.config import CONFIG_NAME
from audits.engine.errors import AuditError
from audits.models import Run, SettingsFile
from studio.audit_log import trail
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming
from studio.projects.models import Project

GITIGNORE = ".gitignore"
GUARDED_SECTIONS = (SECTION, "components")


class Counting(NamedTuple):
    files: dict[str, bytes]  # what the engine is given
    policy_file: bytes | None
    waiting: list[str]  # sent, but not as the target branch has them


def is_settings_file(path: str) -> bool:
    return config.is_settings_file(path) or posixpath.basename(path) == GITIGNORE


def under_usual_names(files: list[Incoming]) -> list[Incoming]:
    """A studio keeps a11y-studio.yml as a11y-studio.yaml."""
    try:
        name = config.config_name({file.path for file in files}.__contains__)
    except AuditError as error:
        raise UploadRefused(str(error)) from error
    return [file._replace(path=CONFIG_NAME) if file.path == name else file for file in files]


def is_on_target(run: Run, project: Project) -> bool:
    return run.moves_branch and run.branch == project.target_branch


def trusted_files(project: Project) -> dict[str, bytes]:
    return {it.path: it.blob.read() for it in project.settings_files.select_related("blob")}


def counting_settings(run: Run, project: Project, sent: dict[str, bytes]) -> Counting:
    """Raises SettingError for a mistake in the policy that was sent, so that it shows before it is merged."""
    read_layer(sent.get(CONFIG_NAME, b""), CONFIG_NAME)
    trusted = trusted_files(project)
    if is_on_target(run, project):
        files = {path: content for path, content in trusted.items() if not _would_have_come(run, path)} | sent
        return Counting(files, files.get(CONFIG_NAME), [])

    files = dict(trusted)
    if not run.branch:  # a plain upload: its .gitignore only does what leaving files out would do
        files = {path: it for path, it in files.items() if posixpath.basename(path) != GITIGNORE}
        files |= {path: it for path, it in sent.items() if posixpath.basename(path) == GITIGNORE}
    waiting = {path for path, content in sent.items() if content != files.get(path)}
    for name in sorted(it for it in waiting if posixpath.basename(it) in config.CONFIG_NAMES):
        ours, theirs = _sections(trusted.get(name, b""), name), _sections(sent[name], name)
        # A stylesheet can hide a barrier. But an upload to a project with no target branch is a change to nothing.
        is_change = run.branch or run.commit or project.branches.filter(name=project.target_branch).exists()
        guarded = (*GUARDED_SECTIONS, *(["stylesheets"] if is_change or ours.get("stylesheets") else []))
        if all(ours.get(section) == theirs.get(section) for section in guarded):
            waiting.remove(name)
        merged = theirs | {section: ours.get(section) for section in guarded} | {SECTION: None}
        files[name] = yaml.safe_dump({key: it for key, it in merged.items() if it is not None}).encode()
    return Counting(files, trusted.get(CONFIG_NAME), sorted(waiting))


def trust_settings_of(run: Run) -> None:
    """Makes the settings files of a target branch's run the project's own. The caller holds the project's lock."""
    project = run.trace.project
    before = dict(project.settings_files.values_list("path", "blob_id"))
    # What it only borrowed from the project may have been replaced while it was queued.
    now = {path: blob for path, blob in before.items() if not _would_have_come(run, path)}
    now |= dict(run.inputs.filter(path__in=run.sent_settings).values_list("path", "blob_id"))
    if changed := sorted({path for path, _ in now.items() ^ before.items()}):
        project.settings_files.all().delete()
        SettingsFile.objects.bulk_create(SettingsFile(project=project, path=path, blob_id=now[path]) for path in now)
        what = f"Run {run.number} of {run.branch} changed these settings files: {', '.join(changed)}."
        trail.append(None, project, "SettingsFilesChanged", what, trace=run.trace.trace_id)


def _would_have_come(run: Run, path: str) -> bool:
    return run.covers(path) or (path == CONFIG_NAME and bool(run.folders))


def _sections(content: bytes, name: str) -> dict[str, Any]:
    try:
        return dict(yaml.safe_load(content) or {})
    except (yaml.YAMLError, ValueError, TypeError) as error:  # or with a date that means nothing, or no mapping
        raise SettingError(f"{name} cannot be used: {error}") from error
