"""Finds, without a browser, the files that an audit may read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import filterfalse
from typing import NamedTuple
from urllib.parse import unquote

from audits.engine.config import CONFIG_NAMES, Config, config_for, load_config
from audits.engine.documents.formats import kind_of
from audits.engine.documents.scan_config import config_path
from audits.engine.errors import EmptyFile, FileError
from audits.engine.markup.dialects import choose_dialect, dialect_of_empty
from audits.engine.markup.pieces import Generated, Markup, every_piece
from audits.engine.markup.styles.files import SHEET
from audits.engine.markup.styles.sources import note_style_sources
from audits.engine.markup.stylesheets import REMOTE, locate_stylesheet
from audits.engine.markup.theme_switches import switching_files
from audits.engine.source import SourceText
from audits.engine.workspace import CONTENT, EXISTENCE, ProjectFiles, Workspace, beside

ROOT_SETTINGS = (*CONFIG_NAMES, "ComponentUsageStats.json")
TEXT_ENDINGS = (".html", ".htm", ".css", ".js", ".mjs", ".svg")
RESOURCE_ENDINGS = "html?|css|m?js|json|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|vtt"
# Whatever looks like a file's name between quotes, brackets or commas.
MENTION = re.compile(
    rf"""(?<=["'`(,=])\s*([^"'`(),<>=\n?#]{{1,300}}?\.(?:{RESOURCE_ENDINGS}))(?=["'`)?#,>\s])""", re.IGNORECASE
)


class References(NamedTuple):
    stylesheets: set[str]  # each as a path or, where no file was found, as it is linked
    components: set[str]  # the files of those that were followed


def referenced_files(workspace: Workspace, paths: Sequence[str]) -> list[str]:
    config, pages, components = load_config(workspace), ProjectFiles(workspace), ProjectFiles(workspace)
    used = note_references(paths, pages, config, with_linked_pages=True)
    # Blame compares with each component's own audit.
    note_references(sorted(used.components - set(paths)), components, config, with_linked_pages=False)
    found = _paths_asked_for(pages) | _paths_asked_for(components)
    found |= switching_files(workspace) if any(map(SHEET.search, found)) else set()
    return sorted(path for path in found - set(paths) if workspace.exists(path))


def listing_the_deleted(workspace: Workspace, changed: set[str]) -> Workspace:
    """A layout is often looked up by its name alone, so its users show only while a file of that name is listed."""
    deleted = sorted(filterfalse(Workspace(workspace.root).exists, changed))
    return Workspace(workspace.root, workspace.drafts, [*workspace.walked, *deleted], workspace.tracked)


def note_references(paths: Sequence[str], project: ProjectFiles, config: Config, with_linked_pages: bool) -> References:
    """Has `project` read, or look for, each file that an audit of `paths` may read."""
    used = References(set(), set())
    for path in filterfalse(kind_of, paths):
        with suppress(FileError, RecursionError):
            own = config_for(path, project, config)
            used.stylesheets.update(sheet.lstrip("/") for sheet in own.stylesheets)
            used.stylesheets.update(_stylesheets_of(path, project, own, used.components))
    for path in filter(kind_of, paths):
        config_path(project, path)
    named = [*paths, *ROOT_SETTINGS, *used.stylesheets, *(path.lstrip("/") for path in config.design_tokens)]

    found = _paths_asked_for(project)
    pending = [*named, *filter(project.workspace.exists, found)]
    while pending:
        path = pending.pop()
        is_text = project.exists(path) and path.lower().endswith(TEXT_ENDINGS)
        source = project.source(path) if is_text else None
        mentioned = project.scan(source, _mentioned_in) - found if source else set()
        if not with_linked_pages:
            mentioned = {name for name in mentioned if not name.lower().endswith((".html", ".htm"))}
        pending += mentioned
        found |= mentioned
    return used


def _paths_asked_for(project: ProjectFiles) -> set[str]:
    questions = (question.partition(":") for question in project.answers)
    return {subject for kind, _, subject in questions if kind in (CONTENT, EXISTENCE)}


def _stylesheets_of(path: str, project: ProjectFiles, config: Config, components: set[str]) -> set[str]:
    """Reading the template also has `project` note its layouts, its includes, its components and its styles."""
    try:
        source = project.required_source(path)
    except EmptyFile:
        dialect_of_empty(path, project)
        return set()
    needed = set()
    dialect = choose_dialect(path, project, None)
    template = dialect.read(source, project)
    note_style_sources(path, template, dialect.name, project, config)
    components |= template.components
    for view in template.views:
        text = "".join(piece.text for piece in every_piece(view.pieces) if isinstance(piece, Markup | Generated))
        links = [name for name in MENTION.findall(text) if name.lower().endswith(".css")]
        needed |= {locate_stylesheet(link, path, project) or link for link in links if not REMOTE.match(link)}
    return needed


def _mentioned_in(source: SourceText) -> set[str]:
    return {_resolve(source.path, name) for name in MENTION.findall(source.text)}


def _resolve(path: str, name: str) -> str:
    name = unquote(name.strip())
    return name.lstrip("/") if name.startswith("/") else beside(path, name)
