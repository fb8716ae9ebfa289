"""Runs git for the command line only. The server must never run git in a folder of uploaded files."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from audits.engine.errors import AuditError


def git_answer(folder: Path, *words: str) -> str | None:
    try:
        return _run(folder, *words).decode(errors="replace").strip() or None
    except AuditError:
        return None


def git_words(folder: Path, command: str, *words: str) -> list[str]:
    """Returns git's NUL-separated output. A failure raises AuditError, since an empty result would pass the gate."""
    return [os.fsdecode(word) for word in _run(folder, command, "-z", *words).split(b"\0") if word]


def git_paths(folder: Path, command: str, *words: str) -> set[str]:
    return set(git_words(folder, command, *words))


def tracked_files(root: Path, folders: Iterable[Path] = ()) -> set[str]:
    """Relative to `root`, and empty outside git. Any of `folders` may be a repository of its own."""
    found = set()
    clones = (it for it in map(Path.resolve, folders) if it.is_relative_to(root) and (it / ".git").exists())
    for folder in {root, *clones}:
        prefix = "" if folder == root else f"{folder.relative_to(root).as_posix()}/"
        try:
            found |= {prefix + path for path in git_paths(folder, "ls-files", "--recurse-submodules")}
        except AuditError:
            continue
    return found


def content_at(commit: str, file: Path, top: Path) -> bytes | None:
    """None if the commit lacks the file. `top` is the repository's top folder."""
    name = os.fsencode(f"{commit}:{file.relative_to(top).as_posix()}")
    header, _, rest = _run(top, "cat-file", "--batch", "--follow-symlinks", given=name + b"\n").partition(b"\n")
    _, kind, size = (b"", b"", *header.split())[-3:]
    return rest[: int(size)] if kind == b"blob" and size.isdigit() else None


def _run(folder: Path, *words: str, given: bytes = b"") -> bytes:
    try:
        return subprocess.run(["git", *words], cwd=folder, input=given, capture_output=True, check=True).stdout
    except OSError as error:
        raise AuditError(f"git cannot be run: {error.strerror}.") from error
    except subprocess.CalledProcessError as error:
        raise AuditError(f"git {words[0]} failed: {os.fsdecode(error.stderr).strip()}") from error
