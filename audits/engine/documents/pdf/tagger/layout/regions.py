"""A block while its role is being worked out."""

from dataclasses import dataclass, field
from functools import cached_property

from audits.engine.documents.pdf.geometry import Box
from audits.engine.documents.pdf.tagger.layout.lines import Line, usual_look
from audits.engine.documents.pdf.tagger.layout.wording import UNSPACED
from audits.engine.documents.pdf.tagger.model import Role, Scope
from audits.engine.documents.pdf.tagger.pieces import Look, Piece, bounds


@dataclass(eq=False)
class Slot:
    """A table's cell."""

    row: int
    column: int
    rows: int
    columns: int
    box: Box
    words: list[Piece] = field(default_factory=list)
    regions: list["Region"] = field(default_factory=list)
    scope: Scope = ""
    fill: str = ""


@dataclass(eq=False)
class Region:
    role: Role
    left: float
    top: float
    right: float
    bottom: float
    lines: list[Line] = field(default_factory=list)
    graphics: list[Piece] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    certainty: float = 0.9
    level: int = 0
    label: int = 0
    continues: bool = False

    @classmethod
    def of(cls, role: Role, lines: list[Line], graphics: list[Piece], certainty: float = 0.9) -> "Region":
        return cls(role, *bounds([*lines, *graphics]), lines, graphics, certainty=certainty)

    @property
    def box(self) -> Box:
        return self.left, self.top, self.right, self.bottom

    @cached_property
    def words(self) -> list[Piece]:
        return [word for line in self.lines for word in line.words]

    @cached_property
    def text(self) -> str:
        return " ".join(it.text for it in self.lines)

    @cached_property
    def length(self) -> int:
        """In words, also where the script does not mark them."""
        return len(self.words) + len(UNSPACED.findall(self.text)) // 2

    @cached_property
    def look(self) -> Look:
        return usual_look(self.words) if self.lines else Look()

    @cached_property
    def first(self) -> int:
        """Its place in the order of drawing."""
        pieces = self.words or self.graphics or [word for it in self.slots for word in it.words]
        return min((it.number for it in pieces), default=0)


def shared_width(one: Line | Region | Piece, other: Line | Region | Piece) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def shared_height(one: Line | Region | Piece, other: Line | Region | Piece) -> float:
    return min(one.bottom, other.bottom) - max(one.top, other.top)
