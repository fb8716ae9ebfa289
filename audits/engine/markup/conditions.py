"""Just enough logic to keep a variant possible: `a` and `!a` never both hold, nor `x == 1` and `x == 2`.

It reads C#, JavaScript and Django's conditions alike. What it cannot take apart is one opaque fact.
"""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from audits.engine.markup.unknowns import normal_form

MAX_WAYS = 16
MAX_LENGTH = 400

LEXEME = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|[(\[{]|[)\]}]|\|\||&&|\bor\b|\band\b""")
NEGATION = re.compile(r"(?:!(?!=)|not\b)\s*(.+)", re.DOTALL)
COMPARISON = re.compile(r"(.+?)\s*(===?|!==?|\sis not\s|\sis\s|\snot in\s)\s*(.+)", re.DOTALL)
CONSTANT = re.compile(r"""'[^']*'|-?\d+|[A-Z]\w*(?:\.[A-Z]\w*)+""")
SIZE = r"(?:\??\.(?:length|Length|[cC]ount(?:\(\))?|size)|\|(?:length|count))"
HAS_ITEMS = re.compile(rf"(.+?)(?:{SIZE}(?:>0|>=1)?|\??\.(?:Any\(\)|HasValue))")
HAS_NO_ITEMS = re.compile(rf"(.+?){SIZE}(?:<1|<=0)|[sS]tring\.IsNullOr\w+\((.+)\)")
NOTHING = {"null", "undefined", "None", "none", "false", "False", "''", "0"}


class Fact(NamedTuple):
    subject: str
    holds: bool
    equals: str | None = None  # the constant that the subject is compared with


Way = tuple[Fact, ...]
Facts = Mapping[str, bool | str]


def settle(requirements: Iterable[tuple[str, bool]], known: Facts) -> Facts | None:
    """The further facts under which each condition has its wanted value, or None if `known` rules that out."""
    added: dict[str, bool | str] = {}
    facts = ChainMap(added, known)  # type: ignore[arg-type]
    for ways in sorted((ways_to(condition, value) for condition, value in requirements), key=len):
        way = next((way for way in ways if all(_allows(facts, fact) for fact in way)), None)
        if way is None:
            return None
        for fact in way:
            added[_key(fact)] = fact.holds
            if fact.equals and fact.holds:
                added[f"{fact.subject}=="] = fact.equals
    return added


def subjects_of(condition: str) -> set[str]:
    return {fact.subject for way in ways_to(condition, True) for fact in way}


@lru_cache(maxsize=8192)
def ways_to(condition: str, value: bool) -> tuple[Way, ...]:
    """Each way is a set of facts that gives the condition this value."""
    condition = condition.strip()
    whole = ((Fact(normal_form(condition), value),),)
    if len(condition) > MAX_LENGTH:
        return whole
    for operators, needs_all in ((("||", "or"), not value), (("&&", "and"), value)):
        parts = _split(condition, operators)
        if len(parts) > 1:
            return _combine([ways_to(part, value) for part in parts], needs_all) or whole
    if _is_bracketed(condition):
        return ways_to(condition[1:-1], value)
    if negated := NEGATION.fullmatch(condition):
        return ways_to(negated[1], not value)
    return ((_fact(condition, value),),)


def _combine(parts: list[tuple[Way, ...]], needs_all: bool) -> tuple[Way, ...]:
    if not needs_all:
        return tuple(way for ways in parts for way in ways)
    combined: list[Way] = [()]
    for ways in parts:
        combined = [earlier + way for earlier in combined for way in ways]
        if len(combined) > MAX_WAYS:
            return ()
    return tuple(combined)


def _fact(condition: str, value: bool) -> Fact:
    if comparison := COMPARISON.fullmatch(condition):
        left, operator, right = normal_form(comparison[1]), comparison[2].strip(), normal_form(comparison[3])
        if operator == "not in":
            return Fact(f"{left}in{right}", not value)
        equal = value != operator.startswith(("!", "is not"))
        if right in NOTHING or right in ("true", "True"):
            return _presence(left, equal != (right in NOTHING))
        return Fact(left, equal, right) if CONSTANT.fullmatch(right) else Fact(f"{left}=={right}", equal)
    return _presence(normal_form(condition), value)


def _presence(code: str, value: bool) -> Fact:
    """`items`, `items.length > 0` and `items.Any()` are one fact."""
    if empty := HAS_NO_ITEMS.fullmatch(code):
        return Fact(empty[1] or empty[2], not value)
    filled = HAS_ITEMS.fullmatch(code)
    return Fact(filled[1] if filled else code, value)


def _key(fact: Fact) -> str:
    return f"{fact.subject}=={fact.equals}" if fact.equals else fact.subject


def _allows(facts: Facts, fact: Fact) -> bool:
    if fact.equals and fact.holds and facts.get(f"{fact.subject}==", fact.equals) != fact.equals:
        return False
    return facts.get(_key(fact), fact.holds) == fact.holds


def _split(condition: str, operators: tuple[str, ...]) -> list[str]:
    parts, depth, start = [], 0, 0
    for lexeme in LEXEME.finditer(condition):
        depth += (lexeme[0] in "([{") - (lexeme[0] in ")]}")
        if depth == 0 and lexeme[0] in operators:
            parts.append(condition[start : lexeme.start()])
            start = lexeme.end()
    return [*parts, condition[start:]]


def _is_bracketed(condition: str) -> bool:
    if not condition.startswith("("):
        return False
    depth = 0
    for lexeme in LEXEME.finditer(condition):
        depth += (lexeme[0] in "([{") - (lexeme[0] in ")]}")
        if depth == 0:
            return lexeme.end() == len(condition)
    return False
