"""Decides the conditions that bound arguments have made constant."""

import re

from audits.engine.markup.dialects.django.code import MAX_LENGTH, NOTHING, filters, literal, split, unbracketed

TRUTHS = {"True": True, "true": True, "False": False, "false": False, "[]": False, "{}": False}
NEGATION = re.compile(r"not\b(.+)", re.DOTALL)
TEST = re.compile(r"(.+?) is (not )?(defined|undefined|[nN]one)")
EMPTY_PATH = re.compile(r"(?:None|none)(?:\.\w+)*")


def decide(condition: str) -> bool | str:
    """The condition's value, or what is left of it to decide at run time."""
    code = unbracketed(condition)
    if len(code) > MAX_LENGTH:
        return code
    for operator, settles in (("or", True), ("and", False)):
        parts = split(code, operator)
        if len(parts) > 1:
            values = [decide(part) for part in parts]
            left = [f"({it})" if len(split(it, "or")) > 1 else it for it in values if isinstance(it, str)]
            return settles if settles in values else f" {operator} ".join(left) or not settles
    if negated := NEGATION.fullmatch(code):
        value = decide(negated[1])
        return not value if isinstance(value, bool) else code
    known = _compare(code)
    return code if known is None else known


def is_nothing(code: str) -> bool:
    return code in NOTHING or EMPTY_PATH.fullmatch(code) is not None


def _compare(code: str) -> bool | None:
    for operator in ("==", "!="):
        sides = [_constant(side) for side in split(code, operator)]
        if len(sides) == 2:
            return None if None in sides else (sides[0] == sides[1]) == (operator == "==")
    if (test := TEST.fullmatch(code)) and _constant(test[1]) is not None:
        return (is_nothing(test[1]) != (test[3] == "defined")) != bool(test[2])
    subject, applied = filters(code)
    if any(it.name not in ("length", "trim", "safe") for it in applied):
        return None
    if (text := literal(subject)) is not None:
        return bool(text) and subject != "0"
    return False if is_nothing(subject) else TRUTHS.get(subject)


def _constant(code: str) -> str | None:
    if (text := literal(code)) is not None:
        return f"'{text}'"
    return "None" if is_nothing(code) else code.title() if code in TRUTHS else None
