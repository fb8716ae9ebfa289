"""Takes expressions apart, as far as it takes to tell what is known of them. Both languages go through here."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from audits.engine.markup.dialects.literals import STRING
from audits.engine.markup.vocabulary import words

MAX_LENGTH = 2000  # longer code is not taken apart
NAME = r"[^\W\d][\w′]*+"
KEYWORDS = words("and or not in is if else")
NOTHING = ("None", "none", "null")

LEXEME = re.compile(rf"{STRING}|[\w′]++|[=!<>]=|\*\*|\s++|.", re.DOTALL)
LITERAL = re.compile(STRING, re.DOTALL)
TRANSLATION = re.compile(rf"(?:_|u?gettext(?:_lazy)?)\(\s*({STRING})\s*(?:,.*)?\)", re.DOTALL)
KEYWORD_ARGUMENT = re.compile(r"([\w:@.-]++)\s*+\+?=(?!=)\s*(.+)", re.DOTALL)
CALLEE = re.compile(r"([\w′.]++)\s*\(")
FILTER = re.compile(r"(\w*)\s*(?::(.*)|\((.*)\))?", re.DOTALL)


class Arguments(NamedTuple):
    positional: list[str]
    named: dict[str, str]


class Filter(NamedTuple):
    name: str
    argument: str


def split(code: str, separator: str) -> list[str]:
    """The parts between separators that are outside strings and brackets. " " stands for any white space."""
    if separator != " " and separator not in code:
        return [code.strip()]
    parts, depth, start = [], 0, 0
    for lexeme in LEXEME.finditer(code):
        depth += _nesting(lexeme[0])
        if depth == 0 and (lexeme[0] == separator or (separator == " " and lexeme[0].isspace())):
            parts.append(code[start : lexeme.start()].strip())
            start = lexeme.end()
    return [*parts, code[start:].strip()]


def is_expression(code: str) -> bool:
    lexemes = [it for it in LEXEME.findall(code) if not it.isspace()]
    if not lexemes or sum(map(_nesting, lexemes)) != 0 or lexemes[-1] in "|.:":
        return False
    # Jinja joins adjacent strings, and its tests take an argument without brackets.
    has_helper = any(_is_word(left) and (_is_word(right) or right[0] in "\"'") for left, right in pairwise(lexemes))
    return "is" in lexemes or not has_helper


def unbracketed(code: str) -> str:
    code = code.strip()
    while len(code) <= MAX_LENGTH and code.startswith("(") and _closes_at_end(code, 0):
        code = code[1:-1].strip()
    return code


def literal(code: str) -> str | None:
    """The text of a string, translated or not, or of a whole number."""
    if translated := TRANSLATION.fullmatch(code):
        code = translated[1] if _closes_at_end(code, code.index("(")) else code
    if LITERAL.fullmatch(code):
        return re.sub(r"\\([\\\"'])", r"\1", code[1:-1])
    return code if re.fullmatch(r"-?\d+", code) else None


def call(code: str) -> tuple[str, Arguments] | None:
    callee = CALLEE.match(code)
    if not callee or not _closes_at_end(code, callee.end() - 1):
        return None
    return callee[1], arguments(split(code[callee.end() : -1], ","))


def arguments(parts: list[str]) -> Arguments:
    found = Arguments([], {})
    for part in filter(None, parts):
        if named := KEYWORD_ARGUMENT.fullmatch(part):
            found.named[named[1]] = named[2]
        else:
            found.positional.append(part)
    return found


def entries(code: str) -> dict[str, str] | None:
    """The code of each value in a dictionary. Under "**" stands what may hold any other key."""
    code = unbracketed(code)
    if not (code.startswith("{") and _closes_at_end(code, 0)):
        return None
    found = {}
    for part in filter(None, split(code[1:-1], ",")):
        key, *value = split(part, ":")
        found[(value and literal(key)) or "**"] = ":".join(value) or part
    return found


def quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def dictionary(values: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{quoted(key)}: {code}" for key, code in values.items()) + "}"


def filters(code: str) -> tuple[str, list[Filter]]:
    subject, *applied = split(code, "|")
    parsed = [(it, FILTER.fullmatch(it)) for it in applied]
    return subject, [Filter(it[1], (it[2] or it[3] or "").strip()) if it else Filter(raw, "") for raw, it in parsed]


def _closes_at_end(code: str, opening: int) -> bool:
    depth = 0
    for lexeme in LEXEME.finditer(code, opening):
        depth += _nesting(lexeme[0])
        if depth == 0:
            return lexeme.end() == len(code)
    return False


def _nesting(lexeme: str) -> int:
    return (lexeme in ("(", "[", "{")) - (lexeme in (")", "]", "}"))


def _is_word(lexeme: str) -> bool:
    return (lexeme[0].isalnum() or lexeme[0] == "_") and lexeme not in KEYWORDS
