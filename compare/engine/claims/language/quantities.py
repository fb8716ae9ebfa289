"""A number with its unit, its precision, and the words that loosen or bound it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from compare.engine.claims.language.tokens import Token
from compare.engine.claims.language.vocabulary import BOUNDS, Phrase, phrase_at

PERCENT, POINTS, TIMES, DOLLARS = "%", "points", "×", "$"
CODES = "usd eur gbp jpy chf cad aud nzd inr cny sek nok dkk pln sgd hkd zar brl mxn".split()  # noqa: SIM905
CURRENCIES = {code: code.upper() for code in CODES} | {
    **{"$": DOLLARS, "dollar": DOLLARS, "€": "EUR", "euro": "EUR", "£": "GBP", "sterling": "GBP", "pound": "GBP"},
    **{"¥": "JPY", "yen": "JPY", "₹": "INR", "rupee": "INR", "franc": "CHF", "yuan": "CNY"},
}
DOLLAR_PREFIXES = {"us": "USD", "c": "CAD", "ca": "CAD", "a": "AUD", "au": "AUD", "nz": "NZD", "s": "SGD", "hk": "HKD"}
SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "mn": 1e6, "bn": 1e9}
SHORT_SCALES = {"k": 1e3, "m": 1e6, "mm": 1e6, "b": 1e9}
UNITS: dict[Phrase, tuple[str, float]] = {
    **dict.fromkeys([("%",), ("percent",), ("per", "cent"), ("pct",)], (PERCENT, 1)),
    **dict.fromkeys([("percentag", "point"), ("pp",), ("ppt",), ("%", "point")], (POINTS, 1)),
    **dict.fromkeys([("basis", "point"), ("bps",), ("bp",)], (POINTS, 0.01)),
    **dict.fromkeys([("tim",), ("x",), ("×",), ("fold",)], (TIMES, 1)),
}
SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: value for value, word in enumerate(f"{SMALL} eighteen nineteen".split())}
WORDS |= {word: 10 * value for value, word in enumerate(TENS.split(), 2)}
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
TRAILING_BOUNDS: dict[Phrase, str] = {("or", word): "at_least" for word in ("mor", "higher", "abov", "over")}
TRAILING_BOUNDS |= {("or", word): "at_most" for word in ("less", "fewer", "lower", "below", "under")}
PLAIN = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.(\d+))?")


@dataclass
class Quantity:
    value: float
    step: float  # the last written digit's worth: 1.2M has a step of 100,000
    unit: str | None = None  # a currency, PERCENT, POINTS or TIMES
    scaled: bool = False  # written with "million" or the like
    bound: str | None = None  # a key of [bounds] in the vocabulary, "between" or "fraction"
    upper: float = 0  # for "between"
    is_ordinal: bool = False

    @property
    def is_limit(self) -> bool:
        return self.bound in ("above", "below", "at_least", "at_most", "between")

    @property
    def is_money(self) -> bool:
        return self.unit not in (None, PERCENT, POINTS, TIMES)


def same_currency(one: str | None, other: str | None) -> bool:
    return one == other or (DOLLARS in (one, other) and all(it and it[-1] in "$D" for it in (one, other)))


def quantity_at(tokens: Sequence[Token], start: int) -> tuple[int, Quantity] | None:
    if tokens[start].text == "between":
        return _range(tokens, start + 1)
    at, bound = phrase_at(tokens, start, BOUNDS) or (start, None)
    if bound and _text(tokens, at) == "the" and (mark := _amount(tokens, at + 1)) and _text(tokens, mark[0]) == "mark":
        mark[1].bound = bound  # "passed the $200m mark"
        return mark[0] + 1, mark[1]
    found = _fraction(tokens, at) or _amount(tokens, at)
    if not found:
        return None
    end, quantity = found
    end, trailing = phrase_at(tokens, end, TRAILING_BOUNDS) or (end, None)
    quantity.bound = bound or trailing or quantity.bound
    return end, quantity


def _range(tokens: Sequence[Token], at: int) -> tuple[int, Quantity] | None:
    low = _amount(tokens, at)
    high = low and _text(tokens, low[0]) == "and" and _amount(tokens, low[0] + 1)
    if not low or not high or all(re.fullmatch(r"(?:19|20)\d\d", _text(tokens, it)) for it in (at, low[0] + 1)):
        return None
    (_, first), (end, second) = low, high
    if second.scaled and not first.scaled and first.value * 1000 <= second.value:  # between 1 and 2 million
        first.value *= next(scale for scale in (1e12, 1e9, 1e6, 1e3) if scale <= second.value)
    return end, Quantity(first.value, second.step, second.unit or first.unit, second.scaled, "between", second.value)


def _fraction(tokens: Sequence[Token], at: int) -> tuple[int, Quantity] | None:
    if _text(tokens, at) == "twice":
        return at + 1, Quantity(2, 0, TIMES, bound="fraction")
    if _text(tokens, at) == "half" and _text(tokens, at + 1) != "a":
        return at + 1, Quantity(50, 0, PERCENT, bound="fraction")
    if _text(tokens, at + 1) == "in":
        return _one_in_so_many(tokens, at)
    count = 1 if _text(tokens, at) in ("a", "an") else WORDS.get(_text(tokens, at), 0)
    at += 1 + (_text(tokens, at + 1) == "-")
    parts = FRACTIONS.get(tokens[at].stem, 0) if at < len(tokens) else 0
    if 0 < count < parts and _text(tokens, at + 1) not in ("earlier", "ago", "later", "quarter"):
        return at + 1, Quantity(100 * count / parts, 0, PERCENT, bound="fraction")
    return None


def _one_in_so_many(tokens: Sequence[Token], at: int) -> tuple[int, Quantity] | None:
    part, whole = (WORDS.get(_text(tokens, it), 0) for it in (at, at + 2))
    is_time = _text(tokens, at + 3) in ("years", "quarters", "months", "weeks", "days", "hours")
    if is_time or not 0 < part < whole:
        return None
    return at + 3, Quantity(100 * part / whole, 0, PERCENT, bound="fraction")


def _amount(tokens: Sequence[Token], at: int) -> tuple[int, Quantity] | None:
    sign, unit = 1, None
    if _is_minus(tokens, at):
        sign, at = -1, at + 1
    if _text(tokens, at) in DOLLAR_PREFIXES and _text(tokens, at + 1) == "$" and tokens[at + 1].glued:
        unit, at = DOLLAR_PREFIXES[_text(tokens, at)], at + 2
    elif _text(tokens, at) in CURRENCIES:
        unit, at = CURRENCIES[_text(tokens, at)], at + 1
    if unit and _text(tokens, at) == "-":
        sign, at = -1, at + 1
    found = _digits(tokens, at) or _words(tokens, at)
    if not found:
        return None
    at, quantity = found
    word = _text(tokens, at)
    if word in ("st", "nd", "rd", "th") and tokens[at].glued:
        quantity.is_ordinal = True
        return at + 1, quantity
    scale = SCALES.get(word) or (SHORT_SCALES.get(word) if word and (unit or tokens[at].glued) else None)
    if scale:
        quantity, at = Quantity(quantity.value * scale, quantity.step * scale, scaled=True), at + 1
    if not unit and (trailing := phrase_at(tokens, at + (_text(tokens, at) == "-"), UNITS)):
        at, (unit, factor) = trailing
        quantity.value, quantity.step = quantity.value * factor, quantity.step * factor
    elif (currency := _currency_after(tokens, at)) and (unit is None or same_currency(unit, currency)):
        unit, at = currency, at + 1
    quantity.value, quantity.unit = sign * quantity.value, unit
    return at, quantity


def _currency_after(tokens: Sequence[Token], at: int) -> str | None:
    return CURRENCIES.get(tokens[at].stem) if at < len(tokens) and not _digits(tokens, at + 1) else None


def _is_minus(tokens: Sequence[Token], at: int) -> bool:
    is_sign = _text(tokens, at) == "-" and not tokens[at].glued and at + 1 < len(tokens) and tokens[at + 1].glued
    return is_sign or _text(tokens, at) in ("minus", "negative")


def _digits(tokens: Sequence[Token], at: int) -> tuple[int, Quantity] | None:
    text = _text(tokens, at)
    if not text or len(text) > 30 or not (found := PLAIN.fullmatch(text)):
        return None
    return at + 1, Quantity(float(text.replace(",", "")), 10 ** -len(found[1] or ""))


def _words(tokens: Sequence[Token], at: int) -> tuple[int, Quantity] | None:
    word, following = _text(tokens, at), _text(tokens, at + 1)
    if word == "half" and following == "a" and _text(tokens, at + 2) in SCALES:
        return at + 2, Quantity(0.5, 0.1)
    if word == "a" and following == "dozen":
        return at + 2, Quantity(12, 1)
    if word == "a" and following in SCALES:
        return at + 1, Quantity(1, 1)
    if word not in WORDS or (word == "one" and following == "of" and _text(tokens, at + 2) in ("our", "its", "their")):
        return None
    value, at = WORDS[word], at + 1
    ones = at + (following == "-")
    if value >= 20 and 0 < WORDS.get(_text(tokens, ones), 0) < 10:
        value, at = value + WORDS[_text(tokens, ones)], ones + 1
    if _text(tokens, at) == "hundred":
        rest = _words(tokens, at + 1 + (_text(tokens, at + 1) == "and"))
        return (rest[0], Quantity(100 * value + rest[1].value, 1)) if rest else (at + 1, Quantity(100 * value, 1))
    return at, Quantity(value, 1)


def _text(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].text if at < len(tokens) else ""
