"""Keeps each file's examination for as long as everything that it read, and the engine itself, stay the same."""

import copy
import os
from functools import cache
from pathlib import Path

import msgspec

from audits.engine.browser.locate import find_browser
from audits.engine.config import Config
from audits.engine.options import AuditOptions
from audits.engine.sightings import Examination
from audits.engine.store import keep, kept
from audits.engine.workspace import Workspace, digest

ENGINE = Path(__file__).parent.parent
CODE = (".py", ".js", ".toml")


class _Shelf(msgspec.Struct):
    conditions: str
    examinations: dict[str, Examination]


@cache
def engine_version() -> str:
    """Changes with any rule, script or dialect, and with axe-core."""
    parts = []
    for folder, subfolders, names in os.walk(ENGINE):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for file in (f"{folder}/{name}" for name in sorted(names) if name.endswith(CODE)):
            parts.append(os.fsencode(file.removeprefix(str(ENGINE))))  # a rule's id is its folder's name
            with open(file, "rb", buffering=0) as stream:  # noqa: PTH123 (pathlib would double the time)
                # The vendored libraries are megabytes, and are only ever replaced by another release.
                parts.append(b"%d" % stream.seek(0, os.SEEK_END) if folder.endswith("vendor") else stream.read())
    return digest(b"".join(parts))


class Cache:
    """With no folder it lasts as long as this object. A cache that cannot be read or written only costs time."""

    def __init__(self, options: AuditOptions, workspace: Workspace) -> None:
        # Pictures are not kept, so an audit that wants them cannot use what is.
        folder = None if options.pictures or options.views or options.portraits else options.cache_folder
        # A shelf for each way to audit, so that a quick hook does not throw out what a full audit found.
        way = [workspace.root, options.dialect, options.quick, options.standard, options.show_dropped]
        self._folder, self._key = folder, f"{digest(ascii(way).encode())}.msgpack"
        self._shelf = _Shelf("", {})

    def open(self, config: Config) -> None:
        if self._folder:
            conditions = digest(msgspec.msgpack.encode([engine_version(), _browser_version(), config]))
            stored = kept(self._folder, self._key, _Shelf)
            self._shelf = stored if stored and stored.conditions == conditions else _Shelf(conditions, {})

    def for_drafts(self) -> "Cache":
        """A copy that writes nothing, for trying out edits."""
        draft = copy.copy(self)
        draft._folder, draft._shelf = None, _Shelf("", dict(self._shelf.examinations))
        return draft

    def get(self, path: str, workspace: Workspace) -> Examination | None:
        found = self._shelf.examinations.get(path)
        is_current = found and all(workspace.answer(question) == was for question, was in found.answers.items())
        return found if is_current else None

    def save(self, examinations: list[Examination]) -> None:
        # A failure may be the machine's. A time-out is always a failure, so none is kept.
        known = self._shelf.examinations
        if new := {it.path: it for it in examinations if not it.failure and known.get(it.path) is not it}:
            known.update(new)
            keep(self._folder, self._key, self._shelf)


def _browser_version() -> str:
    browser = find_browser()
    return f"{browser} {Path(browser).stat().st_mtime_ns}" if browser else ""
