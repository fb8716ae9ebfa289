"""Finds, without a browser, the files that an audit may read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from urllib.parse import unquote

from audits.engine.config import CONFIG_NAME, Config, load_config
from audits.engine.documents.formats import kind_of
from audits.engine.documents.scan_config import config_path
from audits.engine.errors import FileError
from audits.engine.markup.dialects import choose_dialect
from audits.engine.markup.pieces import Generated, Markup, every_piece
from audits.engine.markup.stylesheets import locate_stylesheet
from audits.engine.walk import walk
from audits.engine.workspace import CONTENT, EXISTENCE, Project, Workspace, beside

ROOT_SETTINGS = (CONFIG_NAME, "ComponentUsageStats.json")
TEXT_ENDINGS = (".html", ".htm", ".css", ".js", ".mjs", ".svg")
RESOURCE_ENDINGS = "html?|css|m?js|json|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|vtt"
# Whatever looks like a file's name between quotes, brackets or commas.
MENTION = re.compile(
    rf"""(?<=["'`(,=])\s*([^"'`(),<>=\n?#]{{1,300}}?\.(?:{RESOURCE_ENDINGS}))(?=["'`)?#,>\s])""", re.IGNORECASE
)


def referenced_files(workspace: Workspace, paths: Sequence[str]) -> list[str]:
    found = _references(workspace, paths, load_config(workspace), with_linked_pages=True)
    return sorted(path for path in found - set(paths) if workspace.exists(path))


def listing_the_deleted(root: Path, changed: set[str]) -> Workspace:
    """A layout is often looked up by its name alone, so its users show only while a file of that name is listed."""
    deleted = sorted(filterfalse(Workspace(root).exists, changed))
    return Workspace(root, walked=[*walk(root, root), *deleted])


def reached_by(changed: set[str], candidates: Sequence[str], workspace: Workspace) -> list[str]:
    """The candidates that changed, or that use a file which changed or, with `listing_the_deleted`, is gone."""
    config = load_config(workspace)
    return [
        path
        for path in (candidates if changed else ())
        if path in changed or changed & _references(workspace, [path], config, with_linked_pages=False)
    ]


def _references(workspace: Workspace, paths: Sequence[str], config: Config, with_linked_pages: bool) -> set[str]:
    project = Project(workspace)
    found = {*ROOT_SETTINGS, *(path.lstrip("/") for path in (*config.stylesheets, *config.design_tokens))}
    found |= {scan for path in paths if kind_of(path) and (scan := config_path(workspace, path))}
    for path in filterfalse(kind_of, paths):
        with suppress(FileError, RecursionError):
            found |= _needed_by_template(path, project)
    questions = (question.partition(":") for question in project.answers)
    found |= {subject for kind, _, subject in questions if kind in (CONTENT, EXISTENCE)}

    pending = [*paths, *found]
    while pending:
        path = pending.pop()
        source = project.source(path) if path.lower().endswith(TEXT_ENDINGS) else None
        mentioned = {_resolve(path, name) for name in MENTION.findall(source.text)} if source else set()
        if not with_linked_pages:
            mentioned = {name for name in mentioned if not name.lower().endswith((".html", ".htm"))}
        pending += mentioned - found
        found |= mentioned
    return found


def _needed_by_template(path: str, project: Project) -> set[str]:
    source = project.required_source(path)
    needed = set()
    for view in choose_dialect(path, project, None).read(source, project).views:
        needed |= {sheet.path for sheet in view.stylesheets if sheet.path}
        text = "".join(piece.text for piece in every_piece(view.pieces) if isinstance(piece, Markup | Generated))
        links = [name for name in MENTION.findall(text) if name.lower().endswith(".css")]
        needed |= {sheet for link in links if (sheet := locate_stylesheet(link, path, project))}
    return needed


def _resolve(path: str, name: str) -> str:
    name = unquote(name.strip())
    return name.lstrip("/") if name.startswith("/") else beside(path, name)
