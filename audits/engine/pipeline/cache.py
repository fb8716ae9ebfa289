"""Keeps each file's examination for as long as everything that it read, and the engine itself, stay the same."""

import copy
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from audits.engine.browser.locate import find_browser
from audits.engine.config import Config
from audits.engine.options import AuditOptions
from audits.engine.sightings import Examination
from audits.engine.workspace import Workspace, digest

ENGINE = Path(__file__).parent.parent
CODE = (".py", ".js", ".toml")


class _Shelf(msgspec.Struct):
    conditions: str
    examinations: dict[str, Examination]


@cache
def engine_version() -> str:
    """Changes with any rule, script or dialect, and with axe-core."""
    files = sorted(f"{folder}/{name}" for folder, _, names in os.walk(ENGINE) for name in names if name.endswith(CODE))
    # A rule's id is its folder's name, so the names count too.
    return digest(b"".join(os.fsencode(it.removeprefix(str(ENGINE))) + Path(it).read_bytes() for it in files))


class Cache:
    """With no folder it lasts as long as this object. A cache that cannot be read or written only costs time."""

    def __init__(self, options: AuditOptions, workspace: Workspace) -> None:
        # Pictures are not kept, so an audit that wants them cannot use what is.
        folder = None if options.pictures or options.views or options.portraits else options.cache_folder
        self._file = Path(folder, f"{digest(os.fsencode(workspace.root))}.msgpack") if folder else None
        self._settings = [options.dialect, options.quick, options.standard, options.show_dropped]
        self._shelf = _Shelf("", {})

    def open(self, config: Config) -> None:
        if self._file:
            conditions = digest(msgspec.msgpack.encode([engine_version(), _browser_version(), config, self._settings]))
            self._shelf = _Shelf(conditions, {})
            with suppress(OSError, msgspec.MsgspecError):
                stored = msgspec.msgpack.decode(self._file.read_bytes(), type=_Shelf)
                self._shelf = stored if stored.conditions == conditions else self._shelf

    def for_drafts(self) -> "Cache":
        """A copy that writes nothing, for trying out edits."""
        draft = copy.copy(self)
        draft._file, draft._shelf = None, _Shelf("", dict(self._shelf.examinations))
        return draft

    def get(self, path: str, workspace: Workspace) -> Examination | None:
        found = self._shelf.examinations.get(path)
        is_current = found and all(workspace.answer(question) == was for question, was in found.answers.items())
        return found if is_current else None

    def save(self, examinations: list[Examination]) -> None:
        # A failure may be the machine's. A time-out is always a failure, so none is kept.
        self._shelf.examinations |= {it.path: it for it in examinations if not it.failure}
        if self._file is None:
            return
        with suppress(OSError, UnicodeEncodeError):
            self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with tempfile.NamedTemporaryFile(dir=self._file.parent, delete=False) as draft:
                draft.write(msgspec.msgpack.encode(self._shelf))
            Path(draft.name).replace(self._file)


def _browser_version() -> str:
    browser = find_browser()
    return f"{browser} {Path(browser).stat().st_mtime_ns}" if browser else ""
