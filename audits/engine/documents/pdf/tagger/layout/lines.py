"""Words into lines. A wide gap ends a line, so each column and each cell has its own."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from audits.engine.documents.pdf.tagger.layout.labels import Label, is_bare_number, readings
from audits.engine.documents.pdf.tagger.pieces import Look, Piece, bounds, text_of

# Lengths are in ems.
WIDEST_SPACE = 0.75
WIDEST_STRETCHED_SPACE = 2
WIDEST_TAB = 4.5  # after a bullet or number
PROSE_WORDS, PROSE_WIDTH = 5, 11
LEADER = re.compile(r"(?:[._·…] ?){4}\s?(\d{1,4}|[ivxlc]{1,6}|[A-Z]-?\d{1,3})$|\.{12}\W*$")


class Line:
    __slots__ = ("bottom", "bullet", "first", "left", "look", "right", "size", "text", "top", "words")

    def __init__(self, words: list[Piece], bullet: Piece | None = None) -> None:
        self.words = words
        self.bullet = bullet  # one that is drawn as a shape or an image
        self.left, self.top, self.right, self.bottom = bounds(words)
        self.look = usual_look(words)
        self.size = self.look.size or 1
        if len(words) > 1 and not words[0].is_hidden:  # a raised number or a large bullet does not move the line
            usual = next(it for it in words if it.look == self.look)
            self.top, self.bottom = usual.top, usual.bottom
        self.text = text_of(words)
        self.first = min(it.number for it in words)

    @property
    def is_prose(self) -> bool:
        return len(self.words) >= PROSE_WORDS and self.right - self.left > PROSE_WIDTH * self.size

    @property
    def labels(self) -> list[Label]:
        """What its start may be, as a bullet or a number."""
        first = self.words[0]
        if self.bullet:
            return readings("•")
        if len(self.words) < 2:
            return []
        if (found := readings(first.text)) and (
            self.is_tabbed or not (is_bare_number(first.text) or first.text in "o§Ø")
        ):
            return found
        return readings("•") if self.is_tabbed and _is_symbol(first, self.words[1]) else []

    @property
    def has_label(self) -> bool:
        return bool(self.labels)

    @property
    def is_tabbed(self) -> bool:
        return len(self.words) > 1 and self.words[1].left - self.words[0].right > 0.45 * self.size

    @property
    def indent(self) -> float:
        """Where its text starts, after any label."""
        return self.words[1].left if self.has_label and not self.bullet else self.left


def _is_symbol(word: Piece, after: Piece) -> bool:
    """A bullet from a font of symbols may claim to be any character."""
    is_other_font = word.look.font[:5] != after.look.font[:5] or word.text == ">"
    return (
        len(word.text) == 1
        and not word.text.isdigit()
        and (is_other_font or (not word.text.isalpha() and word.look.font != after.look.font))
    )


def usual_look(words: Iterable[Piece]) -> Look:
    letters: dict[Look, int] = {}
    for word in words:
        letters[word.look] = letters.get(word.look, 0) + len(word.text)
    return max(reversed(letters), key=letters.__getitem__)


def body_look(lines: Iterable[Line]) -> Look:
    letters: Counter[Look] = Counter()
    for line in lines:
        letters[line.look] += len(line.text) * (3 if line.is_prose else 1)
    return max(letters, key=letters.__getitem__, default=Look(size=10))


def rows_of(things: Sequence[Line]) -> list[list[Line]]:
    """Those that stand level with each other, from the top, each row from the left."""
    rows: list[list[Line]] = []
    top = bottom = 0.0
    for thing in sorted(things, key=lambda it: it.top + it.bottom):
        height = thing.bottom - thing.top
        shared = min(bottom, thing.bottom) - max(top, thing.top)
        if rows and shared > 0.5 * min(height, bottom - top) and height < 2.5 * (bottom - top):
            rows[-1].append(thing)
            if height > 1.2 * (bottom - top):
                top, bottom = thing.top, thing.bottom
        else:
            rows.append([thing])
            top, bottom = thing.top, thing.bottom
    return [sorted(it, key=lambda one: one.left) for it in rows]


def lines_of(words: Sequence[Piece], graphics: Sequence[Piece] = ()) -> list[Line]:
    chains: list[list[Piece]] = []
    for word in words:  # as they are drawn, which keeps raised and lowered letters in their line
        if chains and _follows(chains[-1][-1], word):
            chains[-1].append(word)
        else:
            chains.append([word])
    lines = []
    for row in rows_of([Line(it) for it in chains]):
        groups = [[row[0]]]
        for at, line in enumerate(row[1:], 1):
            if _joins(groups[-1], line, row[at + 1 :]):
                groups[-1].append(line)
            else:
                groups.append([line])
        lines += [it[0] if len(it) == 1 else merged(it) for it in groups]
    _find_bullets(lines, graphics)
    return sorted(lines, key=lambda it: it.first)


def turned_lines(words: Sequence[Piece]) -> list[Line]:
    """Text that runs another way than the page's is taken as it is drawn."""
    groups: list[list[Piece]] = []
    for word in words:
        last = groups[-1][-1] if groups else None
        if last and last.direction == word.direction and _distance(last, word) < word.look.size:
            groups[-1].append(word)
        else:
            groups.append([word])
    return [Line(it) for it in groups]


