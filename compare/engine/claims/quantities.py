"""The figures that a sentence states: each with its unit, its precision, and the words that loosen or bound it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from compare.engine.claims.vocabulary import BOUNDS
from compare.engine.tables.model.figures import CODES, CURRENCIES, MONEY_SCALES, PERCENT

POINTS, TIMES = "points", "×"
SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(f"{SMALL} seventeen eighteen nineteen".split())}
NUMBER_WORDS |= {word: 10 * value for value, word in enumerate(TENS.split(), 2)}
ORDINALS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5}
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
MULTIPLES = {"twice": 2, "double": 2, "doubled": 2, "tripled": 3, "trebled": 3, "halved": 0.5}

_WORD = rf"(?:{'|'.join(NUMBER_WORDS)})\b"
_BOUND = "|".join(map(re.escape, sorted(BOUNDS, key=len, reverse=True)))
QUANTITY = re.compile(
    rf"(?<![\w.])(?<!\d:)(?!\d+:\d)(?:(?:well )?(?P<bound>{_BOUND}) ?)?(?:"
    rf"(?P<multiple>{'|'.join(MULTIPLES)})\b"
    rf"|(?P<some>{_WORD}) in (?:every )?(?P<many>{_WORD})(?! (?:years|months|weeks|days))"
    rf"|(?:(?P<parts>an?|{_WORD})[ -]|(?=half(?! a |[ -]year|[ -]term)))(?P<fraction>{'|'.join(FRACTIONS)})s?\b"
    r"(?! (?:earlier|ago|later|consecutive|successive|year|quarter))"
    rf"|(?P<sign>(?<![\d%] )[-−–](?=\S)|minus )?(?:(?P<currency>(?:US|[ACS]|NZ)?\$|[€£¥₹]|(?:{'|'.join(CODES)})) ?)?"
    r"(?P<inner>[-−])?(?:(?P<digits>\d{1,3}(?:[, \xa0\u202f]\d{3})+(?!\d)(?:\.\d+)?|\d{1,30}(?:\.\d+)?)"
    rf"(?P<ordinal>st|nd|rd|th)?"
    rf"|(?P<words>{_WORD}(?: hundred(?: and {_WORD})?)?(?:-{_WORD})?|a dozen|(?:half )?a(?= million| thousand)))"
    rf"(?:(?: ?(?P<scale>thousand|million|billion|trillion|mn|bn)|(?P<short>[kmb]|(?<=\d) m(?= |\W|$)))\b)?"
    r"(?:[ -]?(?:(?P<basis>basis points?\b|bps?\b)"
    r"|(?P<points>(?:(?:of a )?percentage[ -]|% )?points?\b|pp\b|ppts?\b)|(?P<percent>%|per ?cent\b)"
    rf"|(?P<times>times\b|x\b|×|fold\b)|(?P<after>(?:dollars|euros?|pounds|{'|'.join(CODES)})\b|€)))?"
    r")(?: or (?P<tail>more|above|over|higher|less|fewer|below|lower)\b)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Quantity:
    value: float
    step: float = 0  # what its last written digit is worth: 100,000 in “1.2m”
    unit: str | None = None  # a currency, PERCENT, POINTS or TIMES
    scaled: bool = False  # written with “million” or the like
    bound: str | None = None  # a key of [bounds] in the vocabulary, or "fraction"
    is_ordinal: bool = False

    @property
    def is_limit(self) -> bool:
        return self.bound in ("above", "below", "at_least", "at_most")

    @property
    def is_money(self) -> bool:
        return self.unit not in (None, PERCENT, POINTS, TIMES)


def quantities_in(text: str) -> Iterator[tuple[int, int, Quantity]]:
    for found in QUANTITY.finditer(text):
        yield found.start(), found.end(), _quantity({name: it.lower() for name, it in found.groupdict().items() if it})


def _quantity(parts: dict[str, str]) -> Quantity:
    bound = BOUNDS.get(parts.get("bound", ""))
    if "tail" in parts:
        bound = "at_least" if parts["tail"] in ("more", "above", "over", "higher") else "at_most"
    if "multiple" in parts:
        return Quantity(MULTIPLES[parts["multiple"]], 0, TIMES, bound=bound or "fraction")
    if "some" in parts or "fraction" in parts:
        whole = FRACTIONS[parts["fraction"]] if "fraction" in parts else NUMBER_WORDS[parts["many"]] or 1
        part = NUMBER_WORDS.get(parts.get("some") or parts.get("parts", ""), 1)
        return Quantity(100 * part / whole, 0, PERCENT, bound=bound or "fraction")
    if digits := re.sub(r"[^\d.]", "", parts.get("digits", "")):
        value, step = float(digits), 10 ** -len(digits.partition(".")[2])
    else:
        named = {"a dozen": 12, "half a": 0.5, "a": 1} | NUMBER_WORDS
        hundreds, _, rest = parts["words"].rpartition(" hundred")
        value = 100 * named.get(hundreds, 0) + sum(named.get(it, 0) for it in rest.removeprefix(" and ").split("-"))
        step = 0.1 if rest == "half a" else 1
    scale = MONEY_SCALES.get((parts.get("scale") or parts.get("short", "")).strip(), 0.01 if "basis" in parts else 1)
    currency = parts.get("currency") or parts.get("after", "")
    units = {"basis": POINTS, "points": POINTS, "percent": PERCENT, "times": TIMES}
    unit = next(
        (it for name, it in units.items() if name in parts), CURRENCIES.get("$" if "$" in currency else currency)
    )
    sign = -1 if "sign" in parts or "inner" in parts else 1
    return Quantity(sign * value * scale, step * scale, unit, scale > 1, bound, "ordinal" in parts)
