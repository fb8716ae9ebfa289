"""Keeps each file's examination for as long as everything that it read, and the engine itself, stay the same."""

import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from audits.engine.browser.locate import find_browser
from audits.engine.sightings import Examination
from audits.engine.workspace import Workspace, digest

ENGINE = Path(__file__).parent


class _Shelf(msgspec.Struct):
    conditions: str
    examinations: dict[str, Examination]


@cache
def engine_version() -> str:
    """Changes with any rule, script or dialect, and with axe-core."""
    files = sorted(path for path in ENGINE.rglob("*") if path.suffix in (".py", ".js", ".toml"))
    return digest(b"".join(path.read_bytes() for path in files))


class Cache:
    """With no folder it holds nothing. A cache that cannot be read or written only costs time."""

    def __init__(self, folder: str | None, workspace: Workspace, settings: object) -> None:
        self._workspace = workspace
        self._file = Path(folder, f"{digest(os.fsencode(workspace.root))}.msgpack") if folder else None
        self._shelf = _Shelf("", {})
        if self._file:
            self._shelf.conditions = digest(msgspec.msgpack.encode([engine_version(), _browser_version(), settings]))
            with suppress(OSError, msgspec.MsgspecError):
                stored = msgspec.msgpack.decode(self._file.read_bytes(), type=_Shelf)
                self._shelf = stored if stored.conditions == self._shelf.conditions else self._shelf

    def get(self, path: str) -> Examination | None:
        found = self._shelf.examinations.get(path)
        is_current = found and all(self._workspace.answer(question) == was for question, was in found.answers.items())
        return found if is_current else None

    def save(self, examinations: list[Examination]) -> None:
        if self._file is None:
            return
        # A failure may be the machine's, such as a deadline missed under load.
        self._shelf.examinations |= {it.path: it for it in examinations if not it.failure}
        with suppress(OSError, UnicodeEncodeError):
            self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with tempfile.NamedTemporaryFile(dir=self._file.parent, delete=False) as draft:
                draft.write(msgspec.msgpack.encode(self._shelf))
            Path(draft.name).replace(self._file)


def _browser_version() -> str:
    browser = find_browser()
    return f"{browser} {Path(browser).stat().st_mtime_ns}" if browser else ""
