"""Collects the Jinja tags that another language's template stands for, each with the span of its own source."""

import re

from audits.engine.markup.dialects.django.code import quoted
from audits.engine.markup.dialects.django.lexer import Output, Tag, Token
from audits.engine.markup.dialects.django.parser import LAYOUT, Parsed, nest
from audits.engine.markup.dialects.django.places import Place, Tracker
from audits.engine.markup.pieces import Generated, Unreadable, markup
from audits.engine.source import SourceText, Span

FRONT_MATTER = re.compile(r"---(?:js|json)?[ \t]*\r?\n(.*?)^---[ \t]*\r?$\n?", re.DOTALL | re.MULTILINE)
LAYOUT_KEY = re.compile(r"""^[ \t]{0,2}["']?layout["']?:[ \t]*["']?([\w./-]+)""", re.MULTILINE)


class Stream(Tracker):
    def __init__(self, source: SourceText) -> None:
        super().__init__()
        self.source = source
        self.tokens: list[Token] = []
        self._layout: Span | None = None

    def markup(self, start: int, end: int) -> None:
        if end > start:
            self.pass_text(self.source.text, start, end)
            self.tokens.append(markup(self.source, start, end))

    def generated(self, text: str, span: Span) -> None:
        self.pass_text(text, 0, len(text))
        self.tokens.append(Generated(text, span))

    def output(self, code: str, span: Span, is_raw: bool = False) -> None:
        """Only between tags does it matter that an output is not escaped."""
        if self.position.place is not Place.UNSEEN:
            is_markup = is_raw and self.position.place is Place.TEXT
            self.tokens.append(Output(f"({code})|safe" if is_markup else code, span, self.position))

    def tag(self, name: str, code: str, span: Span) -> None:
        self.pass_tag(name)
        self.tokens.append(Tag(name, code, span, self.position))

    def unreadable(self, reason: str, span: Span) -> None:
        self.tokens.append(Unreadable(reason, span))

    def front_matter(self) -> int:
        """Puts the file into the layout that its front matter names, and returns where the rest begins."""
        if not (found := FRONT_MATTER.match(self.source.text)):
            return 0
        if (layout := LAYOUT_KEY.search(found[1])) and layout[1] not in ("null", "none", "false"):
            self._layout = self.source.span(*found.span())
            self.tag(LAYOUT, quoted(layout[1]), self._layout)
        return found.end()

    def parsed(self) -> Parsed:
        if self._layout:
            self.tag(f"end{LAYOUT}", "", self._layout)
        return nest(self.source.path, self.tokens)
