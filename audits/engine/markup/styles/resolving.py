"""Gives each sheet one name, however it was named, and says how it is built."""

import posixpath
from typing import NamedTuple

from msgspec.structs import replace

from audits.engine.markup.styles.app import App, Entry, Setup
from audits.engine.markup.styles.files import StyleFiles
from audits.engine.markup.styles.links import linked_file, restored_from
from audits.engine.markup.styles.setup import setup_of
from audits.engine.markup.stylesheets import NEEDS_A_BUILD, REMOTE
from audits.engine.options import StyleOptions
from audits.engine.workspace import ProjectFiles, once


class Resolved(NamedTuple):
    entry: Entry  # with no holder where its file was found. One that is still a link leads to no file
    setup: Setup | None  # None for what the browser takes as it is


def resolve(project: ProjectFiles, entry: Entry, app: App | None) -> Resolved:
    return once(project, _resolved, entry, app and app.folder, app.load_paths if app else ())


def _resolved(project: ProjectFiles, entry: Entry, folder: str | None, load_paths: tuple[str, ...]) -> Resolved:
    path = None
    if entry.text is not None:
        is_bundled = folder is not None and "@import" in entry.text
        is_plain = entry.language == "css" and not (entry.scope or entry.is_module or NEEDS_A_BUILD.search(entry.text))
        if is_plain and not is_bundled:
            return Resolved(entry, None)
    elif entry.is_link and not REMOTE.match(entry.specifier):
        path, needs_a_build = linked_file(entry.specifier, entry.holder, project)
        if not path and (address := restored_from(entry.specifier, entry.holder, project)):
            entry = replace(entry, specifier=address)
        elif not needs_a_build and (path or "node_modules/" not in entry.specifier):
            return Resolved(Entry("", path, media=entry.media) if path else entry, None)
    # Without an app, a sheet is built by the configuration that is nearest to it.
    setup = once(project, setup_of, posixpath.dirname(path or entry.holder) if folder is None else folder, load_paths)
    if entry.specifier and not path:
        path = StyleFiles(project, setup, StyleOptions()).find_entry(entry)
    return Resolved(replace(entry, holder="", specifier=path, is_link=False) if path else entry, setup)
