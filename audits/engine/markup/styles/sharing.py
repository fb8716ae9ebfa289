"""Work that is done once for all the files of an app."""

import posixpath
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from audits.engine.markup.dialects.javascript.aliases import read_json
from audits.engine.workspace import ProjectFiles, Workspace, folders_above

Result = TypeVar("Result")
DEPENDENCIES = ("peerDependencies", "optionalDependencies", "devDependencies", "dependencies")


def once(project: ProjectFiles, work: Callable[..., Result], *arguments: Hashable) -> Result:
    """`work(project, *arguments)`, done once in an audit. Each caller comes to depend on all that it read."""
    done = project.workspace.found(_done)
    if (work, arguments) not in done:
        own = ProjectFiles(project.workspace)
        done[work, arguments] = work(own, *arguments), own.answers
    result, answers = done[work, arguments]
    project.answers |= answers
    return result


def _done(_workspace: Workspace, _subject: str) -> dict[Hashable, tuple[Any, dict[str, str]]]:
    return {}


def json_at(project: ProjectFiles, path: str) -> dict[str, Any]:
    source = project.source(path) if project.exists(path) else None
    return project.scan(source, read_json) if source else {}


def table(value: object, *keys: str) -> dict[str, Any]:
    """The object at `keys` in parsed JSON, or an empty one."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def dependencies_in(manifest: dict[str, Any]) -> dict[str, str]:
    return {name: str(wanted) for kind in DEPENDENCIES for name, wanted in table(manifest, kind).items()}


def dependencies_above(project: ProjectFiles, path: str) -> dict[str, str]:
    """The version that the nearest package.json wants of each package."""
    manifests = [json_at(project, posixpath.join(it, "package.json")) for it in reversed(folders_above(path))]
    return {name: wanted for it in manifests for name, wanted in dependencies_in(it).items()}


def first_in(project: ProjectFiles, folder: str, names: tuple[str, ...]) -> str | None:
    return next(filter(project.exists, (posixpath.join(folder, it) for it in names)), None)
