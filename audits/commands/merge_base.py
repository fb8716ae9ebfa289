"""Reads settings and baselines at the merge base, so that a change cannot weaken its own gate."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from audits.commands.git import content_at, git_answer, git_paths, git_words
from audits.engine.config import is_settings_file
from audits.engine.errors import AuditError
from audits.engine.workspace import Workspace


class MergeBase:
    def __init__(self, ref: str, root: Path, scratch: Path) -> None:
        commit = git_answer(root, "merge-base", "--end-of-options", ref, "HEAD")
        if commit is None:
            is_shallow = git_answer(root, "rev-parse", "--is-shallow-repository") == "true"
            advice = (
                "This clone is shallow: fetch the whole history." if is_shallow else "Is it a ref that was fetched?"
            )
            raise AuditError(f"git finds no commit that {ref!r} and HEAD share in {root}. {advice}")
        self.ref, self.commit = ref, commit
        self._root, self._scratch = root, scratch
        self._top = (root / (git_answer(root, "rev-parse", "--show-cdup") or ".")).resolve()
        self._edited = {self._top / it for it in git_paths(self._top, "diff", "--name-only", "--no-renames", commit)}
        self._copies: dict[Path, Path | None] = {}

    def changed_paths(self) -> set[str]:
        """The paths under the root that differ from the merge base, including uncommitted and untracked files."""
        edited = {it.relative_to(self._root).as_posix() for it in self._edited if it.is_relative_to(self._root)}
        return edited | git_paths(self._root, "ls-files", "--others", "--exclude-standard")

    @cached_property
    def renames(self) -> dict[str, str]:
        """Maps old path to new path for each file under the root that git detects as renamed."""
        words = git_words(self._root, "diff", "--name-status", "-M", "--diff-filter=R", "--relative", self.commit)
        return dict(zip(words[1::3], words[2::3], strict=True))

    def edits(self, file: Path) -> bool:
        """Whether the change adds, edits or deletes the file, or the target of its symbolic link."""
        return not self._edited.isdisjoint({_place(file), Path(os.path.realpath(file))})

    def copy_of(self, file: Path) -> Path | None:
        """A temporary copy of the file at the merge base, or None if it did not exist there."""
        place = _place(file) if _place(file).is_relative_to(self._top) else file.resolve()
        if place not in self._copies:
            copy = self._scratch / f"{len(self._copies)}{place.suffix}"
            if (content := content_at(self.commit, place, self._top)) is not None:
                copy.write_bytes(content)
            self._copies[place] = None if content is None else copy
        return self._copies[place]

    def copies_of(self, paths: Iterable[str]) -> dict[str, Path | None]:
        """For changed paths. One that git shows no edit of is untracked, and so was not there."""
        return {path: self.copy_of(file) if self.edits(file := self._root / path) else None for path in paths}

    def edited_settings(self, changed: set[str], workspace: Workspace) -> list[str]:
        at_root = (it for it in workspace.files_in("") if is_settings_file(it) and self.edits(self._root / it))
        return sorted({*filter(is_settings_file, changed), *at_root})


def _place(file: Path) -> Path:
    return file.absolute().parent.resolve() / file.name
