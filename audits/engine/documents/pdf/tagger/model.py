"""A document's tags as plain blocks, which a person can correct. All of it can be stored as JSON.

A box is left, top, right and bottom, as shares of the page as it is displayed.
"""

from collections.abc import Iterator
from typing import Literal

from audits.engine.findings import Record

Role = Literal[
    "paragraph",
    "heading",
    "item",  # of a list
    "table",
    "figure",
    "formula",
    "caption",  # of the figure or table next to it
    "note",
    "contents",  # one entry in a table of contents
    "quote",
    "code",
    "artifact",
]
Scope = Literal["", "Column", "Row", "Both"]


class Span(Record, kw_only=True):
    """Words that are spoken in another language, or as other text."""

    pieces: list[int]
    language: str = ""
    text: str = ""


class Doubt(Record, kw_only=True):
    """A word that text recognition was unsure of."""

    piece: int
    text: str
    box: list[float]
    correction: str = ""


class Cell(Record, kw_only=True):
    row: int  # from 0
    column: int
    rows: int = 1
    columns: int = 1
    scope: Scope = ""  # a header has one
    box: list[float] = []
    blocks: list["Block"] = []

    @property
    def text(self) -> str:
        return " ".join(it.text for it in self.blocks)


class Block(Record, kw_only=True):
    id: str = ""
    page: int  # from 1
    role: Role
    box: list[float] = []
    text: str = ""  # to show. What is tagged is `pieces`
    pieces: list[int] = []  # the page's words, images and shapes, in reading order. A table's are in its cells
    level: int = 0  # of a heading, item or contents entry, from 1. Any other block with one is part of a list item
    label: int = 0  # how many of the first pieces are an item's or note's bullet or number
    continues: bool = False  # it is the rest of the last block with its role, as on a new page
    style: str = ""  # the same for blocks that look alike
    certainty: float = 1
    alt: str = ""
    cells: list[Cell] = []
    spans: list[Span] = []
    doubts: list[Doubt] = []

    def walk(self) -> Iterator["Block"]:
        """Itself, and the blocks in its cells."""
        yield self
        for cell in self.cells:
            for block in cell.blocks:
                yield from block.walk()


class PagePiece(Record, array_like=True):
    text: str  # empty for an image or a shape
    box: list[float]


class Tagging(Record, kw_only=True):
    digest: str  # of the file whose pieces the blocks name
    blocks: list[Block]  # in reading order. A piece that is in none is an artifact
    pieces: list[list[PagePiece]] = []  # for each page, by their numbers
    inferred: bool = True  # a program made the tags, and not the document's author
    confirmed: bool = False  # a person has checked them
    claims_pdfua: bool = False  # a person who confirms also chooses to set the PDF/UA identifier
    language: str = ""  # written if given, as is the title
    title: str = ""
