"""Respells an expression of Liquid as Jinja's."""

import re

from audits.engine.markup.dialects.django.code import dictionary, quoted, split

# A string has no escapes, and a name may hold hyphens.
LEXEME = re.compile(r"""'[^']*+'|"[^"]*+"|(?<![\w-])[A-Za-z_][\w-]*+\??(?![\w-]*+\s*+:)""")
WORDS = {"nil": "None", "null": "None", "forloop": "loop"}
EMPTINESS = re.compile(r"(?<![\w.\]'])([\w.\[\]']++)\s*+(==|!=)\s*+(?:blank|empty)\b")
PARAMETER = re.compile(r"(?<![\w.\x27])include\.")  # of a Jekyll include
NAMED = re.compile(r"""['"]?([\w-]+)['"]?\s*[:=]\s*(.+)""", re.DOTALL)


def value(code: str) -> str:
    code = PARAMETER.sub("include_", LEXEME.sub(lambda it: _respelt(it[0]), code.strip()))
    return EMPTINESS.sub(lambda it: it[1] if it[2] == "!=" else f"(not {it[1]})", code)


def expression(code: str) -> str:
    """With its filters. A filter's named arguments become one dictionary, after the others."""
    subject, *applied = split(value(code), "|")
    for name, _, given in (it.partition(":") for it in applied):
        plain, named = arguments(split(given, ","))
        listed = ", ".join([*plain, *[dictionary(named)] * bool(named)])
        subject += f"|{name.strip()}({listed})" if listed else f"|{name.strip()}"
    return subject


def arguments(parts: list[str]) -> tuple[list[str], dict[str, str]]:
    found = [(part, NAMED.fullmatch(part)) for part in parts if part]
    return [part for part, named in found if not named], {named[1]: named[2] for _, named in found if named}


def _respelt(lexeme: str) -> str:
    if lexeme[0] in "'\"":
        return quoted(lexeme[1:-1])
    return WORDS.get(lexeme) or lexeme.replace("-", "_").rstrip("?")
