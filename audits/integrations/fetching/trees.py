"""A commit's files. A change is the difference between two trees, since the forges cut their own lists short."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from audits.engine.workspace import beside, folders_above
from audits.integrations.fetching.contents import Contents
from audits.integrations.forges.base import MAX_TREE_ENTRIES, Forge
from audits.integrations.forges.errors import TooLarge
from studio.files.limits import MAX_PATH_BYTES

LINK_MODE, SUBMODULE_MODE = "120000", "160000"
MAX_LINKS = 2000
MAX_LINK_HOPS = 10
TOO_MANY = f"The repository has more than {MAX_TREE_ENTRIES:,} files, or more than {MAX_LINKS:,} symbolic links."


@dataclass
class Tree:
    files: dict[str, str] = field(default_factory=dict)  # path: git's id. A link has the id of what it leads to
    aliases: set[str] = field(default_factory=set)  # paths through a linked folder, which are read but not audited
    dead_links: set[str] = field(default_factory=set)
    submodules: dict[str, str] = field(default_factory=dict)

    def rename(self, paths: Iterable[str], to: str) -> None:
        for path in paths:
            if path in self.files:
                self.files[to] = self.files.pop(path)
            if path in self.dead_links:
                self.dead_links.add(to)

    def changed_since(self, base: "Tree") -> set[str]:
        return {path for path, _ in self.files.items() ^ base.files.items()}


def tree_of(forge: Forge, commit: str, contents: Contents) -> Tree:
    tree = Tree()
    links: dict[str, str] = {}
    for path, mode, git_id in islice(forge.tree(commit), MAX_TREE_ENTRIES + 1):
        (links if mode == LINK_MODE else tree.submodules if mode == SUBMODULE_MODE else tree.files)[path] = git_id
    if len(tree.files) + len(tree.submodules) + len(links) > MAX_TREE_ENTRIES or len(links) > MAX_LINKS:
        raise TooLarge(TOO_MANY)
    contents.fetch(links.values())
    destinations = {path: _destination(path, contents, git_id) for path, git_id in links.items()}
    real = dict(tree.files)
    for path, git_id in links.items():
        end = _followed(path, destinations)
        if end in real:
            tree.files[path] = real[end]
        elif below := {path + it.removeprefix(end): real[it] for it in real if it.startswith(f"{end}/")}:
            tree.files |= below
            tree.aliases.update(below)
        else:
            tree.files[path] = git_id
            tree.dead_links.add(path)
        if len(tree.files) > MAX_TREE_ENTRIES:
            raise TooLarge(TOO_MANY)
    return tree


def _destination(path: str, contents: Contents, git_id: str) -> str:
    blob = contents[git_id]
    return beside(path, blob.read().decode(errors="replace")) if blob and blob.size <= MAX_PATH_BYTES else ".."


def _followed(path: str, destinations: dict[str, str]) -> str:
    """Only names are compared, so a link can never lead to a file of the studio's own."""
    for _ in range(MAX_LINK_HOPS):
        link = next((it for it in (path, *folders_above(path)) if it in destinations), None)
        if link is None:
            break
        path = posixpath.normpath(destinations[link] + path.removeprefix(link))
    return path
