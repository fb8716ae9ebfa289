"""The archive: a gzipped tar, written and read in one pass with little memory. It needs no Django.

`backup.json` comes first, then `rows/…` and `files/…`, and last `checksum`: a SHA-256 over the names, sizes and bytes
of all before it. Every later release must read format 1.
"""

import gzip
import hashlib
import io
import tarfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO

import msgspec

FORMAT = 1
HEADER, ROWS, FILES, CHECKSUM = "backup.json", "rows/", "files/", "checksum"
MAX_HEADER_BYTES = 1024 * 1024


class BackupError(Exception):
    """The message is for the operator."""


class Header(msgspec.Struct, kw_only=True, rename="camel"):
    format: int = FORMAT
    release: str
    made_at: datetime
    migrations: list[tuple[str, str]]  # the schema that the rows have
    keys: dict[str, str]  # by their variables


class Writer:
    def __init__(self, tar: tarfile.TarFile) -> None:
        self._tar = tar
        self.checksum = hashlib.sha256()

    def add(self, name: str, data: bytes) -> None:
        member = tarfile.TarInfo(name)
        member.size, member.mode, member.mtime = len(data), 0o600, int(time.time())
        self._tar.addfile(member, io.BytesIO(data))
        self._tar.members.clear()  # type: ignore[attr-defined]  # it would remember millions
        self.checksum.update(_label(member))
        self.checksum.update(data)


@contextmanager
def writing(stream: IO[bytes], header: Header) -> Iterator[Writer]:
    """An archive whose writing failed has no checksum, so it is never taken for a whole one."""
    with (
        gzip.GzipFile("", "wb", compresslevel=1, fileobj=stream) as packed,
        tarfile.open(fileobj=packed, mode="w|") as tar,
    ):
        writer = Writer(tar)
        writer.add(HEADER, msgspec.json.encode(header))
        yield writer
        writer.add(CHECKSUM, writer.checksum.hexdigest().encode())


def check(stream: IO[bytes]) -> Header:
    """Reads all of it."""
    parts = members(stream)
    _, first = next(parts)
    try:
        if msgspec.json.decode(first, type=dict).get("format") != FORMAT:
            raise BackupError("A later release made this backup. Upgrade, then restore it.")
        header = msgspec.json.decode(first, type=Header)
    except msgspec.DecodeError as error:
        raise BackupError("The backup is damaged: its description cannot be read.") from error
    for _ in parts:
        pass
    return header


def members(stream: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    """Raises at the end unless all that it gave matches the checksum."""
    stream.seek(0)
    checksum, is_whole = hashlib.sha256(), False
    try:
        with gzip.GzipFile(fileobj=stream, mode="rb") as packed, tarfile.open(fileobj=packed, mode="r|") as tar:
            while member := tar.next():
                tar.members.clear()  # type: ignore[attr-defined]
                content = tar.extractfile(member) if member.isfile() else None
                if not content or (member.offset == 0 and (member.name != HEADER or member.size > MAX_HEADER_BYTES)):
                    raise BackupError("This is not a backup that `a11y-studio backup` made.")
                data = content.read()
                is_whole = member.name == CHECKSUM and data == checksum.hexdigest().encode()
                if member.name != CHECKSUM:
                    checksum.update(_label(member))
                    checksum.update(data)
                    yield member.name, data
    except (tarfile.TarError, zlib.error, EOFError, gzip.BadGzipFile) as error:
        raise BackupError(f"This is not a backup, or it is damaged or cut short ({error}).") from error
    if not is_whole:
        raise BackupError("The backup is damaged or cut short: it does not match its checksum.")


def _label(member: tarfile.TarInfo) -> bytes:
    return f"{member.name}\0{member.size}\0".encode(errors="surrogateescape")
