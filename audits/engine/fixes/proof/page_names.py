"""The titles and top headings of all the project's pages, whether they were asked for or not."""

import html
import posixpath
import re
from collections import defaultdict
from contextlib import suppress

from audits.engine.errors import FileError
from audits.engine.workspace import Workspace

NAME = re.compile(r"<(h1|title)\b[^>]*>(.{0,2000}?)</\1\s*>", re.DOTALL | re.IGNORECASE)


class PageNames:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._pages: dict[str, dict[str, set[str]]] = {}  # by file ending and name

    def is_shared(self, name: str, path: str) -> bool:
        ending = posixpath.splitext(path)[1]
        if ending not in self._pages:
            self._pages[ending] = self._read(ending)
        return bool(self._pages[ending].get(_folded(name), set()) - {path})

    def _read(self, ending: str) -> dict[str, set[str]]:
        pages = defaultdict(set)
        for path in self._workspace.files_ending(ending):
            with suppress(FileError):
                for _, content in NAME.findall(self._workspace.source(path).text):
                    pages[_folded(html.unescape(re.sub(r"<[^>]*>", "", content)))].add(path)
        return pages


def _folded(text: str) -> str:
    return "".join(text.casefold().split())
