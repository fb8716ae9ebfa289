"""Text that is no part of the content, as one page alone shows: watermarks, stamps, shadows and line numbers."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from audits.engine.documents.pdf.tagger.layout.clusters import touching
from audits.engine.documents.pdf.tagger.layout.lines import turned_lines
from audits.engine.documents.pdf.tagger.layout.regions import Region
from audits.engine.documents.pdf.tagger.pieces import SLANTED, Piece, Sheet

MARGIN = 0.08  # of the page's width
SLANTED_WATERMARK, LEVEL_WATERMARK = 24, 56  # points
PALE = 190  # of 255
FEWEST_LINE_NUMBERS = 12
SHADOW_OFFSET = 0.1  # ems: less than the narrowest letter


def stamps_of(sheet: Sheet, words: Sequence[Piece]) -> list[Region]:
    # Some programs mark as an artifact all that they did not tag.
    are_marks_meant = 3 * sum(it.is_artifact for it in words) < len(words)
    stamps = [it for it in words if (it.is_artifact and are_marks_meant) or _is_stamp(it, sheet)]
    return [Region.of("artifact", [it], [], 0.7) for it in turned_lines(stamps)]


def _is_stamp(word: Piece, sheet: Sheet) -> bool:
    if word.direction == sheet.direction:
        colour = word.look.colour  # there is none if it is translucent. White is a title on a dark ground
        return word.look.size > LEVEL_WATERMARK and not word.is_hidden and (colour is None or PALE < min(colour) < 250)
    is_in_margin = word.right < MARGIN * sheet.width or word.left > (1 - MARGIN) * sheet.width
    return is_in_margin or (word.direction == SLANTED and word.look.size > SLANTED_WATERMARK)


def shadows_of(words: Sequence[Piece]) -> list[Region]:
    """Programs make a shadow, an outline or bold type by drawing words again. Only the uppermost is read."""
    alike: dict[tuple[str, float], list[Piece]] = defaultdict(list)
    for word in words:
        alike[word.text, word.look.size].append(word)
    under = [
        same[at]
        for (_, size), same in alike.items()
        if same[1:]
        for pile in touching([(it.left, it.top) * 2 for it in same], SHADOW_OFFSET * size)
        for at in pile[:-1]
    ]
    return [Region.of("artifact", [it], []) for it in turned_lines(sorted(under, key=lambda it: it.number))]


def line_numbers(words: Sequence[Piece]) -> list[Region]:
    """A column of numbers in sequence, outside lines that run on, as in a manuscript or a bill."""
    numbers = [it for it in words if it.text.isdecimal() and len(it.text) < 6]
    if not FEWEST_LINE_NUMBERS <= len(numbers) < len(words) / 3:
        return []
    others = [it for it in words if not it.text.isdecimal()]
    lefts, rights = sorted(it.left for it in others), sorted(it.right for it in others)
    left, right = lefts[len(lefts) // 100], rights[-1 - len(rights) // 100]
    sides: dict[bool, list[Piece]] = defaultdict(list)
    for number in numbers:
        if number.right < left - 4 or number.left > right + 4:
            sides[number.right < left].append(number)
    starts = [it for it in others if it.left < left + 2]
    runs_on = 4 * sum(it.text[0].islower() for it in starts) > len(starts)
    return [
        Region.of("artifact", turned_lines(column), [], 0.7)
        for column in sides.values()
        if ((runs_on and _counts_each_line(column, starts)) or _counts_blank_lines(column, others))
        and sum(int(b.text) - int(a.text) == 1 for a, b in pairwise(column))
        >= max(FEWEST_LINE_NUMBERS, 0.9 * len(column))
    ]


def _counts_each_line(numbers: Sequence[Piece], starts: Sequence[Piece]) -> bool:
    """A table's numbers count its rows, which have several lines each."""
    return sum(numbers[0].top < it.bottom and it.top < numbers[-1].bottom for it in starts) < 1.2 * len(numbers)


def _counts_blank_lines(numbers: Sequence[Piece], words: Sequence[Piece]) -> bool:
    """A transcript does. A table's numbers may stand between a row's lines as well, but not at even steps."""
    steps = [b.top - a.top for a, b in pairwise(numbers)]
    if not steps or max(steps) - min(steps) > 2:
        return False
    return sum(not any(it.top < (number.top + number.bottom) / 2 < it.bottom for it in words) for number in numbers) > 1
