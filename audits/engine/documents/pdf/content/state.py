"""The graphics state, as far as an audit needs it."""

from dataclasses import dataclass

from audits.engine.documents.pdf.content.resources import Colour
from audits.engine.documents.pdf.fonts.font import Font
from audits.engine.documents.pdf.geometry import EVERYWHERE, IDENTITY, Box, Matrix


@dataclass(slots=True)
class State:
    matrix: Matrix = IDENTITY
    clip: Box = EVERYWHERE
    colour: Colour | None = (0, 0, 0)
    plain_space: bool = True
    opaque: bool = True
    font: Font | None = None
    size: float = 0
    mode: int = 0
    leading: float = 0
    letter_spacing: float = 0
    word_spacing: float = 0
    stretch: float = 1

    def copy(self) -> "State":
        return State(
            self.matrix, self.clip, self.colour, self.plain_space, self.opaque, self.font, self.size, self.mode,
            self.leading, self.letter_spacing, self.word_spacing, self.stretch,
        )  # fmt: skip
