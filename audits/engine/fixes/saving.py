"""Writes repaired files over their originals. Each is replaced whole, or left whole."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count, filterfalse
from pathlib import Path

from audits.engine.errors import AuditError, FileError
from audits.engine.fixes.drafts import clear_abandoned, drafting_under, new_draft
from audits.engine.fixes.outcome import Repair
from audits.engine.limits import MAX_DOCUMENT_BYTES
from audits.engine.workspace import Workspace, digest

KEPT_ENDING = ".bak"


def originals_of(repair: Repair, root: Path) -> dict[str, bytes]:
    """Raises AuditError if one is no longer what was audited."""
    workspace, originals = Workspace(root), {}
    for path in repair.files:
        with suppress(FileError):
            originals[path] = workspace.read(path, MAX_DOCUMENT_BYTES)
        if path not in originals or digest(originals[path]) != repair.digests[path]:
            raise AuditError(f"{path} has changed since it was audited. Nothing was written; run the command again.")
    return originals


def save(repair: Repair, root: Path) -> dict[str, bytes]:
    """Returns the originals. Call it on the main thread, which alone can put off a signal."""
    originals = originals_of(repair, root)
    paths = (*repair.files, *(file.path for file in repair.before.files))
    clear_abandoned({(root / path).resolve().parent for path in paths})
    with _signals_put_off(), drafting_under(root.resolve()):
        names = {(root / old).resolve(): root / new for old, new in repair.new_names.items()}
        _replace({(root / path).resolve(): data for path, data in repair.files.items()}, names)  # a link stays a link
        for path in repair.new_names:
            _set_aside(root / path)
    return originals


def _set_aside(original: Path) -> None:
    """Converting may lose something, so the original is kept, under a name that no audit takes up."""
    names = (original.with_name(f"{original.name}{f'.{it}' * (it > 1)}{KEPT_ENDING}") for it in count(1))
    try:
        original.rename(next(filterfalse(os.path.lexists, names)))
    except OSError as error:
        raise AuditError(f"{original} was converted, but cannot be renamed: {error.strerror}.") from error


def _replace(files: dict[Path, bytes], new_names: dict[Path, Path]) -> None:
    """The fixes were checked together, so every new file is on disk before one is replaced."""
    drafts: dict[Path, Path] = {}
    try:
        for file, data in files.items():
            drafts[file] = new_draft(file)
            with drafts[file].open("wb") as draft:
                draft.write(data)
                draft.flush()
                os.fsync(draft.fileno())
            shutil.copymode(file, drafts[file])
            with suppress(AttributeError, PermissionError):  # only root can, and Windows has no such thing
                os.chown(drafts[file], file.stat().st_uid, file.stat().st_gid)
        for file, written in drafts.items():
            written.replace(new_names.get(file, file))
    except OSError as error:
        raise AuditError(f"{file} cannot be written: {error.strerror}. It is as it was.") from error
    finally:
        for written in drafts.values():
            written.unlink(missing_ok=True)


@contextmanager
def _signals_put_off() -> Iterator[None]:
    """A request to stop takes effect afterwards, so that it leaves neither drafts nor half of the fixes."""
    received: list[int] = []
    stopping = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {it: signal.signal(it, lambda number, _frame: received.append(number)) for it in stopping}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)
