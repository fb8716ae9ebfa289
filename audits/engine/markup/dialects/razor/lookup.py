"""Finds a view by name, in the places where MVC and Razor Pages look for it."""

import posixpath

from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, beside, folders_above, nearest

EXTENSION = ".cshtml"
VIEW_ROOTS = ("areas", "views", "pages")
SHARED = ("", "Shared", "Views/Shared", "Pages/Shared", "Views/Partials")


def application_folders(path: str, project: ProjectFiles) -> list[str]:
    """The folders above a file, nearest first, as far as its own application reaches."""
    folders = folders_above(path)
    for index, folder in enumerate(folders):
        if any(it.lower().endswith(".csproj") for it in project.files_in(folder)):
            return folders[: index + 1]
    names = [posixpath.basename(it).lower() for it in folders]
    root = next((name for name in VIEW_ROOTS if name in names), None)
    return folders[: names.index(root) + 2] if root and path.endswith(EXTENSION) else folders


def search_folders(holder: str, page: str, project: ProjectFiles) -> list[str]:
    """`holder` names the view, and is shown as part of `page`."""
    above = [*application_folders(page, project), *application_folders(holder, project)]
    return list(dict.fromkeys(posixpath.join(folder, it).rstrip("/") for folder in above for it in SHARED))


def find_view(name: str, holder: str, page: str, project: ProjectFiles) -> SourceText | None:
    has_extension = name.lower().endswith(EXTENSION)
    file = name if has_extension else name + EXTENSION
    if name.startswith(("~/", "/")):
        candidates = [posixpath.join(it, file.lstrip("~/")) for it in application_folders(holder, project)[::-1]]
    elif has_extension or name.startswith("."):
        candidates = [beside(holder, file)]
    else:
        candidates = [posixpath.join(it, file) for it in search_folders(holder, page, project)]
    present = {it.lower(): it for it in project.files_ending(f"/{posixpath.basename(file)}")}
    found = next((present[it.lower()] for it in candidates if it.lower() in present), None)
    return project.source(found) if found else None


def find_named(file_name: str, path: str, project: ProjectFiles) -> SourceText | None:
    """The nearest file of this name in the application that `path` belongs to."""
    root = posixpath.join(application_folders(path, project)[-1], "")
    found = nearest(path, [it for it in project.files_ending(f"/{file_name}") if it.startswith(root)])
    return project.source(found) if found else None
