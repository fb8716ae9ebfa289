"""What a format's reader gives: paragraphs and tables, before they are cut into passages."""

from dataclasses import dataclass, field

from compare.engine.errors import CompareError
from compare.engine.evidence import Coverage
from compare.engine.narrative.records import PassageKind

MAX_PASSAGES = 300_000


def check_passage_count(count: int) -> None:
    if count > MAX_PASSAGES:
        raise CompareError(f"The document has more than {MAX_PASSAGES:,} sentences, which is the limit. Split it.")


@dataclass
class Paragraph:
    text: str  # a line feed marks a line's end, where the format shows one
    kind: PassageKind = "text"
    page: int | None = None  # or the slide
    line: int | None = None
    place: str | None = None  # where a heading and a count would not say it: "footnote 2"
    numbered: bool = False
    label: str = ""  # the number or bullet that the program puts in front
    page_starts: list[int] = field(default_factory=list)  # offsets in `text` at which a further page begins


@dataclass
class Table:
    rows: list[list[str]]
    caption: str = ""
    page: int | None = None
    line: int | None = None
    row_pages: list[int] = field(default_factory=list)  # for a table that runs over several


Block = Paragraph | Table


@dataclass
class Document:
    blocks: list[Block]
    coverage: Coverage = field(default_factory=Coverage)  # without a unit, passages are counted
    warnings: list[str] = field(default_factory=list)
    page_word: str = "page"
    pictures: list[str] = field(default_factory=list)  # their digests


def table_or_paragraphs(rows: list[list[str]], caption: str = "", page: int | None = None) -> list[Block]:
    """A table of one row or one column only lays out text."""
    rows = [row for row in rows if any(cell.strip() for cell in row)]
    if len(rows) > 1 and any(sum(bool(cell.strip()) for cell in row) > 1 for row in rows):
        return [Table(rows, caption, page)]
    return [Paragraph(text, page=page) for text in (caption, *(cell for row in rows for cell in row))]
