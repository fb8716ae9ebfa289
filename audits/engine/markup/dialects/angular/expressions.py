"""Where Angular's expressions differ from JavaScript's: pipes, and the microsyntax of structural directives."""

import re
from typing import NamedTuple

LEXEME = re.compile(r"""'(?>[^'\\]|\\.)*+'|"(?>[^"\\]|\\.)*+"|`[^`]*+`|\|\||[|(\[{}\]),]""")
SUBSTITUTION = re.compile(r"\$\{[^{}]*\}")
# A component may have members of these names.
RESERVED = re.compile(r"\b(?:class|default|new|delete|function|import|export|switch|case|continue|return|for|do)\b")
TEMPLATE_KEY = re.compile(r"[;,\s]\s*\b(then|else)\b\s*:?\s*([^;\s]+)")
CONDITION_END = re.compile(r";|\s(?:as|then|else|let)\s")


class Conditional(NamedTuple):
    condition: str
    then: str | None
    otherwise: str | None


def without_pipe_arguments(code: str) -> str:
    """`a | date:'short'` becomes `a |_____________`, which JavaScript reads as an operation of unknown result."""
    characters = list(RESERVED.sub(lambda found: "_" * len(found[0]), code))
    depth, pipe, pipe_depth = 0, None, 0
    for lexeme in LEXEME.finditer(code):
        if lexeme[0].startswith("`"):
            characters[lexeme.start() : lexeme.end()] = SUBSTITUTION.sub(
                lambda it: without_pipe_arguments(it[0]), lexeme[0]
            )
        elif pipe is None and lexeme[0] == "|":
            pipe, pipe_depth = lexeme.end(), depth
        elif pipe is not None and depth == pipe_depth and lexeme[0] in ")]},":
            characters[pipe : lexeme.start()] = "_" * (lexeme.start() - pipe)
            pipe = None
        depth += (lexeme[0] in "([{") - (lexeme[0] in ")]}")
    if pipe is not None:
        characters[pipe:] = "_" * (len(code) - pipe)
    return "".join(characters)


def conditional(microsyntax: str) -> Conditional:
    """Reads `user$ | async as user; then shown else loading`."""
    microsyntax = " ".join(microsyntax.split())
    templates = dict(TEMPLATE_KEY.findall(microsyntax))
    return Conditional(first_expression(microsyntax), templates.get("then"), templates.get("else"))


def first_expression(microsyntax: str) -> str:
    return CONDITION_END.split(microsyntax, maxsplit=1)[0].strip(", \t\r\n")
