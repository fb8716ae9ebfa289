"""Splits markup into tags, text and comments, where the HTML standard would, keeping every offset."""

import re
from collections.abc import Iterator
from typing import NamedTuple

OPENING = re.compile(r"<(?:[A-Za-z!?]|/[^>])")
TAG_NAME = re.compile(r"[^\t\n\f\r />]+")
ATTRIBUTE = re.compile(
    r"""[\t\n\f\r /]*+
        (?P<name>[^>][^\t\n\f\r />=]*+)
        (?:[\t\n\f\r ]*+=[\t\n\f\r ]*+
           (?:"(?P<double>[^"]*+)"?|'(?P<single>[^']*+)'?|(?P<bare>[^\t\n\f\r >]*+)))?""",
    re.VERBOSE,
)
TAG_END = re.compile(r"[\t\n\f\r /]*+>")
COMMENT = re.compile(r"<!--(?:-?>|.*?(?:--!?>|\Z))|<[^>]*+>?", re.DOTALL)
CDATA = re.compile(r"<!\[CDATA\[.*?(?:]]>|\Z)", re.DOTALL)
RAW_TEXT_ENDS = {
    name: re.compile(rf"</{name}(?=[\t\n\f\r />])", re.IGNORECASE)
    for name in ("script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes", "noscript")
}
FOREIGN_ROOTS = ("svg", "math")


class Syntax(NamedTuple):
    """Where a dialect's tags differ from HTML's."""

    keeps_case: bool = False  # <Button> is not <button>
    closes_itself: bool = False  # <app-x/> has no content
    implies_end_tags: bool = True  # <li> ends the <li> before it


HTML_SYNTAX = Syntax()


class Attribute(NamedTuple):
    name: str
    value: str | None  # as written, without quotes; None when there is no "="
    start: int
    end: int
    value_start: int


class StartTag(NamedTuple):
    name: str
    attributes: list[Attribute]
    self_closing: bool
    start: int
    end: int


class EndTag(NamedTuple):
    name: str
    start: int
    end: int


class Text(NamedTuple):
    start: int
    end: int
    raw: bool = False  # the content of <script> and its like


class Comment(NamedTuple):
    """A doctype or a processing instruction too."""

    start: int
    end: int


class CutOffTag(NamedTuple):
    """A tag that never ends. Browsers drop it, and with it the rest of the file."""

    start: int
    end: int


Token = StartTag | EndTag | Text | Comment | CutOffTag


def tokenize(text: str, syntax: Syntax = HTML_SYNTAX, start: int = 0, end: int | None = None) -> Iterator[Token]:
    """The tokens cover `text[start:end]` without gap or overlap."""
    end = len(text) if end is None else end
    position, foreign_depth = start, 0
    while position < end:
        opening = OPENING.search(text, position, end)
        if not opening:
            yield Text(position, end)
            return
        if opening.start() > position:
            yield Text(position, opening.start())
        token = _token_at(text, opening.start(), end, syntax, foreign_depth > 0)
        yield token
        position = token.end

        if isinstance(token, EndTag) and token.name in FOREIGN_ROOTS:
            foreign_depth = max(0, foreign_depth - 1)
        elif isinstance(token, StartTag):
            foreign_depth += token.name in FOREIGN_ROOTS and not token.self_closing
            is_closed = token.self_closing and (syntax.closes_itself or foreign_depth > 0)
            if token.name in RAW_TEXT_ENDS and not is_closed:
                closing = RAW_TEXT_ENDS[token.name].search(text, position, end)
                stop = closing.start() if closing else end
                if stop > position:
                    yield Text(position, stop, raw=True)
                position = stop


def _token_at(text: str, start: int, end: int, syntax: Syntax, in_foreign: bool) -> Token:
    is_end_tag = text[start + 1] == "/"
    name_start = start + 1 + is_end_tag
    name = TAG_NAME.match(text, name_start, end)
    if not name or not (text[name_start].isascii() and text[name_start].isalpha()):
        comment = (in_foreign and CDATA.match(text, start, end)) or COMMENT.match(text, start, end)
        return Comment(start, comment.end() if comment else end)

    attributes, position = [], name.end()
    while found := ATTRIBUTE.match(text, position, end):
        group = found.lastgroup or "name"
        has_value = group != "name"
        attributes.append(
            Attribute(
                found["name"] if syntax.keeps_case else found["name"].lower(),
                found[group] if has_value else None,
                found.start("name"),
                found.end(),
                found.start(group) if has_value else found.end(),
            )
        )
        position = found.end()
    closing = TAG_END.match(text, position, end)
    if not closing:
        return CutOffTag(start, end)
    tag = name[0] if syntax.keeps_case else name[0].lower()
    if is_end_tag:
        return EndTag(tag, start, closing.end())
    return StartTag(tag, attributes, closing[0].endswith("/>"), start, closing.end())
