"""A header, a title or a row's label, taken apart into a name, a period, a unit and a scale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from compare.engine.tables.model.figures import CURRENCIES, MONEY_SCALES, PERCENT, SCALES
from compare.engine.tables.model.periods import Period, periods_in
from compare.engine.tables.model.words import FUNCTION_WORDS, POSSESSIVE, WORD, stem, stem_set

PIECE = re.compile(rf"{WORD.pattern}|[()\[\]%$€£¥₹]")
THOUSANDS = re.compile(r"(?<![\d,.])['’,]?000['’]?s?\b")
GLUED_SCALE = re.compile(r"\b(?:([kKmMT])(USD|EUR|GBP|CHF|SEK)|(USD|EUR|GBP|CHF|SEK)(k|m|bn))\b")
MONEY = stem_set(
    "revenue sales turnover profit earnings income cost expense spend expenditure budget actual outturn price salary "
    "pay wage amount fee ebitda balance value cash receipt payment variance forecast surplus deficit funds"
)


@dataclass(frozen=True)
class Label:
    words: tuple[str, ...] = ()  # stems, without “of” and the like
    asides: tuple[str, ...] = ()  # those in brackets
    periods: tuple[Period, ...] = ()
    unit: str | None = None
    scale: float = 1

    @property
    def period(self) -> Period | None:
        if len(self.periods) == 2 and not self.periods[1].year and self.periods[0].months == 12:
            return self.periods[1].within_year(self.periods[0])
        return self.periods[0] if len(self.periods) == 1 else None

    def says(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)


@lru_cache(maxsize=10_000)
def label_of(text: str) -> Label:
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]{2})|_", " ", POSSESSIVE.sub("", text))
    text = GLUED_SCALE.sub(lambda it: f"{it[2] or it[3]} {(it[1] or it[4]).replace('T', 'k')}", text)
    periods = periods_in(text)
    for start, end, _ in reversed(periods):
        text = f"{text[:start]} {text[end:]}"
    text = re.sub(r"(?i)\bper cent\b", "%", THOUSANDS.sub(" thousand", text))
    pieces = [it.lower() for it in PIECE.findall(text)]
    is_money = any(it in CURRENCIES or stem(it) in MONEY for it in pieces)
    words: list[str] = []
    asides: list[str] = []
    unit, scale, depth = None, 1.0, 0
    for before, piece in zip(["", *pieces], pieces, strict=False):
        factor = (MONEY_SCALES if is_money else SCALES).get(piece.removesuffix("s"))
        if piece in "([)]":
            depth += 1 if piece in "([" else -1
        elif piece in CURRENCIES:
            unit = CURRENCIES[piece] if unit in (None, "$") else unit
        elif piece in ("%", "percent", "percentage", "pct"):
            unit = PERCENT
        elif factor and before != "per" and not (before[:1].isdigit() and before != "1"):
            scale = factor
        elif stem(piece) not in FUNCTION_WORDS or (piece == "a" and words and piece == pieces[-1]):
            (asides if depth > 0 else words).append(stem(piece))
    return Label(tuple(words), tuple(asides), tuple(it for *_, it in periods), unit, 1 if unit == PERCENT else scale)


def title_of(titles: Sequence[str], notes: Sequence[str], corner: str = "") -> Label:
    """With the unit and scale that a note, or a corner such as “Line item ($m)”, gives."""
    title = label_of(" . ".join(titles))
    notes = [note for note in notes if re.search(r"(?i)\b(?:figures|amounts|values) ", note)]
    sources = [*map(label_of, (corner, *notes)), title]
    unit = next((it.unit for it in sources if it.unit), None)
    return Label(title.words, title.asides, title.periods, unit, max(it.scale for it in sources))
