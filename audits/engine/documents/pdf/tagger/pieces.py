"""The smallest things that can be tagged: words, images and shapes."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from audits.engine.documents.pdf.content.resources import Colour
from audits.engine.documents.pdf.elements import Content
from audits.engine.documents.pdf.geometry import IDENTITY, Box, Matrix, Page, multiply, transform

Route = tuple[int, ...]  # an instruction's number, after those of the instructions that draw the forms around it
SLANTED = 4  # a direction that is no quarter turn
DOTS = re.compile("[.·…]+")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# For each direction of text: to a frame in which it runs to the right, and y grows downwards.
UPRIGHT: tuple[Matrix, ...] = ((1, 0, 0, -1, 0, 0), (0, 1, 1, 0, 0, 0), (-1, 0, 0, 1, 0, 0), (0, -1, -1, 0, 0, 0))


class Look(NamedTuple):
    font: str = ""
    size: float = 0
    bold: bool = False
    italic: bool = False
    colour: Colour | None = None


@dataclass(slots=True, eq=False)
class Piece:
    number: int  # on its page, in the order of drawing
    kind: Literal["word", "image", "shape"]
    route: Route
    box: Box  # in the page's own points
    content: Content | None  # where the file has tags already
    is_artifact: bool  # the file marks it so
    look: Look
    text: str = ""
    cut: tuple[int, int] = (0, 0)  # where a word starts: which of its instruction's operands, and which byte of it
    code_bytes: int = 0  # of each letter. It is 0 where they differ
    direction: int = 0
    is_spaced: bool = False  # a space follows
    is_hidden: bool = False  # invisible, as over a scan
    parts: list[Box] = field(default_factory=list)  # a shape's level and upright lines, and its filled rectangles
    is_curved: bool = False
    # In the sheet's frame.
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


@dataclass(slots=True, eq=False)
class Sheet:
    """A page's pieces, turned and mirrored so that most of its text reads from the top left."""

    page: Page
    pieces: list[Piece] = field(default_factory=list)
    forms: dict[Route, Any] = field(default_factory=dict)
    frame: Matrix = IDENTITY
    direction: int = 0
    is_mirrored: bool = False
    width: float = 0
    height: float = 0

    def set_upright(self) -> None:
        words = [it for it in self.pieces if it.kind == "word"]
        directions = Counter(it.direction for it in words if it.direction != SLANTED)
        self.direction = max(directions, key=directions.__getitem__, default=self.page.rotation)
        self.is_mirrored = 2 * sum(bool(RIGHT_TO_LEFT.search(it.text)) for it in words) > sum(
            it.text[0].isalpha() for it in words
        )
        turned = multiply(UPRIGHT[self.direction], (-1 if self.is_mirrored else 1, 0, 0, 1, 0, 0))
        left, top, right, bottom = transform(self.page.box, turned)
        self.frame, self.width, self.height = multiply(turned, (1, 0, 0, 1, -left, -top)), right - left, bottom - top
        for piece in self.pieces:
            piece.left, piece.top, piece.right, piece.bottom = transform(piece.box, self.frame)

    def shares(self, box: Box) -> list[float]:
        """Of a box in the sheet's frame."""
        a, b, c, d, e, f = self.frame  # it only turns and mirrors, so its transpose undoes it
        return self.page.shares(transform((box[0] - e, box[1] - f, box[2] - e, box[3] - f), (a, c, b, d, 0, 0))) or []


def bounds(things: Iterable[Any]) -> Box:
    """Around pieces, lines or anything else with four sides."""
    lefts, tops, rights, bottoms = zip(*[(it.left, it.top, it.right, it.bottom) for it in things], strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def holds(box: Box, thing: Any, margin: float = 0) -> bool:
    """Whether the thing's centre is in the box."""
    return bool(
        box[0] - margin <= (thing.left + thing.right) / 2 <= box[2] + margin
        and box[1] - margin <= (thing.top + thing.bottom) / 2 <= box[3] + margin
    )


def text_of(pieces: Iterable[Piece]) -> str:
    parts: list[str] = []
    last: Piece | None = None
    for piece in pieces:
        if piece.text:
            is_joined = last and not last.is_spaced and abs(piece.left - last.right) < 0.15 * piece.look.size
            parts.append(piece.text if is_joined or not last else " " + piece.text)
            last = piece
    return "".join(parts)


def style_of(look: Look) -> str:
    colour = "#{:02x}{:02x}{:02x}".format(*look.colour) if look.colour and any(look.colour) else ""
    return " ".join(filter(None, [look.font, f"{look.size:g} pt", "bold" * look.bold, "italic" * look.italic, colour]))
