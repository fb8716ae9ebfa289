"""The lines of a page, in the order in which they were written."""

import re
from dataclasses import dataclass, field

import pypdfium2
import pypdfium2.raw as pdfium

LINE = re.compile(r"[^\r\n\ufffe]+\ufffe?")  # PDFium joins a hyphenated word, and leaves U+FFFE for the hyphen
POSSIBLE_MARK = re.compile(r"(?<=\S)\d(?!\d)|(?<=[^\sivx])[ivx]{1,4}(?!\w)")
CELL_GAP = 0.9  # in heights of the line; a space is about a quarter of it
SUPERSCRIPT_HEIGHT = 0.8


@dataclass
class Line:
    text: str
    page: int
    left: float
    right: float
    top: float  # from the page's upper edge
    height: float
    cells: list[tuple[str, float, float]] = field(default_factory=list)  # where wide gaps part it: text, left, right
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

    def lines(self) -> list[Line]:
        lines = []
        for found in LINE.finditer(self.text):
            if text := found[0].strip():
                start = found.start() + found[0].index(text[0])
                lines.append(self._line(text, start))
        return lines

    def _line(self, text: str, start: int) -> Line:
        first, middle, last = (self._box(start + offset) for offset in _probes(text))
        _, _, top, height = sorted((first, middle, last), key=lambda box: box[3])[1]
        line = Line(text, self.number, first[0], last[1], top, max(height, 1))
        # Running prose averages well under half its height for each character, so only airy lines are searched.
        if line.right - line.left > 0.47 * line.height * len(text):
            line.cells = self._cells(line, start)
        line.text = self._with_raised_figures_set_apart(line, start)
        return line

    def _cells(self, line: Line, start: int) -> list[tuple[str, float, float]]:
        cells: list[tuple[str, float, float]] = []
        for word in re.finditer(r"\S+", line.text):
            left, right = self._box(start + word.start())[0], self._box(start + word.end() - 1)[1]
            if cells and left - cells[-1][2] < CELL_GAP * line.height:
                cells[-1] = (f"{cells[-1][0]} {word[0]}", cells[-1][1], right)
            else:
                cells.append((word[0], left, right))
        return cells

    def _with_raised_figures_set_apart(self, line: Line, start: int) -> str:
        def is_small(offset: int) -> bool:
            return 0 < self._box(start + offset)[3] < SUPERSCRIPT_HEIGHT * line.height

        text = line.text
        for found in reversed(list(POSSIBLE_MARK.finditer(line.text))):
            begin, end = found.span()
            if is_small(begin):
                while begin > 1 and text[begin - 1].isdigit() and is_small(begin - 1):
                    begin -= 1
                line.raised.append(text[begin:end])
                text = text[:begin] + raised(text[begin:end]) + text[end:]
        return text

    def _box(self, offset: int) -> tuple[float, float, float, float]:
        """Left, right, top and height, as the page is shown."""
        if not self.aligned:
            units = len(self.text[:offset].encode("utf-16-le")) // 2
            offset = pdfium.FPDFText_GetCharIndexFromTextIndex(self.text_page, units)
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self.text_page, offset, box)
        if self.rotation == 90:
            return box.bottom, box.top, box.left, box.right - box.left
        return box.left, box.right, self.upper_edge - box.top, box.top - box.bottom


def raised(mark: str) -> str:
    """The word joiners are dropped later, so a figure that marks no footnote stays part of the text."""
    return f"\u2060{mark}\u2060"


def _probes(text: str) -> tuple[int, int, int]:
    middle = len(text) // 2
    while text[middle].isspace():
        middle += 1
    return 0, middle, len(text) - 1
