"""Builds the neutral tree from tokens. Unlike a browser it never moves or drops an element."""

import re
from dataclasses import dataclass

from audits.engine.errors import FileError
from audits.engine.limits import MAX_ELEMENT_DEPTH
from audits.engine.markup.characters import unescape
from audits.engine.markup.tokenizer import HTML_SYNTAX, Comment, CutOffTag, EndTag, StartTag, Syntax, Text, tokenize
from audits.engine.markup.tree import UNKNOWN_TAG, Element
from audits.engine.markup.unknowns import UNKNOWN_MARKUP
from audits.engine.markup.vocabulary import BLOCK_ELEMENTS, HEADINGS, VOID_ELEMENTS, words

DOCTYPE = re.compile(r"<!doctype\s", re.IGNORECASE)
CELLS = words("td th")
SECTIONS = words("thead tbody tfoot")
# A start tag ends the nearest open element among the first set, unless one of the second stands between.
IMPLIED_ENDS = {
    "li": (words("li"), words("ul ol menu table template")),
    **dict.fromkeys(("dt", "dd"), (words("dt dd"), words("dl table template"))),
    **dict.fromkeys(CELLS, (CELLS, words("tr table template"))),
    "tr": (words("tr"), SECTIONS | words("table template")),
    **dict.fromkeys(SECTIONS, (SECTIONS | words("caption colgroup"), words("table template"))),
    "option": (words("option"), words("select datalist optgroup")),
    "optgroup": (words("optgroup"), words("select")),
    "a": (words("a"), BLOCK_ELEMENTS | CELLS | words("template")),
    "body": (words("head"), words("html")),
}


@dataclass
class Document:
    root: Element
    has_doctype: bool = False
    cut_off_at: int | None = None  # where a tag, comment or raw element that never ends swallows the rest

    @property
    def is_page(self) -> bool:
        """A whole page, as against a fragment of one."""
        return self.has_doctype or any(child.tag == "html" for child in self.root.child_elements)


def parse(text: str, syntax: Syntax = HTML_SYNTAX, start: int = 0, end: int | None = None) -> Document:
    end = len(text) if end is None else end
    builder = _Builder(text, syntax, Document(Element("#root", start=start, end=end)))
    for token in tokenize(text, syntax, start, end):
        match token:
            case StartTag():
                builder.open(token)
            case EndTag():
                builder.close(token)
            case Text():
                builder.add_text(token, is_last=token.end == end)
            case Comment():
                builder.note_comment(token)
            case CutOffTag():
                builder.document.cut_off_at = token.start
    builder.close_from(1, end)
    return builder.document


class _Builder:
    def __init__(self, text: str, syntax: Syntax, document: Document) -> None:
        self.text = text
        self.syntax = syntax
        self.document = document
        self.stack = [document.root]

    def open(self, tag: StartTag) -> None:
        if self.syntax.implies_end_tags:
            self._close_implied(tag)
        attributes: dict[str, str] = {}
        for attribute in tag.attributes:
            attributes.setdefault(attribute.name, unescape(attribute.value or ""))
        element = Element(tag.name, attributes, start=tag.start, end=tag.end, start_tag=tag)
        self.stack[-1].append(element)
        if tag.name in VOID_ELEMENTS or (tag.self_closing and self._may_close_itself(element)):
            return
        self.stack.append(element)
        if len(self.stack) > MAX_ELEMENT_DEPTH + 1:
            raise FileError(f"Elements are nested deeper than the limit of {MAX_ELEMENT_DEPTH}.")

    def close(self, tag: EndTag) -> None:
        names = HEADINGS if tag.name in HEADINGS else (tag.name,)
        for depth in range(len(self.stack) - 1, 0, -1):
            element = self.stack[depth]
            if element.tag in names:
                self.close_from(depth, tag.start)
                element.end, element.end_tag = tag.end, tag
                return

    def close_from(self, depth: int, offset: int) -> None:
        for element in self.stack[depth:]:
            element.end = offset
        del self.stack[depth:]

    def add_text(self, token: Text, is_last: bool) -> None:
        parent, position = self.stack[-1], token.start
        if token.raw:
            content = self.text[token.start : token.end]
            parent.append(unescape(content) if parent.tag in ("title", "textarea") else content)
            if is_last:
                self.document.cut_off_at = parent.start
            return
        for unknown in UNKNOWN_MARKUP.finditer(self.text, token.start, token.end):
            self._add_words(position, unknown.start())
            parent.append(Element(UNKNOWN_TAG, {}, [unknown[0]], start=unknown.start(), end=unknown.end(), opaque=True))
            position = unknown.end()
        self._add_words(position, token.end)

    def note_comment(self, token: Comment) -> None:
        if DOCTYPE.match(self.text, token.start):
            self.document.has_doctype = True
        elif self.text.startswith("<!--", token.start) and not self.text.endswith(("-->", "--!>"), 0, token.end):
            self.document.cut_off_at = token.start

    def _add_words(self, start: int, end: int) -> None:
        if end > start:
            self.stack[-1].append(unescape(self.text[start:end]))

    def _may_close_itself(self, element: Element) -> bool:
        return self.syntax.closes_itself or any(it.tag in ("svg", "math") for it in (element, *self.stack))

    def _close_implied(self, tag: StartTag) -> None:
        if tag.name in BLOCK_ELEMENTS and self.stack[-1].tag == "p":
            self.close_from(len(self.stack) - 1, tag.start)
        if tag.name not in IMPLIED_ENDS:
            return
        ended, boundary = IMPLIED_ENDS[tag.name]
        for depth in range(len(self.stack) - 1, 0, -1):
            name = self.stack[depth].tag
            if name in ended:
                self.close_from(depth, tag.start)
            # A component may render a list or table of its own.
            if name in ended or name in boundary or "-" in name or not name.islower():
                return
