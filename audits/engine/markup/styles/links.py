"""Finds what stands behind a <link>: a file that is served as it is, or the source that a build makes it from."""

import posixpath
import re
from urllib.parse import unquote

from audits.engine.markup.styles.sharing import json_at, table
from audits.engine.markup.stylesheets import is_unbuilt, locate_stylesheet
from audits.engine.markup.unknowns import UNKNOWN
from audits.engine.workspace import ProjectFiles, Workspace, beside, folders_above, nearest

PATH = r"""["']?([\w./\\@-]+)"""
COMMANDS = (
    re.compile(rf"(?:-i|--input)[ =]{PATH}[^\n&|]*?(?:-o|--output)[ =]{PATH}"),
    re.compile(rf"\b(?:sass|lessc|postcss)\b[^\n&|]*? {PATH}(?<=ss)(?::| -o | ){PATH}(?<=\.css)"),
)
IN_LIBRARY = re.compile(r"(?:^|/)(?:_content|vendors?|libs?|bower_components)/([^/]+)/(.+)")
LIBRARY_ASSET = re.compile(r"(?:^|/)_content/([^/]+)/(.+)")


def linked_file(address: str, page: str, project: ProjectFiles) -> tuple[str | None, bool]:
    """The file, and whether it has to be built."""
    tail = UNKNOWN.split(unquote(re.split(r"[?#]", address.strip())[0]))[-1].lstrip("~/")
    if found := locate_stylesheet(address, page, project) or _of_library(tail, page, project):
        return found, is_unbuilt(found, project)
    name = posixpath.basename(tail)
    sources = project.look_up(sources_of, name) if name.lower().endswith(".css") and name[0] != "." else []
    found = nearest(page, [it for it, _ in sources])
    for _, manifest in (it for it in sources if it[0] == found and it[1]):
        project.read(manifest)
    return found, found is not None


def restored_from(address: str, page: str, project: ProjectFiles) -> str | None:
    """The address on a CDN of a file that .NET's library manager puts in place, by libman.json."""
    manifest = next(filter(project.exists, (posixpath.join(it, "libman.json") for it in folders_above(page))), None)
    libraries = json_at(project, manifest).get("libraries") if manifest else None
    for library in map(table, libraries if isinstance(libraries, list) else ()):
        folder = str(library.get("destination")).removeprefix("wwwroot/").strip("/")
        _, is_inside, inner = f"/{address.lstrip('~')}".partition(f"/{folder}/")
        if is_inside:
            return f"https://unpkg.com/{str(library.get('library')).removeprefix('twitter-')}/{inner}"
    return None


def sources_of(workspace: Workspace, name: str) -> list[tuple[str, str]]:
    """Each source of a built file, with the manifest whose command says so. Without one, the sheets of that name."""
    if commanded := workspace.found(_commands).get(name):
        return commanded
    stem, project = name.removesuffix(".css").removesuffix(".min"), ProjectFiles(workspace)
    namesakes = (it for ending in ("scss", "sass", "less", "css") for it in workspace.files_ending(f"/{stem}.{ending}"))
    return [(it, "") for it in sorted(namesakes) if is_unbuilt(it, project)]


def _commands(workspace: Workspace, _subject: str) -> dict[str, list[tuple[str, str]]]:
    project, found = ProjectFiles(workspace), dict[str, list[tuple[str, str]]]()
    for path in sorted([*workspace.files_ending("/package.json"), *workspace.files_ending(".csproj")]):
        text = source.text if (source := project.source(path)) else ""
        for given, made in (it for command in COMMANDS for it in command.findall(text)):
            if workspace.exists(given := beside(path, given.replace("\\", "/"))):
                found.setdefault(re.split(r"[/\\]", made)[-1], []).append((given, path))
    return found


def _of_library(address: str, page: str, project: ProjectFiles) -> str | None:
    """.NET serves a class library's wwwroot as _content/Name."""
    found = LIBRARY_ASSET.search(address)
    library = found and nearest(page, project.files_ending(f"/{found[1]}.csproj"))
    path = beside(library, f"wwwroot/{found[2]}") if found and library else None
    return path if library and path and project.exists(library) and project.exists(path) else None
