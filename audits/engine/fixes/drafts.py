"""The temporary files that a repair writes beside their originals, and clearing those that a killed run left."""

import os
import re
import secrets
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PREFIX = ".a11y-studio-"
DRAFT = re.compile(rf"{re.escape(PREFIX)}[0-9a-f]{{32}}\.draft")
# Version 0.1.0 took eight random characters. A word, with or without a number after it, may be a person's.
EARLIER_DRAFT = re.compile(rf"{re.escape(PREFIX)}(?![a-z_]*\d*$)[a-z0-9_]{{8}}")
HEAD_BYTES = 4
ABANDONED_AFTER_SECONDS = 3600  # where folders cannot be locked
LOCK_TRIES = 20


def new_draft(file: Path) -> Path:
    draft = file.with_name(f"{PREFIX}{secrets.token_hex(16)}.draft")
    draft.touch(0o600, exist_ok=False)
    return draft


@contextmanager
def drafting_under(root: Path) -> Iterator[None]:
    """Tells other runs that the drafts below `root` are in use. The lock ends with the process, however that ends."""
    with ExitStack() as held:
        for _ in range(LOCK_TRIES):
            if held.enter_context(_locked(root, is_shared=True)) is not False:
                break
            time.sleep(0.01)  # another run is testing the lock
        yield


def clear_abandoned(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            for draft in filter(_is_draft, list(folder.glob(f"{PREFIX}*"))):
                if _is_abandoned(draft):
                    draft.unlink(missing_ok=True)


def _is_draft(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    if not EARLIER_DRAFT.fullmatch(file.name):
        return bool(DRAFT.fullmatch(file.name))
    originals = (it for it in file.parent.iterdir() if it.is_file() and not it.name.startswith("."))
    head = _head(file)
    return any(_head(it).startswith(head) for it in originals)


def _head(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(HEAD_BYTES)


def _is_abandoned(draft: Path) -> bool:
    """A run that is still writing holds the lock on its root, which is one of the folders above."""
    are_free = []
    for folder in draft.parents:
        with _locked(folder, is_shared=False) as is_free:
            are_free.append(is_free)
    if False in are_free:
        return False
    return are_free[0] is True or time.time() - draft.stat().st_mtime > ABANDONED_AFTER_SECONDS


@contextmanager
def _locked(folder: Path, is_shared: bool) -> Iterator[bool | None]:
    """Whether the lock was had. None where there is none to be had, as on Windows."""
    with ExitStack() as opened:
        is_locked = None
        if sys.platform != "win32":
            import fcntl

            try:
                descriptor = os.open(folder, os.O_RDONLY)
                opened.callback(os.close, descriptor)
                fcntl.flock(descriptor, (fcntl.LOCK_SH if is_shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
                is_locked = True
            except OSError as error:
                is_locked = False if isinstance(error, BlockingIOError) else None
        yield is_locked
