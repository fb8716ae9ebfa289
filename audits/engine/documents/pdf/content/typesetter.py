"""The text operators: what each string says, and where it lands."""

import re
from collections.abc import Callable
from math import hypot

from audits.engine.documents.pdf.content.lexer import STEPS, floats, shown
from audits.engine.documents.pdf.content.marks import Marks
from audits.engine.documents.pdf.content.state import State
from audits.engine.documents.pdf.content.survey import Drawing, Run, Survey
from audits.engine.documents.pdf.elements import WORD_GAP
from audits.engine.documents.pdf.fonts.font import Font
from audits.engine.documents.pdf.geometry import IDENTITY, Matrix, Spot, multiply, overlaps, transform

FILLED, INVISIBLE = 0, 3
DESCENT, ASCENT = -0.22, 0.8  # of the font's size: near enough for every font


class Typesetter:
    def __init__(self, page: int, marks: Marks, drawing: Drawing, survey: Survey) -> None:
        self._page = page
        self._marks = marks
        self._drawing = drawing
        self._sizes = survey.sizes
        self._line: Matrix = IDENTITY
        self._offset = 0.0  # along the line

    def begin(self, state: State, operands: bytes) -> None:
        self._line, self._offset = IDENTITY, 0

    def place(self, state: State, operands: bytes) -> None:
        a, b, c, d, e, f = floats(operands)
        self._line, self._offset = (a, b, c, d, e, f), 0

    def move(self, state: State, operands: bytes) -> None:
        x, y = floats(operands)
        self._move(x, y)

    def move_and_lead(self, state: State, operands: bytes) -> None:
        x, y = floats(operands)
        state.leading = -y
        self._move(x, y)

    def next_line(self, state: State, operands: bytes) -> None:
        self._move(0, -state.leading)

    def show_on_next_line(self, state: State, operands: bytes) -> None:
        self._move(0, -state.leading)
        self.show(state, operands)

    def show_spaced(self, state: State, operands: bytes) -> None:
        spacing = re.split(rb"[(<]", operands)[0]
        state.word_spacing, state.letter_spacing = floats(spacing)
        self.show_on_next_line(state, operands[len(spacing) :])

    def show(self, state: State, operands: bytes) -> None:
        font = state.font
        if not font:
            self._marks.note("broken")
            return
        text, advance, gaps = "", 0.0, 0.0
        used: list[int] = []
        for item in shown(operands):
            if isinstance(item, float):
                advance -= item
                if item < -1000 * WORD_GAP and text:
                    text += " "
                continue
            codes, letters, width = font.read(item)
            used += codes
            text += letters
            advance += width
            if state.word_spacing and not font.is_composite:
                gaps += state.word_spacing * item.count(b" ")
        self._set(state, font, used, text, advance, gaps + state.letter_spacing * len(used))

    def show_steps(self, state: State, operands: bytes) -> None:
        font, parts = state.font, operands.split()
        if not font or not state.size:
            return
        first, *steps = map(float, parts[::5])
        scale = 1000 / state.size
        text = ""
        used: list[int] = []
        for digits, step in zip(parts[3::5], [*steps, 0], strict=True):
            codes, letters, width = font.letters[digits[1:-1]]
            used += codes
            text += letters + " " if step * scale - width > 1000 * WORD_GAP else letters
        self._move(first, 0)
        self._set(state, font, used, text, sum(steps) * scale + width, 0)
        self._move(sum(steps), 0)
        self._offset = width / scale

    def _set(self, state: State, font: Font, used: list[int], text: str, advance: float, gaps: float) -> None:
        size, start = state.size, self._offset
        if font.is_vertical:
            advance = 1000 * len(used)
        self._offset = end = start + (advance * size / 1000 + gaps) * state.stretch
        if not used:
            return
        matrix = a, b, c, d, e, f = multiply(self._line, state.matrix)
        if font.is_vertical:
            box = transform((-size / 2, -end, size / 2, -start), matrix)
        else:
            box = transform((start, DESCENT * size, end, ASCENT * size), matrix)
        is_visible = state.mode != INVISIBLE
        if not (font.shown if is_visible else font.hidden).issuperset(used):
            font.use(used, is_visible, Spot(self._page, box))
        height = abs(size) * hypot(c, d)
        self._marks.text(text, box, (a * start + e, b * start + f), (a * end + e, b * end + f), height, font.is_bold)
        mark, drawing = self._marks.stack[-1], self._drawing
        if mark.is_artifact or text.isspace():
            return
        drawing.letters += len(used)
        self._sizes[round(min(height, 1000))] += len(used)
        if is_visible and not mark.is_figure and overlaps(box, state.clip):
            colour = state.colour if state.opaque and state.mode == FILLED else None
            drawing.runs.append(Run(box, colour, height, font.is_bold, text, len(drawing.backdrops)))

    def _move(self, x: float, y: float) -> None:
        a, b, c, d, e, f = self._line
        self._line, self._offset = (a, b, c, d, x * a + y * c + e, x * b + y * d + f), 0

    def operators(self) -> dict[bytes, Callable[[State, bytes], None]]:
        return {
            b"BT": self.begin,
            b"Tm": self.place,
            b"Td": self.move,
            b"TD": self.move_and_lead,
            b"T*": self.next_line,
            b"Tj": self.show,
            STEPS: self.show_steps,
            b"TJ": self.show,
            b"'": self.show_on_next_line,
            b'"': self.show_spaced,
            b"TL": lambda state, operands: setattr(state, "leading", floats(operands)[0]),
            b"Tc": lambda state, operands: setattr(state, "letter_spacing", floats(operands)[0]),
            b"Tw": lambda state, operands: setattr(state, "word_spacing", floats(operands)[0]),
            b"Tz": lambda state, operands: setattr(state, "stretch", floats(operands)[0] / 100),
            b"Tr": lambda state, operands: setattr(state, "mode", int(floats(operands)[0])),
        }
