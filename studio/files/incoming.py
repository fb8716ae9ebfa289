"""Files as they arrive, loose or in a ZIP: named and sized, but not yet read."""

import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, NamedTuple

from studio.files.errors import UploadRefused
from studio.files.limits import PIECE_BYTES, TOOL_FOLDERS
from studio.files.paths import safe_path

# What zipfile raises, at one depth or another, for a damaged archive.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
ENCRYPTED_FLAG = 0x1


class Incoming(NamedTuple):
    path: str
    size: int
    pieces: Callable[[], Iterable[bytes]]  # from the start, however often it is called

    def read(self) -> bytes:
        return b"".join(self.pieces())


def from_bytes(path: str, data: bytes) -> Incoming:
    return Incoming(safe_path(path), len(data), lambda: [data])


def from_zip(name: str, stream: IO[bytes]) -> list[Incoming]:
    try:
        archive = zipfile.ZipFile(stream)
    except DAMAGE as error:
        raise UploadRefused(f"“{name}” is not a ZIP file, or it is damaged.") from error
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    return [Incoming(safe_path(it.filename), it.file_size, partial(_unpack, name, archive, it)) for it in entries]


def tool_folders(files: list[Incoming]) -> list[str]:
    """The names of those among the files' folders."""
    return sorted(TOOL_FOLDERS & {folder for file in files for folder in file.path.split("/")[:-1]})


def without_tool_folders(files: list[Incoming]) -> list[Incoming]:
    return [file for file in files if TOOL_FOLDERS.isdisjoint(file.path.split("/")[:-1])]


def _unpack(name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    where = f"“{entry.filename}” in “{name}”"
    if entry.flag_bits & ENCRYPTED_FLAG:
        raise UploadRefused(f"{where} needs a password. Send a ZIP without one.")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise UploadRefused(f"{where} is a symbolic link. Put the file itself in the ZIP.")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile can bound how much it inflates only for these two.
        raise UploadRefused(f"{where} uses a compression method other than Deflate.")
    try:
        with archive.open(entry) as member:
            # zipfile stops at the stated size, which is what the limits were checked against.
            yield from iter(partial(member.read, PIECE_BYTES), b"")
    except DAMAGE as error:
        raise UploadRefused(f"{where} is damaged.") from error