def _distance(one: Piece, other: Piece) -> float:
    return max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom)


def merged(lines: Sequence[Line]) -> Line:
    return Line(sorted((word for it in lines for word in it.words), key=lambda it: it.left), lines[0].bullet)


def _follows(last: Piece, word: Piece) -> bool:
    size = max(last.look.size, word.look.size)
    shared = min(last.bottom, word.bottom) - max(last.top, word.top)
    return -0.6 * size < word.left - last.right < WIDEST_SPACE * size and shared > 0.3 * min(
        last.look.size, word.look.size
    )


def _joins(group: list[Line], line: Line, rest: list[Line]) -> bool:
    last = group[-1]
    size = min(last.size, line.size)
    gap = (line.left - max(it.right for it in group)) / size
    is_next = abs(line.first - last.words[-1].number) <= 2
    if gap < (WIDEST_SPACE if is_next else 0.45):
        return last.size < 2 * size and line.size < 2 * size
    is_label = len(group) == len(last.words) == 1 and (readings(last.text) or _is_symbol(last.words[0], line.words[0]))
    if is_label and gap < WIDEST_TAB:
        is_in_table = rest and abs(rest[0].first - line.words[-1].number) <= 8 and not rest[0].text.isdigit()
        return any(map(str.isalpha, line.text)) and not (is_bare_number(last.text) and is_in_table)
    if is_next and last.words[-1].is_spaced and gap < WIDEST_STRETCHED_SPACE:
        # Justified text stretches all its spaces alike, and a sentence may end with two.
        spaces = [(b.left - a.right) / size for it in (last, line) for a, b in pairwise(it.words)]
        if spaces and last.text[-1] not in ".:?!":
            return gap < 1.5 * max(spaces)
        return last.is_prose or line.is_prose or (gap < 1.2 and line.text[0].isalpha())
    return bool(is_next and LEADER.search(f"{last.text} {line.text}"))


def _find_bullets(lines: list[Line], graphics: Sequence[Piece]) -> None:
    dots = [
        it
        for it in graphics
        if 1.5 < it.right - it.left < 12 and 0.7 < (it.bottom - it.top) / (it.right - it.left) < 1.4
    ]
    for line in lines if len(dots) < 300 else ():
        for dot in dots:
            is_level = line.top < dot.top and dot.bottom < line.bottom
            is_small = dot.right - dot.left < (0.6 if dot.kind == "shape" else 1) * line.size
            if is_level and is_small and 0.2 < (line.left - dot.right) / line.size < 2:
                line.bullet = dot
