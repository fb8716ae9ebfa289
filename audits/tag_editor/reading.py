"""What the engine read from a PDF. It is stored once, and corrections are laid over it."""

import msgspec

from audits.engine.documents.pdf.tagger.model import Block
from audits.engine.findings import Record


class ReadPage(Record, kw_only=True):
    width: float
    height: float
    pieces: bytes  # packed, since a request needs only one page's


class Reading(Record, kw_only=True):
    digest: str
    blocks: list[Block]
    afresh: list[Block] | None  # from the layout alone. None if `blocks` are, because the file has no tags
    pages: list[ReadPage]
    inferred: bool
    title: str
    language: str


def unpacked(data: bytes) -> Reading:
    return msgspec.msgpack.decode(data, type=Reading)
