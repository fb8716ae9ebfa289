"""Finds, without a browser, the files that an audit may read."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from audits.engine.config import CONFIG_NAMES, Config, config_for, load_config
from audits.engine.documents.formats import kind_of
from audits.engine.documents.scan_config import config_path
from audits.engine.errors import EmptyFile, FileError
from audits.engine.markup.dialects import choose_dialect, dialect_of_empty
from audits.engine.markup.pieces import Generated, Markup, every_piece
from audits.engine.markup.styles.sources import note_style_sources
from audits.engine.markup.stylesheets import REMOTE, locate_stylesheet
from audits.engine.source import SourceText
from audits.engine.walk import walk
from audits.engine.workspace import CONTENT, EXISTENCE, ProjectFiles, Workspace, beside

ROOT_SETTINGS = (*CONFIG_NAMES, "ComponentUsageStats.json")
TEXT_ENDINGS = (".html", ".htm", ".css", ".js", ".mjs", ".svg")
RESOURCE_ENDINGS = "html?|css|m?js|json|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|vtt"
STYLE_SOURCE = re.compile(
    r"\.(?:s[ac]ss|less|styl|p?css)$|(?:^|/)(?:tailwind|postcss|uno)\.config\.\w+$", re.IGNORECASE
)
# Whatever looks like a file's name between quotes, brackets or commas.
MENTION = re.compile(
    rf"""(?<=["'`(,=])\s*([^"'`(),<>=\n?#]{{1,300}}?\.(?:{RESOURCE_ENDINGS}))(?=["'`)?#,>\s])""", re.IGNORECASE
)


class _References(NamedTuple):
    paths: set[str]  # also those that were only looked for
    stylesheets: set[str]  # each as a path or, where no file was found, as it is linked
    components: set[str]  # the files of those that were followed


def referenced_files(workspace: Workspace, paths: Sequence[str]) -> list[str]:
    config = load_config(workspace)
    used = _references(workspace, paths, config, with_linked_pages=True)
    # Blame compares with each component's own audit.
    found = used.paths | _references(workspace, sorted(used.components - set(paths)), config, False).paths
    return sorted(path for path in found - set(paths) if workspace.exists(path))


def listing_the_deleted(
    root: Path, changed: set[str], tracked: Collection[str] = frozenset(), drafts: Mapping[str, Path | None] = {}
) -> Workspace:
    """A layout is often looked up by its name alone, so its users show only while a file of that name is listed."""
    deleted = sorted(filterfalse(Workspace(root).exists, changed))
    return Workspace(root, drafts, [*walk(root, root, tracked), *deleted], tracked)


def reached_by(changed: set[str], candidates: Sequence[str], workspace: Workspace) -> list[str]:
    """The candidates that changed, or that use a file which changed or, with `listing_the_deleted`, is gone.

    A stylesheet that is built, and so is not tracked, may come from any source of styles.
    """
    config = load_config(workspace)
    sources = set(filter(STYLE_SOURCE.search, changed))
    reached, with_built_styles = changed.intersection(candidates), set()
    for path in candidates if changed else ():
        if path in changed and not sources:
            continue
        used = _references(workspace, [path], config, with_linked_pages=False)
        if changed & used.paths:
            reached.add(path)
        if any(_is_built(sheet, workspace) for sheet in used.stylesheets):
            with_built_styles.add(path)
        sources -= {it for it in sources & used.paths if it.lower().endswith(".css")}  # served as it is
    return [path for path in candidates if path in reached or (sources and path in with_built_styles)]


def _is_built(sheet: str, workspace: Workspace) -> bool:
    return sheet not in workspace.tracked if workspace.tracked else not workspace.exists(sheet)


def _references(workspace: Workspace, paths: Sequence[str], config: Config, with_linked_pages: bool) -> _References:
    project = ProjectFiles(workspace)
    sheets: set[str] = set()
    components: set[str] = set()
    for path in filterfalse(kind_of, paths):
        with suppress(FileError, RecursionError):
            own = config_for(path, project, config)
            sheets |= {sheet.lstrip("/") for sheet in own.stylesheets}
            sheets |= _stylesheets_of(path, project, own, components)
    found = {*ROOT_SETTINGS, *sheets, *(path.lstrip("/") for path in config.design_tokens)}
    found |= {scan for path in paths if kind_of(path) and (scan := config_path(workspace, path))}
    questions = (question.partition(":") for question in project.answers)
    found |= {subject for kind, _, subject in questions if kind in (CONTENT, EXISTENCE)}

    pending = [*paths, *found]
    while pending:
        path = pending.pop()
        source = project.source(path) if path.lower().endswith(TEXT_ENDINGS) else None
        mentioned = project.scan(source, _mentioned_in) if source else set()
        if not with_linked_pages:
            mentioned = {name for name in mentioned if not name.lower().endswith((".html", ".htm"))}
        pending += mentioned - found
        found |= mentioned
    return _References(found, sheets, components)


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
