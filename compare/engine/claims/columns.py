"""What a column's header and cells say it holds: a name, a period, a unit and a scale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from compare.engine.claims.language.periods import Period, period_at, period_of
from compare.engine.claims.language.quantities import CURRENCIES, PERCENT, SCALES, SHORT_SCALES
from compare.engine.claims.language.tokens import Token, tokens_of
from compare.engine.claims.language.vocabulary import FUNCTION_WORDS, MEASURES
from compare.engine.grid import Grid

SAMPLE = 300
MOSTLY = 0.6
BLANKS = {"", "-", "–", "—", "n/a", "n / a", "na", "null", "tbd", "tbc", "?"}
FILLERS = {"total", "number", "count", "no", "num", "nam", "id"}
CELL_NUMBER = re.compile(
    r"(?P<open>\()?(?P<sign>[-−+])?\s?(?P<before>[$€£¥₹]|[A-Z]{3}\s)?\s?(?P<inner>-)?"
    r"(?P<digits>\d[\d.,\s'’]*?|\.\d+)\s?(?P<after>[%$€£]|[^\W\d]{1,12})?(?(open)\))"
)
DIGITS = re.compile(r"(?:\d{1,3}(?:[,\s'’]\d{2,3})*[,\s'’]\d{3}|\d*)(?:\.(\d+))?")
IDENTIFIER = re.compile(r"(?:(?:\b|_)(?i:id|no|code|ref|sku)|[a-z]I[Dd]|#|\w (?i:number))\.?$")
SWAPPED = str.maketrans(".,", ",.")
THOUSANDS = re.compile(r"(?<![\d,])['’]?000s?\b")
GLUED_SCALE = re.compile(r"\b(?:([kKmMT])(USD|EUR|GBP|CHF|SEK)|(USD|EUR|GBP|CHF|SEK)(k|m|bn))\b")


class Number(NamedTuple):
    value: float
    step: float
    unit: str | None


@dataclass
class Label:
    """A header or a title, taken apart."""

    words: list[str] = field(default_factory=list)
    asides: set[str] = field(default_factory=set)  # words that a sentence may use, and need not
    periods: list[Period] = field(default_factory=list)
    unit: str | None = None
    scale: float = 1


def label_of(text: str) -> Label:
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]{2})|_", " ", text)
    text = re.sub(r"(?i)(?<=price|.cost) per unit", " (unit)", f" {text}")
    text = re.sub(r"(?i)^ full[ -]year(?= [^\W\d]+$|$)", " total", text)
    text = GLUED_SCALE.sub(lambda it: f"{it[2] or it[3]} {(it[1] or it[4]).replace('T', 'k')}", text)
    tokens, label = tokens_of(THOUSANDS.sub(" thousand", text)), Label()
    has_currency = any(token.stem in CURRENCIES for token in tokens)
    at = depth = 0
    while at < len(tokens):
        if found := period_at(tokens, at):
            at = found[0]
            label.periods.append(found[1])
            continue
        token, at = tokens[at], at + 1
        depth += (token.text in "([") - (token.text in ")]")
        if token.stem in CURRENCIES:
            label.unit = CURRENCIES[token.stem] if label.unit in (None, "$") else label.unit
        elif token.text in ("%", "percent", "pct"):
            label.unit = PERCENT
        elif scale := _scale(token, has_currency, label):
            label.scale = scale
        elif (token.is_word or token.is_number) and (depth > 0 or token.lemma in FUNCTION_WORDS | FILLERS):
            label.asides.add(token.lemma)
        elif token.is_word or token.is_number:
            label.words.append(token.lemma)
    if not label.words and not label.periods:
        label.words = sorted(label.asides - (FUNCTION_WORDS - {"no"})) or sorted(label.asides)
    return label


def _scale(token: Token, has_currency: bool, label: Label) -> float | None:
    is_money = has_currency or not MEASURES["money"].isdisjoint(label.words)
    return SCALES.get(token.stem) or (SHORT_SCALES.get(token.text) if is_money or token.text == "k" else None)


def _unit_of(numbers: Sequence[Number]) -> str | None:
    """A currency is often written only in the first row. A few percentages are only some of a statement's lines."""
    units = [number.unit for number in numbers if number.unit]
    is_rate = units.count(PERCENT) > MOSTLY * len(numbers)
    return next((unit for unit in units if unit != PERCENT or is_rate), None)


