"""Reads an app's manifests."""

import posixpath
from typing import Any

from audits.engine.markup.dialects.javascript.aliases import read_json
from audits.engine.workspace import ProjectFiles, folders_above

DEPENDENCIES = ("peerDependencies", "optionalDependencies", "devDependencies", "dependencies")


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
