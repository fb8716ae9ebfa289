"""The pages that were not asked for, but that an edit to a stylesheet would change."""

import posixpath
from collections.abc import Collection
from contextlib import suppress

from audits.engine.config import Config
from audits.engine.errors import FileError
from audits.engine.markup.dialects import holds_markup
from audits.engine.walk import walk
from audits.engine.workspace import Workspace


def witnesses_of(sheets: set[str], audited: Collection[str], workspace: Workspace, config: Config) -> list[str]:
    """Goes by the names that files mention, so it errs towards too many."""
    if not sheets:
        return []
    texts = {}
    for path in walk(workspace.root, workspace.root):
        if path.endswith(".css") or holds_markup(path, workspace):
            with suppress(FileError):
                texts[path] = workspace.source(path).text
    reached, fresh = set(sheets), set(sheets)
    while fresh:
        if fresh & {path.lstrip("/") for path in config.stylesheets}:
            reached = set(texts)
            break
        # A link to another page mentions its name too, so only shared files pass the search on.
        names = {posixpath.basename(path) for path in fresh if not _is_plain_page(texts.get(path, ""))}
        fresh = {path for path, text in texts.items() if path not in reached and any(it in text for it in names)}
        reached |= fresh
    return sorted(path for path in reached if not path.endswith(".css") and path not in audited)


def _is_plain_page(text: str) -> bool:
    return "<html" in text.lower() and "{%" not in text and "@Render" not in text