class Column:
    def __init__(self, grid: Grid, position: int, title: Label) -> None:
        self.grid, self.position, self.header = grid, position, grid.columns[position]
        label = label_of(self.header)
        self.words, self.asides = tuple(label.words), label.asides
        self.period = label.periods[0] if len(label.periods) == 1 else None
        sample = list(islice((row[position] for row in grid.rows if row[position].lower() not in BLANKS), SAMPLE))
        numbers = [number for cell in sample if (number := self._parse(cell))]
        dated = sum(bool(period_of(cell, True)) for cell in sample)
        looks_measured = label.unit or label.periods or self.is_a("flow") or self.is_a("money")
        is_years = dated == len(numbers) and (self.is_a("axis") or not self.is_a("identifier"))
        self.is_time = dated > MOSTLY * len(sample) and (not numbers or (is_years and not looks_measured))
        self.is_time |= dated > MOSTLY * len(sample) and "year" in self.words and not label.periods
        self.is_numeric = not self.is_time and len(numbers) > MOSTLY * len(sample)
        self.is_identifier = self.is_numeric and bool(IDENTIFIER.search(self.header))
        self.unit, self.scale = label.unit or _unit_of(numbers), label.scale
        if self.is_numeric:
            self.asides |= {token.lemma for cell in sample[:20] for token in tokens_of(cell) if token.is_word}
            self._complete(title, numbers)

    def _complete(self, title: Label, numbers: Sequence[Number]) -> None:
        """A title's "in $ thousands" is about money, and a rate between 0 and 1 is a percentage."""
        if self.unit is None and self.is_a("ratio") and all(abs(number.value) <= 1 for number in numbers):
            self.unit, self.scale = PERCENT, 100
        elif self.unit != PERCENT and (self.unit or self.is_a("money") or not self.words):
            self.unit = self.unit or title.unit
            self.scale = title.scale if self.scale == 1 and self.is_additive else self.scale

    def is_a(self, quality: str) -> bool:
        return not MEASURES[quality].isdisjoint(self.words)

    @property
    def is_additive(self) -> bool:
        return self.unit != PERCENT and not self.is_a("not_additive") and not self.is_identifier

    @property
    def family(self) -> tuple[object, ...]:
        """The same for "Revenue 2024" and "Revenue 2025"."""
        return (self.words, frozenset(self.asides - FUNCTION_WORDS), self.unit) if self.period else (self.position,)

    @cached_property
    def numbers(self) -> list[Number | None]:
        cells = [row[self.position] for row in self.grid.rows]
        parsed = {cell: self._parse(cell, self.scale) for cell in set(cells)}
        return [parsed[cell] for cell in cells]

    @cached_property
    def periods(self) -> list[Period | None]:
        cells = [row[self.position] for row in self.grid.rows]
        parsed = {cell: period_of(cell, self.grid.day_first.get(self.position)) for cell in set(cells)}
        return [parsed[cell] for cell in cells]

    def _parse(self, cell: str, scale: float = 1) -> Number | None:
        found = CELL_NUMBER.fullmatch(cell) if len(cell) < 40 else None
        if not found:
            return None
        text = found["digits"].translate(SWAPPED) if self.position in self.grid.decimal_commas else found["digits"]
        digits, before, after = (
            DIGITS.fullmatch(text),
            (found["before"] or "").strip().lower(),
            (found["after"] or "").lower(),
        )
        if not digits or (before and before not in CURRENCIES):
            return None
        unit = PERCENT if after == "%" else CURRENCIES.get(before or after)
        own_scale = SCALES.get(after) or (
            SHORT_SCALES.get(after) if before or after == "k" or self.is_a("money") else 0
        )
        scale = 1 if unit == PERCENT else own_scale or scale
        sign = -1 if found["open"] or found["inner"] or found["sign"] in ("-", "−") else 1
        return Number(sign * float(re.sub(r"[^\d.]", "", text)) * scale, 10 ** -len(digits[1] or "") * scale, unit)
