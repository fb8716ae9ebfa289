"""Reads from a script's text the selectors by which it finds elements."""

import re
from collections.abc import Iterator
from typing import NamedTuple

STRING = r"""(?P<quote>["'`])(?P<text>(?:\\.|(?!(?P=quote))[^\\\n]){1,400})(?P=quote)"""
QUERY = re.compile(
    r"(?:(?P<whole_page>\bdocument\s*\.\s*(?:querySelector(?:All)?|getElementsByTagName)|(?<![\w$.])(?:\$\$?|jQuery))"
    r"|\.(?:querySelector(?:All)?|getElementsByTagName|closest|matches|find|children|parents?|siblings|next|prev|is"
    r"|not|has|filter|delegate|locator|css(?<=By\.css)|get(?<=cy\.get)))(?:<[\w |]+>)?\(\s*" + STRING
)
DELEGATION = re.compile(r"""\.(?:on|one)\(\s*["'][\w .:]+["']\s*,\s*""" + STRING)
BY_ID = re.compile(r"""getElementById\(\s*["'`]([A-Za-z][\w-]*)["'`]""")
ARIA = r"(?:role|aria-[a-z]+|tabindex)"
# Selectors are often kept in a constant, far from the call that uses them.
CONSTANT = re.compile(rf"""(?P<quote>["'`])(?P<text>[\w\s.#>,:()*-]{{0,200}}\[{ARIA}\b[^\n]{{0,300}}?)(?P=quote)""")
ATTRIBUTE_USE = re.compile(rf"""(?:[aA]ttribute|\.attr)\(\s*["'`]({ARIA})["'`]|\[({ARIA})\W?=\\?["']*(?:\s*\+|\$\{{)""")
PACKAGE = re.compile(r"""^\s*(?:import\s+|require\()["']((?![./~]|@/)[^"']+)["']""", re.MULTILINE)


class Query(NamedTuple):
    selector: str
    is_relative: bool = False  # it starts from an element that the text does not tell


def queries_in(text: str) -> Iterator[Query]:
    for found in QUERY.finditer(text):
        yield Query(_unescaped(found["text"]), is_relative=not found["whole_page"])
    for pattern in (DELEGATION, CONSTANT):
        yield from (Query(_unescaped(found["text"]), is_relative=True) for found in pattern.finditer(text))
    yield from (Query(f"#{name}") for name in BY_ID.findall(text))


def attributes_used_in(text: str) -> set[str]:
    """The roles and states that it reads or writes."""
    return {called or selected for called, selected in ATTRIBUTE_USE.findall(text)}


def packages_in(text: str) -> list[str]:
    """The packages that it imports only for their effect on the page, such as a library's stylesheet."""
    return PACKAGE.findall(text)


def _unescaped(literal: str) -> str:
    return re.sub(r"""\\(["'\\])""", r"\1", literal)
