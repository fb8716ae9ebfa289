"""A draft's blocks as they stand: the stored reading, with the corrections laid over it.

Requests share the blocks of a reading, so a block is copied before it is changed.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import msgspec

from audits.engine.documents.pdf.tagger.model import Block, PagePiece
from audits.engine.findings import Record
from audits.repairs.errors import Refused
from audits.tag_editor.models import Draft
from audits.tag_editor.reading import Reading, unpacked
from studio.files.models import Blob

READINGS_KEPT = 4
CERTAIN = 0.7
NEEDS_ALT = ("figure", "formula")


class Splice(Record, array_like=True):
    """Replaces a stretch of the document's blocks."""

    start: int
    end: int
    blocks: list[Block]


class Change(Record, kw_only=True, omit_defaults=True):
    splices: list[Splice] = []  # applied in this order
    afresh: bool = False
    title: str | None = None
    language: str | None = None


class Concern(NamedTuple):
    """Why a person should look at a block."""

    certainty: float
    block: Block
    reason: str


class Entry(NamedTuple):
    """One of the document's blocks, with what is known of those in its cells, so that no request walks them all."""

    block: Block
    by_id: dict[str, Block]
    pages: set[int]
    concerns: list[Concern]


def entry_of(top: Block) -> Entry:
    blocks = [top] if top.role == "artifact" else list(top.walk())
    concerns = [Concern(it.certainty, it, why) for it in blocks if (why := _reason(it, it is top))]
    return Entry(top, {it.id: it for it in blocks}, {it.page for it in blocks}, concerns)


def _reason(block: Block, is_top: bool) -> str:
    if block.role in NEEDS_ALT and not block.alt:
        return "Needs alt text"
    if block.role not in ("artifact", *NEEDS_ALT) and any(not it.correction for it in block.doubts):
        return "Doubtful words"
    return "Uncertain" if is_top and block.certainty < CERTAIN else ""


@dataclass
class State:
    reading: Reading
    entries: list[Entry]
    title: str
    language: str
    inferred: bool

    @cached_property
    def concerns(self) -> list[Concern]:
        """The least certain first."""
        return sorted((it for entry in self.entries for it in entry.concerns), key=lambda it: it.certainty)

    @property
    def undescribed(self) -> list[Block]:
        return [it.block for it in self.concerns if it.block.role in NEEDS_ALT and not it.block.alt]

    @property
    def headings(self) -> list[Block]:
        return [it.block for it in self.entries if it.block.role == "heading"]

    def block(self, block_id: str) -> Block | None:
        return next((it.by_id[block_id] for it in self.entries if block_id in it.by_id), None)

    def place_of(self, block_id: str) -> int:
        """Of the block, or of the table that holds it."""
        for at, entry in enumerate(self.entries):
            if block_id in entry.by_id:
                return at
        raise Refused("That block is no longer there.")

    def places_on(self, page: int) -> list[int]:
        return [at for at, it in enumerate(self.entries) if page in it.pages]

    def places_alike(self, block: Block) -> list[int]:
        """Of the blocks with its style and role, itself among them. Empty for one in a table."""
        likeness = _likeness(block)
        places = [at for at, it in enumerate(self.entries) if it.block.role == block.role]
        places = [at for at in places if _likeness(self.entries[at].block) == likeness]
        return places if self.entries[self.place_of(block.id)].block is block else []

    def pieces(self, page: int) -> list[PagePiece]:
        return msgspec.msgpack.decode(self.reading.pages[page - 1].pieces, type=list[PagePiece])


def _likeness(block: Block) -> object:
    """A picture has no style, but a logo has the same place on each page."""
    return block.id if block.cells else block.style or [round(it, 2) for it in block.box]


def state_of(draft: Draft) -> State:
    assert draft.reading
    reading, first, afresh = _read(draft.reading, draft.reading.sha256)
    state = State(reading, list(first), reading.title, reading.language, reading.inferred)
    for stored in draft.corrections.filter(is_undone=False).values_list("change", flat=True):
        change = msgspec.json.decode(stored, type=Change)
        if change.afresh:
            state.entries, state.inferred = list(afresh), True
        for splice in change.splices:
            state.entries[splice.start : splice.end] = map(entry_of, splice.blocks)
        state.title = state.title if change.title is None else change.title
        state.language = state.language if change.language is None else change.language
    return state


@lru_cache(maxsize=READINGS_KEPT)
def _read(blob: Blob, _digest: str) -> tuple[Reading, list[Entry], list[Entry]]:
    """The key has the digest, because a row's id may be reused."""
    reading = unpacked(blob.read())
    first = list(map(entry_of, reading.blocks))
    return reading, first, first if reading.afresh is None else list(map(entry_of, reading.afresh))
