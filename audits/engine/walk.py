"""Lists a folder's files as git would, without dependencies and build output."""

import os
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

SKIPPED_FOLDERS = {
    "node_modules", "bower_components", "__pycache__", "__macosx", "venv", "site-packages",
    "dist", "build", "out", "bin", "obj", "coverage", "htmlcov", "storybook-static", "_site", "_build",
}  # fmt: skip

Ignores = list[tuple[Path, GitIgnoreSpec]]


def is_skipped_folder(name: str) -> bool:
    return name.startswith(".") or name.lower() in SKIPPED_FOLDERS


def walk(root: Path, folder: Path) -> Iterator[str]:
    """Root-relative paths under `folder`, which was asked for by name and so is never skipped itself."""
    inherited: Ignores = []
    for parent in reversed(folder.parents):
        if parent.is_relative_to(root):
            inherited += _ignores_in(parent)
    if _is_ignored(folder, inherited, is_folder=True):
        inherited = []

    pending = [(folder, inherited)]
    while pending:
        current, ignores = pending.pop()
        ignores = ignores + _ignores_in(current)
        try:
            entries = sorted(os.scandir(current), key=lambda entry: entry.name)
        except OSError:
            yield current.relative_to(root).as_posix() + "/"  # so that an unreadable folder fails by name
            continue
        for entry in entries:
            path, is_folder = Path(entry.path), entry.is_dir(follow_symlinks=False)
            if _is_ignored(path, ignores, is_folder):
                continue
            if not is_folder and not entry.name.startswith("._"):  # macOS keeps resource forks in ._ files
                yield path.relative_to(root).as_posix()
            elif is_folder and not is_skipped_folder(entry.name):
                pending.append((path, ignores))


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
