"""A number with its unit, and with the precision to which it is shown."""

import re
from typing import NamedTuple

PERCENT = "%"
CODES = ("usd", "eur", "gbp", "jpy", "chf", "cad", "aud", "nzd", "inr", "cny", "sek", "nok", "dkk", "pln", "sgd", "zar")
CURRENCIES = {code: code.upper() for code in CODES} | {
    **{"$": "$", "dollars": "$", "€": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP", "pounds": "GBP"},
    **{"sterling": "GBP", "¥": "JPY", "yen": "JPY", "₹": "INR", "rupees": "INR", "francs": "CHF"},
}
SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "mn": 1e6, "bn": 1e9, "k": 1e3}
MONEY_SCALES = SCALES | {"m": 1e6, "mm": 1e6, "b": 1e9}  # without a currency, "m" may be metres
DASHES = frozenset("-–—")
CELL = re.compile(
    r"(?P<open>\()?(?P<sign>[-−–+])?\s?(?P<before>[$€£¥₹]|[A-Z]{3}\s)?\s?(?P<inner>[-(])?"
    r"(?P<digits>\d[\d.,\s'’]*?|\.\d+)\s?(?P<after>[%$€£]|[^\W\d]{1,12})?(?P<close>\)%?)?"
)
DIGITS = re.compile(r"(?:\d{1,3}(?:[,\s'’]\d{2,3})*[,\s'’]\d{3}|\d*)(?:\.(\d+))?")
SWAPPED = str.maketrans(".,", ",.")
EPSILON = 1e-9


class Figure(NamedTuple):
    """“1.2” under “£m” has the value 1,200,000 and the step 100,000. “97%” has the value 97."""

    value: float
    step: float  # what its last digit is worth
    unit: str | None = None  # a currency or PERCENT

    def matches(self, other: "Figure") -> bool:
        """Whether the less precise of the two is the other one, rounded."""
        if self.unit and other.unit and not same_unit(self.unit, other.unit):
            return False
        return abs(self.value - other.value) <= max(self.step, other.step) / 2 * (1 + EPSILON)


def same_unit(one: str | None, other: str | None) -> bool:
    """A bare “$” is any country's dollar."""
    return one == other or ("$" in (one, other) and all(it and it[-1] in "$D" for it in (one, other)))


def read_figure(cell: str, unit: str | None = None, scale: float = 1, decimal_comma: bool = False) -> Figure | None:
    """`unit` and `scale` are the column's. The cell's own come first. An accountant's dash is zero."""
    if cell in DASHES:
        return Figure(0, 0, unit)
    found = CELL.fullmatch(cell) if len(cell) < 40 else None
    if not found or bool(found["close"]) != (bool(found["open"]) or found["inner"] == "("):
        return None
    text = found["digits"].translate(SWAPPED) if decimal_comma else found["digits"]
    before, after = (found["before"] or "").strip().lower(), (found["after"] or "").lower()
    if not (digits := DIGITS.fullmatch(text)) or (before and before not in CURRENCIES):
        return None
    if PERCENT in cell:
        unit, scale = PERCENT, 1
    unit = CURRENCIES.get(before or after, unit)
    scale = (MONEY_SCALES if unit else SCALES).get(after, scale)
    sign = -1 if found["close"] or found["inner"] or found["sign"] not in (None, "+") else 1
    return Figure(sign * float(re.sub(r"[^\d.]", "", text)) * scale, 10 ** -len(digits[1] or "") * scale, unit)
