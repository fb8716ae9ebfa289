"""Reads a page into pieces, each with the place in the page's instructions that draws it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import hypot
from typing import Any, Literal

from audits.engine.documents.pdf.content.lexer import shown
from audits.engine.documents.pdf.content.painter import FILLS, UNIT, Painter
from audits.engine.documents.pdf.content.resources import Colour, Resources
from audits.engine.documents.pdf.content.state import State
from audits.engine.documents.pdf.content.survey import Note, Survey
from audits.engine.documents.pdf.content.typesetter import ASCENT, DESCENT, INVISIBLE, Typesetter
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import WORD_GAP
from audits.engine.documents.pdf.fonts.font import Font
from audits.engine.documents.pdf.geometry import Box, Matrix, Page, around, intersection, multiply, transform, union
from audits.engine.documents.pdf.tagger.pieces import DOTS, RIGHT_TO_LEFT, SLANTED, Look, Piece, Route, Sheet
from audits.engine.errors import FileError

MAX_PIECES_PER_PAGE = 200_000
LEADER = "...."
FILL_AND_STROKE = 2  # how programs embolden a font that has no bold
ITALIC = re.compile(r"italic|oblique|-It$|Ital|^(CM|SF)TI", re.IGNORECASE)
# Where it starts among the operands, its text, and its start and end along the line.
Fragment = tuple[tuple[int, int], str, float, float]


def read_sheet(page: Page, document: Document) -> Sheet:
    survey = Survey()
    reader = _Reader(page, document.tags, document.fonts, survey)
    reader.paint_page()
    if survey.notes["broken"]:
        raise FileError(f"Page {page.number} is damaged, so the file was not tagged. Export it again from its source.")
    for piece in reader.sheet.pieces:
        if piece.kind == "word" and not piece.text.isascii() and RIGHT_TO_LEFT.search(piece.text):
            piece.text = piece.text[::-1]  # it is drawn from its last letter
    reader.sheet.set_upright()
    return reader.sheet


class _Reader(Painter):
    def _typesetter(self) -> Typesetter:
        self.sheet = Sheet(self._page)
        self.word: Piece | None = None  # the one that the next letters may go on
        self._route: Route = ()
        return _Words(self, self._page.number, self._marks, self.drawing, self._survey)

    def add(self, kind: Literal["word", "image", "shape"], box: Box, look: Look) -> Piece:
        pieces, mark = self.sheet.pieces, self._marks.stack[-1]
        if len(pieces) >= MAX_PIECES_PER_PAGE:
            raise FileError(
                f"Page {self._page.number} draws over {MAX_PIECES_PER_PAGE:,} things, so the file was not tagged."
            )
        pieces.append(Piece(len(pieces), kind, (*self._route, self._index), box, mark.content, mark.is_artifact, look))
        return pieces[-1]

    def _end_path(self, box: Box, operator: bytes, clips: bool, state: State) -> None:
        if operator != b"n":
            is_filled = operator in FILLS
            shape = self.add("shape", _clipped(box, state.clip), Look(colour=state.colour if is_filled else None))
            parts, shape.is_curved = _straight_parts(self._path, operator not in (b"f", b"F", b"f*"))
            shape.parts = [intersection(transform(it, state.matrix), state.clip) for it in parts]
        if clips:
            state.clip = intersection(state.clip, box)

    def _image(self, note: Note, image: Any, state: State) -> None:
        self.add("image", _clipped(transform(UNIT, state.matrix), state.clip), Look())

    def _draw_form(self, form: Any, resources: Resources, state: State) -> None:
        outer, self.word = self._route, None
        self._route = (*outer, self._index)
        self.sheet.forms[self._route] = form
        try:
            super()._draw_form(form, resources, state)
        finally:
            self._route, self.word = outer, None


def _clipped(box: Box, clip: Box) -> Box:
    left, bottom, right, top = intersection(box, clip)
    return left, bottom, max(left, right), max(bottom, top)


def _straight_parts(path: list[tuple[bytes, list[float]]], is_stroked: bool) -> tuple[list[Box], bool]:
    """Its rectangles if it is filled, and else its level and upright lines; and whether it has curves or slopes."""
    outlines: list[list[float]] = []
    parts: list[Box] = []
    is_curved = False
    for operator, values in path:
        if operator == b"re":
            left, bottom, right, top = values
            outlines.append([left, bottom, right, bottom, right, top, left, top, left, bottom])
        elif operator == b"l" and outlines:
            outlines[-1] += values[-2:]
        else:
            is_curved |= operator != b"m"
            outlines.append(values[-2:])
    for points in outlines:
        lines = [points[at : at + 4] for at in range(0, len(points) - 3, 2)]
        straight = [it for it in lines if min(abs(it[0] - it[2]), abs(it[1] - it[3])) < 0.2]
        if is_stroked:
            parts += map(around, straight)
            is_curved |= len(straight) < len(lines)
        elif lines and len(straight) >= 2 and len(lines) <= 5:  # a border with mitred ends is a rule too
            parts.append(around(points))
        else:
            is_curved |= bool(lines)
    return parts, is_curved


class _Words(Typesetter):
    def __init__(self, reader: _Reader, *others: Any) -> None:
        super().__init__(*others)
        self._reader = reader
        self._end = (0.0, 0.0)

    def show(self, state: State, operands: bytes) -> None:
        if state.font:
            self._place(state, state.font, list(self._fragments(state, state.font, shown(operands))))
        else:
            self._marks.note("broken")

    def show_steps(self, state: State, operands: bytes) -> None:
        if not (font := state.font):
            return
        parts, fragments, start, scale = operands.split(), [], 0.0, state.size * state.stretch / 1000
        for at, (step, digits) in enumerate(zip(parts[::5], parts[3::5], strict=True)):
            _, text, width = font.letters[digits[1:-1]]
            start += float(step)
            fragments.append(((at, 0), text, start, start + width * scale))
        self._place(state, font, fragments)
        self._move(start, 0)
        self._offset = width * scale

    def _fragments(self, state: State, font: Font, items: Sequence[bytes | float]) -> Iterator[Fragment]:
        scale, spacing = state.size * state.stretch / 1000, state.letter_spacing * state.stretch
        word_spacing = 0 if font.is_composite else state.word_spacing * state.stretch
        is_loose = abs(spacing) > 0.5 * abs(state.size)  # some programs reach the next column by letter spacing
        offset = self._offset
        for at, item in enumerate(items):
            if isinstance(item, float):
                offset -= item * scale
                continue
            codes, text, width = font.read(item)
            if not codes:
                continue
            advance = (1000 * len(codes) if font.is_vertical else width) * scale + spacing * len(codes)
            step = len(item) / len(codes)
            if font.is_vertical or step not in (1, 2) or not (is_loose or " " in text or "\xa0" in text):
                yield (at, 0), text, offset, offset + advance - spacing
                offset += advance + word_spacing * item.count(b" ")
                continue
            first, start, word = 0, offset, ""
            for place, code in enumerate(codes):
                letter = font.texts[code]
                end = offset + font.widths[code] * scale
                is_blank = letter.isspace()
                if is_blank and word:
                    yield (at, first * int(step)), word, start, offset - spacing
                if is_blank or is_loose:
                    yield (at, place * int(step)), letter, offset, end
                offset = end + spacing + (word_spacing if code == 32 else 0)
                if is_blank or is_loose:
                    first, start, word = place + 1, offset, ""
                else:
                    word += letter
            if word:
                yield (at, first * int(step)), word, start, offset - spacing
        self._offset = offset

    def _place(self, state: State, font: Font, fragments: list[Fragment]) -> None:
        """Gathers the fragments into words, which may go on from an earlier instruction."""
        matrix = multiply(self._line, state.matrix)
        if font.is_vertical:
            matrix = multiply((0, -1, 1, 0, -0.3 * state.size, 0), matrix)
        a, b, c, d, e, f = matrix
        size = abs(state.size) * hypot(c, d)
        look = _look(font, round(size, 1), state.mode == FILL_AND_STROKE, state.colour)
        reader, mark, direction = self._reader, self._marks.stack[-1], _direction(matrix, state.size * state.stretch)
        reach = WORD_GAP * size + min(abs(state.letter_spacing) * hypot(a, b), 0.5 * size)
        low, high = DESCENT * state.size, ASCENT * state.size
        runs: list[tuple[Piece, float, float]] = []
        word, (x, y) = reader.word, self._end
        if word and (word.look.size != look.size or word.content is not mark.content or word.look.font != look.font):
            x = y = float("inf")
        breaks = _leader_ends([it[1] for it in fragments], word.text if word else "")
        for at, (cut, text, start, end) in enumerate(fragments):
            if mark.replacement is not None:
                text = (mark.replacement.pop()[:: -1 if RIGHT_TO_LEFT.search(text) else 1]) if mark.replacement else ""
            if not text or text.isspace():
                if word and text:
                    word.is_spaced = True
                if text or not word:
                    continue
            if word and (
                not text
                or (not (word.is_spaced or at in breaks) and hypot(a * start + e - x, b * start + f - y) < reach)
            ):
                word.text += text
                first = runs.pop()[1] if runs else start
            else:
                word, first = reader.add("word", transform((start, low, end, high), matrix), look), start
                word.text, word.cut, word.direction, word.is_hidden = text, cut, direction, state.mode == INVISIBLE
                word.code_bytes = 2 * font.cmap.is_identity if font.cmap else 1
            runs.append((word, first, end))
            x, y = a * end + e, b * end + f
        for piece, start, end in runs:
            piece.box = union(piece.box, transform((start, low, end, high), matrix))
        reader.word, self._end = word, (x, y)


def _leader_ends(texts: list[str], before: str) -> set[int]:
    """The fragments at which a row of dots starts or stops, which is a word of its own."""
    if LEADER not in before + "".join(texts):
        return set()
    found, at = set(), -1
    for is_dots, group in groupby([before, *texts], lambda it: bool(DOTS.fullmatch(it))):
        run = list(group)
        if is_dots and LEADER in "".join(run):
            found |= {at, at + len(run)}
        at += len(run)
    return found


@lru_cache(maxsize=256)
def _named_look(name: str, size: float, bold: bool, colour: Colour | None) -> Look:
    return Look(name, size, bold, bool(ITALIC.search(name)), colour)


def _look(font: Font, size: float, is_stroked: bool, colour: Colour | None) -> Look:
    return _named_look(font.name, size, font.is_bold or is_stroked, colour)


def _direction(matrix: Matrix, sign: float) -> int:
    x, y = matrix[0] * sign, matrix[1] * sign
    if abs(y) <= 0.1 * abs(x):
        return 0 if x >= 0 else 2
    return (1 if y > 0 else 3) if abs(x) <= 0.1 * abs(y) else SLANTED
