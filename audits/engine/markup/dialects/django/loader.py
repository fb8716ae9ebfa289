"""Finds the file that a template name means, without the settings that list the template folders."""

import posixpath
import re
from collections.abc import Iterable

from audits.engine.workspace import ProjectFiles, beside, folders_above, nearest

TEMPLATE_FOLDER = re.compile(r"(?:^|/)(?:_?templates|jinja2|_includes)$")
PROJECT_FILES = ("manage.py", "pyproject.toml", "setup.py")


def find_template(name: str, user: str, project: ProjectFiles, excluded: set[str]) -> str | None:
    """`excluded` lets a template extend another of its own name."""
    if name.startswith(("./", "../")):
        path = beside(user, name)
        return path if path not in excluded and project.exists(path) else None

    name = name.lstrip("/")
    above = folders_above(user)
    folders = {
        path: path[: -len(name)].rstrip("/")
        for path in (project.files_ending(f"/{name}") if name else ())
        if path.endswith(name) and path not in excluded
    }
    listed = [path for path, folder in folders.items() if TEMPLATE_FOLDER.search(folder)]
    own = [path for path in listed if folders[path] in above]
    of_other_apps = (path for path in listed if project_folder(path, project) == project_folder(user, project))
    return (
        nearest(user, own)
        or nearest(user, list(of_other_apps))
        or nearest(user, [path for path, folder in folders.items() if folder in above])
    )


def project_folder(path: str, project: ProjectFiles) -> str:
    for folder in folders_above(path):
        if any(project.exists(posixpath.join(folder, name)) for name in PROJECT_FILES):
            return folder
    return ""


def is_in_template_folder(path: str) -> bool:
    return any(map(TEMPLATE_FOLDER.search, folders_above(path)))


def find_among(names: Iterable[str], user: str, project: ProjectFiles, excluded: set[str]) -> str | None:
    """The nearest file whose path ends with the first of the names that any does."""
    for name in names:
        is_relative = name.startswith(("./", "../"))
        found = [beside(user, name)] if is_relative else project.files_ending(f"/{name.lstrip('/')}")
        if path := nearest(user, [it for it in found if it not in excluded and project.exists(it)]):
            return path
    return None
