"""What reading the pages finds, apart from the content that tags own."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from audits.engine.documents.pdf.content.resources import Colour
from audits.engine.documents.pdf.elements import is_apart
from audits.engine.documents.pdf.geometry import Box
from audits.engine.documents.pdf.objects import ObjectId
from audits.engine.documents.pdf.tally import Tally

Note = Literal[
    "loose text",  # neither tagged nor an artifact
    "loose image",
    "loose inline image",
    "loose drawing",
    "artifact in tag",
    "tag in artifact",
    "not in parent tree",
    "no language",
    "private glyph",
    "reference form",
    "reused form",
    "broken",
]


class Run(NamedTuple):
    """Visible text, with what its contrast depends on."""

    box: Box
    colour: Colour | None
    size: float
    bold: bool
    text: str
    backdrops: int  # how many of the page's were drawn before it


class Backdrop(NamedTuple):
    box: Box
    colour: Colour | None  # unknown for a picture, a gradient, or anything translucent


@dataclass(slots=True)
class Drawing:
    """One page's paint. It is dropped once the page is judged."""

    runs: list[Run] = field(default_factory=list)
    backdrops: list[Backdrop] = field(default_factory=list)
    letters: int = 0
    image_area: float = 0


@dataclass(slots=True)
class Survey:
    notes: defaultdict[Note, Tally] = field(default_factory=lambda: defaultdict(Tally))
    languages: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    sizes: Counter[int] = field(default_factory=Counter)  # letters at each size
    tagged_forms: set[ObjectId] = field(default_factory=set)
    scanned_pages: list[int] = field(default_factory=list)
    pages_with_text: int = 0
    opening: str = ""  # the first of the text, by which to tell its language

    @property
    def has_loose_content(self) -> bool:
        return any(tally for note, tally in self.notes.items() if note.startswith("loose"))


def running_text(runs: list[Run]) -> str:
    parts, end = [], (0.0, 0.0)
    for run in runs:
        parts.append(" " + run.text if is_apart(end, run.box[:2], run.size) else run.text)
        end = (run.box[2], run.box[1])
    return "".join(parts)
