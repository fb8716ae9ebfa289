"""Lists a folder's files: all that git tracks, and the others unless they are ignored, dependencies or build output."""

import os
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path

from pathspec import GitIgnoreSpec

SKIPPED_FOLDERS = {
    "node_modules", "bower_components", "venv", "site-packages",
    "dist", "build", "out", "bin", "obj", "coverage", "htmlcov", "storybook-static", "_site", "_build",
}  # fmt: skip
# These hold nothing that anyone wrote, so leaving them out needs no mention.
MACHINE_FOLDERS = {".git", "__pycache__", "__macosx"}
NAMED_LIKE_OUTPUT = "named like dependencies or build output"
EMPTY_SUBMODULE = "a submodule that is not checked out"
IGNORED = "listed in .gitignore"

Ignores = list[tuple[Path, GitIgnoreSpec]]


class FileTree:
    """All that `walk` finds under the root. It walks once, when it is first asked, for the whole of a command."""

    def __init__(self, root: Path, tracked: Collection[str] = frozenset()) -> None:
        self._root, self._tracked = root, tracked

    def __iter__(self) -> Iterator[str]:
        return iter(self._walked[0])

    @property
    def skipped(self) -> dict[str, str]:
        return self._walked[1]

    @property
    def links(self) -> list[str]:
        return self._walked[2]

    @cached_property
    def _walked(self) -> tuple[list[str], dict[str, str], list[str]]:
        skipped, links = dict[str, str](), list[str]()
        return list(walk(self._root, self._root, self._tracked, skipped, links)), skipped, links


def walk(
    root: Path,
    folder: Path,
    tracked: Collection[str] = frozenset(),
    skipped: dict[str, str] | None = None,
    links: list[str] | None = None,
) -> Iterator[str]:
    """Root-relative paths under `folder`, which was asked for by name and so is never skipped itself.

    `skipped` is filled with the reason for each file that is left out, and for each folder, ending in "/".
    `links` is filled with those of the paths that are symbolic links.
    """
    skipped = {} if skipped is None else skipped
    links = [] if links is None else links
    kept = _with_their_folders(tracked)
    inherited: Ignores = []
    for parent in reversed(folder.parents):
        if parent.is_relative_to(root):
            inherited += _ignores_in(parent)
    if _is_ignored(folder, inherited, is_folder=True):
        inherited = []

    pending = [(folder, inherited, False)]
    while pending:
        current, ignores, is_in_ignored = pending.pop()
        ignores = ignores + _ignores_in(current)
        prefix = "" if current == root else f"{current.relative_to(root).as_posix()}/"
        try:
            entries = sorted(os.scandir(current), key=lambda entry: entry.name)
        except OSError:
            yield prefix or "./"  # so that an unreadable folder fails by name
            continue
        if not entries and prefix[:-1] in tracked:
            skipped[prefix] = EMPTY_SUBMODULE
        for entry in entries:
            path, is_folder = prefix + entry.name, entry.is_dir(follow_symlinks=False)
            is_kept = path in kept
            # macOS keeps resource forks in ._ files.
            if entry.name.startswith("._") or (entry.name.lower() in MACHINE_FOLDERS and not is_kept):
                continue
            is_ignored = (is_folder or not is_kept) and (
                is_in_ignored or _is_ignored(Path(entry.path), ignores, is_folder)
            )
            if not is_kept and (reason := IGNORED if is_ignored else is_folder and _why_skipped(entry.name)):
                skipped[path + "/" * is_folder] = reason
            elif is_folder:
                pending.append((Path(entry.path), ignores, is_ignored))
            else:
                if entry.is_symlink():
                    links.append(path)
                    if _leads_to_folder_outside(Path(entry.path), root):
                        skipped[f"{path}/"] = "a link to a folder outside the root"
                yield path


def _with_their_folders(paths: Collection[str]) -> set[str]:
    found: set[str] = set()
    for path in paths:
        while path and path not in found:
            found.add(path)
            path = path.rpartition("/")[0]
    return found


def _why_skipped(name: str) -> str | None:
    if name.startswith("."):
        return "a hidden folder"
    return NAMED_LIKE_OUTPUT if name.lower() in SKIPPED_FOLDERS else None


def _leads_to_folder_outside(link: Path, root: Path) -> bool:
    end = Path(os.path.realpath(link))
    return not end.is_relative_to(root) and os.path.isdir(end)  # noqa: PTH112 (Path.is_dir raises where access is denied)


def _ignores_in(folder: Path) -> Ignores:
    file = folder / ".gitignore"
    try:
        lines = file.read_text("utf-8-sig", errors="replace").splitlines() if file.is_file() else []
    except OSError:
        return []
    return [(folder, GitIgnoreSpec.from_lines(filter(_is_pattern, lines)))] if lines else []


def _is_pattern(line: str) -> bool:
    """git passes over a malformed line; pathspec would refuse the whole file."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True


def _is_ignored(path: Path, ignores: Ignores, is_folder: bool) -> bool:
    for base, spec in reversed(ignores):
        decision = spec.check_file(path.relative_to(base).as_posix() + "/" * is_folder).include
        if decision is not None:
            return decision
    return False
