"""Mathematics that is set on lines of its own."""

import re
from collections.abc import Sequence

from audits.engine.documents.pdf.tagger.layout.clusters import touching
from audits.engine.documents.pdf.tagger.layout.lines import Line
from audits.engine.documents.pdf.tagger.layout.regions import Region, shared_height, shared_width

MATH_FONT = re.compile(r"math|^(CM|LM|MT|r?tx|px)(MI|SY|EX)|^Symbol|MT-?Extra", re.IGNORECASE)
RELATION = re.compile("[=≤≥≈∑∏∫√]")
WORD = re.compile(r"[^\W\d_]{4,}")
NUMBER = re.compile(r"\(\w?[\d.]+\w?\)")


def formulas_of(lines: Sequence[Line]) -> list[Region]:
    if not any(RELATION.search(it.text) for it in lines):
        return []
    wordy = [it for it in lines if _words_in(it) > 1]
    parts = [
        it
        for it in lines
        if _words_in(it) <= 1
        and not any(shared_height(it, one) > 2 and shared_width(it, one) > -it.size for one in wordy)
    ]
    boxes = [(it.left - it.size, it.top, it.right + it.size, it.bottom) for it in parts]
    found = []
    for group in touching(boxes, 2):
        own = sorted((parts[it] for it in group), key=lambda it: it.first)
        formula = Region.of("formula", own, [], 0.6)
        is_set_as_math = 4 * sum(bool(MATH_FONT.search(it.look.font)) for it in formula.words) > len(formula.words) > 3
        level = [
            it
            for it in lines
            if it not in own and shared_height(it, formula) > 2 and abs(it.first - own[-1].first) < 40
        ]
        if is_set_as_math and RELATION.search(formula.text) and all(NUMBER.fullmatch(it.text) for it in level):
            found.append(formula)
    return found


def _words_in(line: Line) -> int:
    return sum(bool(WORD.search(it.text)) and not MATH_FONT.search(it.look.font) for it in line.words)
