"""Knows, without a browser, which files each page or template uses. A file is read again only when that may differ."""

import os
import re
from array import array
from collections.abc import Collection, Iterable, Sequence
from typing import Literal

import msgspec

from audits.engine.config import load_config
from audits.engine.pipeline.cache import engine_version
from audits.engine.pipeline.references import note_references
from audits.engine.store import keep, kept
from audits.engine.workspace import CONTENT, EXISTENCE, ProjectFiles, Workspace, digest

STYLE_SOURCE = re.compile(
    r"\.(?:s[ac]ss|less|styl|p?css)$|(?:^|/)(?:tailwind|postcss|uno)\.config\.\w+$", re.IGNORECASE
)
NUMBER: Literal["I"] = "I"
SPARE_NAMES = 50_000  # that no file needs any more, before the index starts afresh


class _Entry(msgspec.Struct, array_like=True):
    """Arrays of numbers from `_Stored.numbers`. Thousands of files ask the same few hundred questions."""

    questions: bytes
    stylesheets: bytes


class _Stored(msgspec.Struct):
    conditions: str
    numbers: dict[str, int] = {}  # of each question and stylesheet
    answers: dict[str, str] = {}  # see ProjectFiles
    entries: dict[str, _Entry] = {}


class UsageIndex:
    """With no folder it lasts as long as this object. After files change, `refresh` it with a new workspace."""

    def __init__(self, workspace: Workspace, folder: str | None = None) -> None:
        self._folder, self._key = folder, f"usage/{digest(os.fsencode(workspace.root))}"
        self._stored = kept(folder, self._key, _Stored) or _Stored("")
        self.refresh(workspace)

    def refresh(self, workspace: Workspace) -> None:
        """Forgets each file whose reading would now get another answer to any of its questions."""
        self._workspace, self._config, stored = workspace, load_config(workspace), self._stored
        conditions = digest(ascii([self._folder and engine_version(), self._config]).encode())
        if stored.conditions != conditions or len(stored.numbers) > len(stored.answers) + SPARE_NAMES:
            stored = self._stored = _Stored(conditions)
        stale = [question for question, was in stored.answers.items() if workspace.answer(question) != was]
        for path in self._asking(stale, list(stored.entries)):
            del stored.entries[path]
        for question in stale:
            del stored.answers[question]

    def users_of(self, paths: Collection[str], candidates: Sequence[str]) -> list[str]:
        """The candidates that read one of the paths, or look for it, at any depth. Each also uses itself."""
        self._add(candidates if paths else ())
        return self._asking(_questions_about(paths), candidates)

    def reached_by(self, changed: set[str], candidates: Sequence[str]) -> list[str]:
        """The candidates that changed, or that use a file which changed or, with `listing_the_deleted`, is gone.

        A stylesheet that is built, and so is not tracked, may come from any source of styles.
        """
        reached = changed.union(self.users_of(changed, candidates))
        sources = filter(STYLE_SOURCE.search, changed)
        if not all(it.lower().endswith(".css") and self.users_of([it], candidates) for it in sources):
            reached.update(self._with_built_styles(candidates))
        return [path for path in candidates if path in reached]

    def _add(self, paths: Iterable[str]) -> None:
        stored = self._stored
        due = [path for path in paths if path not in stored.entries]
        for path in due:
            project = ProjectFiles(self._workspace)
            sheets = note_references([path], project, self._config, with_linked_pages=False).stylesheets
            stored.answers |= project.answers
            stored.entries[path] = _Entry(self._packed(project.answers), self._packed(sheets))
        if due:
            keep(self._folder, self._key, stored)

    def _packed(self, names: Iterable[str]) -> bytes:
        numbers = self._stored.numbers
        return array(NUMBER, [numbers.setdefault(name, len(numbers)) for name in names]).tobytes()

    def _asking(self, questions: Iterable[str], paths: Sequence[str]) -> list[str]:
        numbers, entries = self._stored.numbers, self._stored.entries
        wanted = {numbers[it] for it in questions if it in numbers}
        return [it for it in paths if wanted and not wanted.isdisjoint(array(NUMBER, entries[it].questions))]

    def _with_built_styles(self, paths: Sequence[str]) -> list[str]:
        workspace, names = self._workspace, list(self._stored.numbers)
        is_source = workspace.tracked.__contains__ if workspace.tracked else workspace.exists
        sheets = {path: array(NUMBER, self._stored.entries[path].stylesheets) for path in paths}
        return [path for path in paths if not all(is_source(names[it]) for it in sheets[path])]


def _questions_about(paths: Iterable[str]) -> list[str]:
    return [f"{kind}:{path}" for path in paths for kind in (CONTENT, EXISTENCE)]
