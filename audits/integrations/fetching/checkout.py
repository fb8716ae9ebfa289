"""A commit in a temporary folder. A file there is empty until something is found to read it."""

import mimetypes
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import msgspec

from audits.engine.documents.formats import kind_of
from audits.engine.markup.dialects import ALL_ENDINGS, OWNERS
from audits.engine.markup.other_formats import (
    ALSO_TEXT,
    DOCUMENTS,
    NOT_TEMPLATES,
    SCRIPTS,
    TEXT_LANGUAGES,
    UI_LANGUAGES,
)
from audits.gate.settings_files import is_settings_file
from audits.integrations.fetching.contents import Contents
from audits.integrations.fetching.reach_child import Question, Reach
from audits.integrations.fetching.trees import Tree
from audits.integrations.forges.errors import Refused
from studio.files.errors import UploadRefused
from studio.files.paths import safe_path
from studio.jobs.child import Children

TEMPLATE_ENDINGS = (*OWNERS, *UI_LANGUAGES, *TEXT_LANGUAGES)
MARKUP_ENDINGS = (*TEMPLATE_ENDINGS, *ALL_ENDINGS, *SCRIPTS)
MEDIA = ("image/", "audio/", "video/", "font/", "application/zip")
STYLES = (".css", ".scss", ".sass", ".less", "package.json")  # or each level of imports would take a round
MAX_ROUNDS = 20
SILENCE_LIMIT_SECONDS = 10 * 60

readers = Children("audits.integrations.fetching.reach_child")


class Checkout:
    def __init__(self, root: Path, tree: Tree, contents: Contents, settings: dict[str, bytes]) -> None:
        """`settings` are those that count, in place of the commit's own."""
        self._root, self._tree, self._contents = root, tree, contents
        self._empty = {path for path in tree.files if is_usable(path) and not is_settings_file(path)}
        for path in self._empty:
            self._write(path, b"")
        for path, content in settings.items():
            self._write(path, content)
        self._empty -= tree.dead_links
        self.unfetched = set(filter(is_usable, tree.dead_links))  # these stay empty, whatever they hold

    def reach(self, changed: set[str] | None) -> Reach:
        tree = self._tree
        question = Question(root=str(self._root), changed=changed, tracked=set(tree.files), aliases=tree.aliases)
        wanted = {it for it in self._empty if it.lower().endswith((*MARKUP_ENDINGS, *ALSO_TEXT, *STYLES))}
        wanted |= set(filter(_may_hold_markup, self._empty.intersection(changed or ())))
        for _ in range(MAX_ROUNDS):
            self._fill(wanted)
            reach = msgspec.convert(readers.call(question, lambda _: None, SILENCE_LIMIT_SECONDS), Reach)
            if not (wanted := reach.files_read & self._empty):
                if reach.problem:
                    raise Refused(reach.problem)
                return reach
        raise Refused(f"The files use each other more than {MAX_ROUNDS} levels deep.")

    def _fill(self, paths: Iterable[str]) -> None:
        git_ids = {path: self._tree.files[path] for path in paths}
        self._contents.fetch(git_ids.values())
        for path, git_id in git_ids.items():
            if blob := self._contents[git_id]:
                self._write(path, blob.read())
            else:
                self.unfetched.add(path)
        self._empty -= git_ids.keys()

    def _write(self, path: str, content: bytes) -> None:
        try:
            (self._root / path).parent.mkdir(parents=True, exist_ok=True)
            (self._root / path).write_bytes(content)
        except OSError as error:
            raise Refused(f"“{path}” could not be stored: {error.strerror}.") from error


def is_usable(path: str) -> bool:
    try:
        return safe_path(path) == path
    except UploadRefused:
        return False


def is_document(path: str) -> bool:
    return bool(kind_of(path)) or PurePosixPath(path).suffix.lower() in DOCUMENTS


def _may_hold_markup(path: str) -> bool:
    """A file with an ending that nobody knows is a template if it opens with HTML."""
    is_media = (mimetypes.guess_type(path)[0] or "").startswith(MEDIA)
    return not (is_media or is_document(path) or PurePosixPath(path).suffix.lower() in NOT_TEMPLATES)
