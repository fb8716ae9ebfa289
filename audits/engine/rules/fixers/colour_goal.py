"""The contrast that a colour must reach, and a value that reaches it."""

from typing import NamedTuple

from audits.engine.colours import css as colours

OPACITIES = (10, 20, 30, 40, 50, 60, 70, 80, 90, 100)  # in per cent. Every version of Tailwind has these
NEAREST = "the nearest colour of the same hue that passes"
LEAST_OPACITY = "the least opacity that passes"


class Choice(NamedTuple):
    written: str
    colour: str
    why: str


class Goal(NamedTuple):
    colour: str  # the one to change
    other: str
    required: float
    lighter: bool

    def is_met_by(self, colour: str) -> bool:
        return colours.parsed(colour) is not None and colours.ratio(colour, self.other) >= self.required


def opacity_needed(opacity: float, goal: Goal) -> tuple[int, str] | None:
    """The least that lets translucent text pass, and the colour that it then shows."""
    steps = ((it, colours.strengthened(goal.colour, goal.other, it / opacity)) for it in OPACITIES if it > opacity > 0)
    return next((it for it in steps if goal.is_met_by(it[1])), None)
