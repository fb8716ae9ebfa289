"""Formatting that changes what text says, written as characters so that it is compared, quoted and exported."""

import re

STROKE = "\u0336"
STRUCK = re.compile(rf"(?:\S{STROKE})+\s?")
PLAIN, RAISED, LOWERED = "0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎"
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")  # Word raises them as one types
SCRIPT = re.compile(r"[\^_]\(([^()]*)\)")
GENERATED = re.compile("\ufff9([^\ufff9\ufffb]*)\ufffb")


def struck(text: str) -> str:
    return re.sub(rf"([^\s{STROKE}]){STROKE}?", rf"\1{STROKE}", text)


def without_struck(text: str) -> str:
    return STRUCK.sub("", text).strip() if STROKE in text else text


def superscript(text: str) -> str:
    return text if text.strip() in ORDINAL_ENDINGS else _script(text, RAISED, "^")


def subscript(text: str) -> str:
    return _script(text, LOWERED, "_")


def generated(text: str) -> str:
    """Marks what a program adds to the words, such as a note's mark. Only files of one format are compared on it."""
    return f"\ufff9{text}\ufffb"


def _script(text: str, characters: str, sign: str) -> str:
    if any(it.isalpha() for it in text):
        return text.replace(text.strip(), f"{sign}({text.strip()})")
    return text.translate(str.maketrans(PLAIN, characters))
