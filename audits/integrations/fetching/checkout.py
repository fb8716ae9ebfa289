"""A commit in a temporary folder. A file there is empty until something is found to read it."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from audits.engine.markup.dialects import BY_EXTENSION, CONTENDERS
from audits.engine.walk import is_skipped_folder
from audits.integrations.fetching.contents import Contents
from audits.integrations.fetching.reach_child import Question, Reach
from audits.integrations.fetching.trees import Tree
from audits.integrations.forges.errors import Refused
from audits.policies.settings_files import is_settings_file
from studio.files.errors import UploadRefused
from studio.files.paths import safe_path
from studio.jobs.child import Children

MARKUP_ENDINGS = (*BY_EXTENSION, *CONTENDERS)
MAX_ROUNDS = 20
SILENCE_LIMIT_SECONDS = 10 * 60

readers = Children("audits.integrations.fetching.reach_child")


class Checkout:
    def __init__(self, root: Path, tree: Tree, contents: Contents, settings: dict[str, bytes]) -> None:
        """`settings` are those that count. The commit's own .gitignore must not hide its files."""
        self._root, self._tree, self._contents = root, tree, contents
        self._empty = {path for path in tree.files if is_usable(path) and not is_settings_file(path)}
        for path in self._empty:
            self._write(path, b"")
        for path, content in settings.items():
            self._write(path, content)
        self._empty -= tree.dead_links

    def reach(self, changed: set[str] | None) -> Reach:
        question = Question(root=str(self._root), changed=changed, aliases=self._tree.aliases)
        wanted = {it for it in self._empty if it.lower().endswith((*MARKUP_ENDINGS, ".css")) and is_walked(it)}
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


def is_walked(path: str) -> bool:
    return not any(map(is_skipped_folder, path.split("/")[:-1]))
