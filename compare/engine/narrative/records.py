"""A document as a sequence of passages, and what differs between two of them."""

from typing import Literal

from compare.engine.evidence import Citation, Conclusion, Evidence, Record
from compare.engine.grid import Grid

# A note (footnote, text box, speaker's note) has no fixed place in the text. A running line is a header or a footer.
PassageKind = Literal["text", "heading", "row", "note", "chart", "running"]
Change = Literal["added", "removed", "changed", "moved"]
Signal = Literal["number", "date", "negation"]


class Passage(Record, omit_defaults=True):
    """A sentence, a heading or a table's row."""

    text: str
    citation: Citation
    kind: PassageKind = "text"
    opens_paragraph: bool = False
    numbered: bool = False  # the program that shows it puts a number in front, which is not part of `text`
    line_breaks: tuple[int, ...] = ()  # offsets in `text` where a paragraph may really have ended
    label: str = ""  # the number or bullet in front of it, typed or not
    shown: str = ""  # with its notes' marks and its empty cells, if it has any


class Narrative(Record):
    engine: str
    passages: list[Passage]
    tables: list[Grid]
    evidence: Evidence
    pictures: list[str] = []  # their digests


class Span(Record):
    """A stretch of a redline. All but the added spans give the source's text; all but the removed, the target's."""

    change: Literal["same", "added", "removed"]
    text: str


class PassageChange(Record):
    change: Change
    before: Citation | None
    after: Citation | None
    spans: list[Span]
    signals: list[Signal] = []
    moved: bool = False  # also true of a passage that was both moved and changed


class PassageCounts(Record):
    added: int = 0
    removed: int = 0
    changed: int = 0
    moved: int = 0


class NarrativeComparison(Record):
    counts: PassageCounts
    compared: int  # of the target's passages
    changes: list[PassageChange]  # changed numbers, dates and negations first, then in reading order
    conclusions: list[Conclusion]
    warnings: list[str]


class RedlineRow(Record):
    """One line of both documents side by side. A moved passage has two: where it was, and where it is."""

    change: Literal["same", "added", "removed", "changed", "moved-from", "moved-to"]
    before: Citation | None
    after: Citation | None
    spans: list[Span]
    signals: list[Signal] = []
    kind: PassageKind = "text"
    labels: tuple[str, str] = ("", "")  # the source's and the target's number or bullet, unless the spans have them
    opens_paragraph: bool = False
