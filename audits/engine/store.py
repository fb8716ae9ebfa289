"""Keeps results on disk between runs. One that cannot be read or written only costs time."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

Kept = TypeVar("Kept")


def kept(folder: str | None, key: str, kind: type[Kept]) -> Kept | None:
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.msgpack.decode(Path(folder, key).read_bytes(), type=kind) if folder else None
    return None


def keep(folder: str | None, key: str, value: object) -> None:
    if folder is None:
        return
    file = Path(folder, key)
    with suppress(OSError, UnicodeEncodeError):
        for parent in (Path(folder).parent, Path(folder), file.parent):
            parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            draft.write(msgspec.msgpack.encode(value))
        Path(draft.name).replace(file)
