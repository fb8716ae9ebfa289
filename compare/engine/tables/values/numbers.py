"""Numbers as people write them, read without losing a digit."""

import re
from decimal import Context, Decimal
from typing import NamedTuple

EXACT = Context(prec=2000)
CURRENCY = r"[$€£¥₹₩₽₺]|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN)(?= )|(?<= )[A-Z]{3}$"
CODES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY"}
KNOWN_CODES = {*CODES.values(), "CHF", "CAD", "AUD", "CNY", "SEK", "NOK", "DKK", "PLN"}
PLAIN = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?", re.ASCII)
DRESSED = re.compile(
    rf"(?P<sign>[-+])? ?(?P<before>{CURRENCY})? ?(?P<inner>-)?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?P<exponent>[eE][-+]?\d{1,3})?"
    rf" ?(?P<after>%|{CURRENCY})?(?P<trailing>-)?",
    re.ASCII,
)
TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "’": "'", "\u00a0": " ", "\u202f": " ", "\u2009": " "})
# No whole part starts with a zero: 00123 is a code.
WITH_POINT = re.compile(
    r"(0|[1-9]\d*|[1-9]\d{0,2}(?P<mark>[,' ])\d{3}(?:(?P=mark)\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}|)(?:\.(\d+))?"
)
WITH_COMMA = re.compile(r"(0|[1-9]\d*|[1-9]\d{0,2}(?P<mark>[.' ])\d{3}(?:(?P=mark)\d{3})*|)(?:,(\d+))?")


class Number(NamedTuple):
    value: Decimal
    currency: str = ""


def read_number(text: str, decimal_comma: bool = False) -> Number | None:
    """`decimal_comma` settles only what can be read both ways, such as 1.234."""
    if not decimal_comma and PLAIN.fullmatch(text):
        return Number(Decimal(text))
    text = text.translate(TYPOGRAPHY)
    if bracketed := text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    if not (dressed := DRESSED.fullmatch(text)):
        return None
    signs = "(" * bracketed + "".join(filter(None, dressed.group("sign", "inner", "trailing")))
    first, second = (WITH_COMMA, WITH_POINT) if decimal_comma else (WITH_POINT, WITH_COMMA)
    digits = first.fullmatch(dressed["digits"]) or second.fullmatch(dressed["digits"])
    unit = dressed["before"] or dressed["after"] or ""
    unit = CODES.get(unit, unit)
    if not digits or len(signs) > 1 or (dressed["before"] and dressed["after"]) or unit not in {"", "%", *KNOWN_CODES}:
        return None
    whole = digits[1].replace(digits["mark"] or ",", "")
    if dressed["exponent"] and len(whole) != 1:  # 2310009E13 is a code
        return None
    sign = "" if signs in ("", "+") else "-"
    value = Decimal(f"{sign}{whole or 0}.{digits[3] or ''}{dressed['exponent'] or ''}")
    return Number(value.scaleb(-2, EXACT)) if unit == "%" else Number(value, unit)


def shows_decimal_comma(text: str) -> bool | None:
    """Which decimal mark a number proves that its column uses, if it proves either."""
    dressed = DRESSED.search(text.translate(TYPOGRAPHY))
    if not dressed:
        return None
    point, comma = (bool(pattern.fullmatch(dressed["digits"])) for pattern in (WITH_POINT, WITH_COMMA))
    return None if point == comma else comma


def plain(value: Decimal, grouped: bool = False) -> str:
    """The one spelling of a value: no exponent, and no zeros after the last decimal."""
    text = format(value, ",f" if grouped else "f") if value else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text
