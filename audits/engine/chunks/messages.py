"""What passes between the steps."""

import zlib

import msgspec

from audits.engine.findings import Box, FileResult, PageView, Record
from audits.engine.sightings import Examination, Key


class Listing(Record, kw_only=True):
    """The names of a run's files, which an engine can ask about without having the files."""

    paths: set[str]
    walked: list[str] = []  # those that a search finds: without build output, and what .gitignore lists


class Outline(Record, kw_only=True):
    """What reading the markup tells, before any of it is shown in a browser."""

    included: set[str] = set()  # these are judged inside the pages that use them
    unreadable: set[str] = set()
    walked: list[str] = []


class Seen(Record, kw_only=True):
    examinations: list[Examination] = []
    documents: list[FileResult] = []
    views: dict[str, PageView] = {}
    boxes: dict[str, list[tuple[Key, Box]]] = {}

    def packed(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), level=1)


class Part(Record, kw_only=True):
    """A chunk's result. The join never looks into a picture, so any bytes may stand in for one."""

    packed: bytes
    markup_pictures: list[tuple[Key, bytes]] = []  # in the order in which they were taken
    document_pictures: dict[str, bytes] = {}  # by fingerprint

    def unpacked(self) -> Seen:
        return msgspec.msgpack.decode(zlib.decompress(self.packed), type=Seen)
