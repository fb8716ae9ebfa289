"""The lines of a page, in the order in which they were written."""

import ctypes
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from compare.engine.narrative.formatting import subscript, superscript

# PDFium joins a hyphenated word, and leaves U+FFFE for the hyphen.
FRAGMENT = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
POSSIBLE_MARK = re.compile(r"(?<=\S)\d(?!\d)|(?<=[^\sivx])[ivx]{1,4}(?!\w)")
# These are shares of the font's size.
WORD_GAP, CELL_GAP, SUPERSCRIPT, ASCENT = 0.15, 0.9, 0.85, 0.8


class Cell(NamedTuple):
    text: str
    left: float
    right: float


class Letter(NamedTuple):
    left: float
    right: float
    baseline: float  # from the page's upper edge
    size: float


@dataclass
class Line:
    text: str
    page: int
    left: float
    right: float
    top: float
    height: float  # the font's size
    cells: list[Cell] = field(default_factory=list)  # where wide gaps part it
    raised: list[str] = field(default_factory=list)  # the small figures in it, which may mark footnotes

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


class PageText:
    def __init__(self, page: pypdfium2.PdfPage, number: int) -> None:
        self.number = number
        self.text_page = page.get_textpage()
        self.upper_edge = page.get_mediabox()[3]
        self.rotation = page.get_rotation()
        self.text: str = self.text_page.get_text_range(errors="replace")
        self.aligned = len(self.text) == self.text_page.count_chars()
        self.units = [] if self.aligned else [0, *accumulate(1 + (it > "\uffff") for it in self.text)]
        self.letter = cache(self._letter)
        self.box = page.get_bbox()  # what the crop leaves of the page
        self.text = FRAGMENT.sub(self._on_page, self.text)

    def lines(self) -> list[Line]:
        """PDFium also breaks a line where it steps up to a superscript. Such fragments are joined again."""
        texts: list[str] = []
        offsets: list[list[int]] = []
        for found in FRAGMENT.finditer(self.text):
            gap = self._gap(offsets[-1][-1], found.start()) if texts else None
            if gap is None:
                texts.append("")
                offsets.append([])
            elif gap > WORD_GAP:
                texts[-1] += " "
                offsets[-1].append(found.start())
            texts[-1] += found[0]
            offsets[-1] += range(*found.span())
        return [self._line(text, places) for text, places in zip(texts, offsets, strict=True)]

    def within(self, left: float, top: float, right: float, bottom: float) -> str:
        """PDFium gives every letter that touches the box, so the box is made a little smaller."""
        box = (
            max(left + 1, self.box[0]),
            max(self.upper_edge - bottom + 1, self.box[1]),
            min(right - 1, self.box[2]),
            min(self.upper_edge - top - 1, self.box[3]),
        )
        if box[0] >= box[2] or box[1] >= box[3]:
            return ""
        return self.text_page.get_text_bounded(*box).replace("\x02", "-\n").replace("\r\n", "\n").strip()

    def _on_page(self, fragment: re.Match[str]) -> str:
        """With a space for each letter that lies wholly outside the page."""

        def is_shown(offset: int) -> bool:
            box, (left, bottom, right, top) = pdfium.FS_RECTF(), self.box
            pdfium.FPDFText_GetLooseCharBox(self.text_page, self._index(offset), box)
            return bool(box.right >= left and box.left <= right and box.top >= bottom and box.bottom <= top)

        if is_shown(fragment.start()) and is_shown(fragment.end() - 1):
            return fragment[0]
        return "".join(it if is_shown(at) else " " for at, it in enumerate(fragment[0], fragment.start()))

    def _gap(self, before: int, after: int) -> float | None:
        last, first = self.letter(before), self.letter(after)
        size = max(last.size, first.size)
        gap = (first.left - last.right) / size
        return gap if abs(first.baseline - last.baseline) < 0.6 * size and -0.3 < gap < CELL_GAP else None

    def _line(self, text: str, offsets: Sequence[int]) -> Line:
        middle = len(text) - len(text[len(text) // 2 :].lstrip())
        first, centre, last = (self.letter(offsets[at]) for at in (0, middle, -1))
        usual = sorted((first, centre, last), key=lambda letter: letter.size)[1 if len(text) > 12 else 2]
        line = Line(text, self.number, first.left, last.right, usual.baseline - ASCENT * usual.size, usual.size)
        # Running prose averages under half its size for each character, so only airy lines are searched.
        if line.right - line.left > 0.52 * line.height * len(text):
            line.cells = self._cells(line, offsets)
        line.text = self._with_raised_figures_set_apart(line, offsets)
        return line

    def _cells(self, line: Line, offsets: Sequence[int]) -> list[Cell]:
        cells: list[Cell] = []
        for word in re.finditer(r"\S+", line.text):
            left, right = self._extent(offsets[word.start()])[0], self._extent(offsets[word.end() - 1])[1]
            if cells and left - cells[-1].right < CELL_GAP * line.height:
                cells[-1] = Cell(f"{cells[-1].text} {word[0]}", cells[-1].left, right)
            else:
                cells.append(Cell(word[0], left, right))
        return cells

    def _with_raised_figures_set_apart(self, line: Line, offsets: Sequence[int]) -> str:
        def is_small(at: int) -> bool:
            return self.letter(offsets[at]).size < SUPERSCRIPT * line.height

        text = line.text
        for found in reversed(list(POSSIBLE_MARK.finditer(line.text))):
            begin, end = found.span()
            if is_small(begin):
                while begin > 1 and text[begin - 1].isdigit() and is_small(begin - 1):
                    begin -= 1
                mark = text[begin:end]
                drop = (self.letter(offsets[begin]).baseline - line.top) / line.height - ASCENT
                if drop > 0.05 and mark.isdigit():
                    text = text[:begin] + subscript(mark) + text[end:]
                elif drop < -0.05:
                    line.raised.append(mark)
                    text = text[:begin] + raised(mark) + text[end:]
        return text

    def _letter(self, offset: int) -> Letter:
        index, x, y, matrix = self._index(offset), ctypes.c_double(), ctypes.c_double(), pdfium.FS_MATRIX()
        pdfium.FPDFText_GetCharOrigin(self.text_page, index, x, y)
        pdfium.FPDFText_GetMatrix(self.text_page, index, matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self.text_page, index)) * math.hypot(matrix.c, matrix.d)
        baseline = x.value if self.rotation == 90 else self.upper_edge - y.value
        return Letter(*self._extent(offset), baseline, max(size, 1))

    def _extent(self, offset: int) -> tuple[float, float]:
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self.text_page, self._index(offset), box)
        return (box.bottom, box.top) if self.rotation == 90 else (box.left, box.right)

    def _index(self, offset: int) -> int:
        return offset if self.aligned else pdfium.FPDFText_GetCharIndexFromTextIndex(self.text_page, self.units[offset])


def raised(mark: str) -> str:
    """The word joiners are dropped later, so a figure that marks no footnote stays in the text, as in 10³."""
    return f"\u2060{mark}\u2060"


def with_superscripts(text: str) -> str:
    return re.sub("\u2060([0-9]+)\u2060", lambda found: superscript(found[1]), text)
