"""Splits a Django or Jinja template into markup, `{{ outputs }}` and `{% tags %}`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from audits.engine.markup.dialects.django.code import is_expression
from audits.engine.markup.dialects.django.foreign import SERVER_OPENING, foreign_region
from audits.engine.markup.dialects.django.places import Place, Position, Tracker
from audits.engine.markup.dialects.literals import STRING
from audits.engine.markup.pieces import Generated, Markup, Unreadable, Value, markup
from audits.engine.source import SourceText, Span

# Each one may cost a search to the end of the file.
MAX_BROKEN_TAGS = 50

OPENING = re.compile(rf"\{{[{{%#]|{SERVER_OPENING}")
PLAIN = rf"""{STRING}|[^"'{{}}]"""
DICTIONARY_DEPTH = 10
DICTIONARY = rf"\{{(?>{PLAIN}|" * DICTIONARY_DEPTH + "(?!)" + r")*+\}" * DICTIONARY_DEPTH
OUTPUT = re.compile(rf"\{{\{{[-+]?(?P<code>(?>(?!-\}}\}})(?:{PLAIN})|{DICTIONARY})*+)-?\}}\}}", re.DOTALL)
TAG = re.compile(
    rf"""\{{%[-+~]?\s*+(?P<name>[\w#/][\w.:-]*+(?<!-)|\w+)(?P<code>(?>{STRING}|(?![-+~]?%\}}|\{{%)[^"'])*+)[-+~]?%\}}""",
    re.DOTALL,
)
BROKEN = re.compile(r"""..(?>[^<>"'}\n]|(?<=[\s:(=,])(?:"[^"<>\n]*+"|'[^'<>\n]*+'))*+\}*""")
CLIENT_VALUE = re.compile(r"\{\{[^{}<>]*+\}\}")
SKIPPED_UP_TO = {name: rf"\{{%[-+~]?\s*+end{name}" for name in ("comment", "verbatim", "raw")}


class Output(NamedTuple):
    code: str
    span: Span
    position: Position


class Tag(NamedTuple):
    name: str
    code: str  # what follows the name
    span: Span
    position: Position


Token = Markup | Generated | Value | Unreadable | Output | Tag


def tokens_of(source: SourceText, checks_code: bool = True, start: int = 0) -> Iterator[Token]:
    """Without `checks_code` it reads a language that has Jinja's delimiters and expressions of its own."""
    return _Lexer(source, checks_code).tokens(start)


class _Lexer(Tracker):
    def __init__(self, source: SourceText, checks_code: bool) -> None:
        super().__init__()
        self.source = source
        self.text = source.text
        self.checks_code = checks_code
        self.broken_tags = 0
        self.comment_end = 0

    def tokens(self, start: int) -> Iterator[Token]:
        text, trims = self.text, False
        while opening := OPENING.search(text, start):
            at = opening.start()
            yield from self._markup(start, at, trims, text.startswith("-", at + 2) and text[at] == "{")
            tokens, start = self._read(at)
            yield from tokens
            trims = text.endswith(("-%}", "-}}", "-#}"), 0, start)
        yield from self._markup(start, len(text), trims)

    def _markup(self, start: int, end: int, trims_start: bool = False, trims_end: bool = False) -> Iterator[Markup]:
        if trims_start:
            start = end - len(self.text[start:end].lstrip())
        if trims_end:
            end = start + len(self.text[start:end].rstrip())
        if end > start:
            self.pass_text(self.text, start, end)
            yield markup(self.source, start, end)

    def _read(self, at: int) -> tuple[list[Token], int]:
        text = self.text
        if text.startswith("{#", at):
            return self._comment(at)
        if self.broken_tags >= MAX_BROKEN_TAGS:
            return self._unreadable("Too many tags are broken, so the rest was not read.", at, len(text))
        if text.startswith("{%", at):
            tag = TAG.match(text, at)
            return self._tag(tag) if tag else self._broken(at)
        if self.position.place is Place.UNSEEN:
            return self._as_written(at)
        if (self.checks_code or text[at] == "<") and (foreign := foreign_region(text, at)):
            return self._unreadable(foreign[1], at, foreign[0])
        output = OUTPUT.match(text, at)
        if not output:
            return self._broken(at)
        if self.checks_code and not is_expression(output["code"]):
            return self._unreadable("This is not an expression of Django or Jinja.", at, output.end())
        return [Output(output["code"].strip(), self.source.span(*output.span()), self.position)], output.end()

    def _comment(self, at: int) -> tuple[list[Token], int]:
        if 0 <= self.comment_end < at + 2:
            self.comment_end = self.text.find("#}", at + 2)
        end = self.comment_end
        # Minified CSS has `{#id`. To Django that is text, unless the line also ends a comment.
        is_css = self.position.place is not Place.TEXT and self.text.find("\n", at, min(end, at + 500)) >= 0
        if end < 0 or (is_css and self.text[at + 2].isalpha()):
            return self._as_written(at)
        return [], end + 2

    def _tag(self, found: re.Match[str]) -> tuple[list[Token], int]:
        name, code = found["name"], found["code"].strip()
        if name in SKIPPED_UP_TO:
            label = re.escape(code) if name == "verbatim" else ""
            closing = re.compile(rf"{SKIPPED_UP_TO[name]}\s*+{label}\s*+[-+~]?%\}}").search(self.text, found.end())
            if not closing:
                return self._unreadable(f"{{% {name} %}} is never closed.", found.start(), len(self.text))
            return [] if name == "comment" else list(self._verbatim(found.end(), closing.start())), closing.end()

        self.pass_tag(name)
        return [Tag(name, code, self.source.span(*found.span()), self.position)], found.end()

    def _verbatim(self, start: int, end: int) -> Iterator[Token]:
        """Braces are kept from the server so that a script can fill them."""
        for value in CLIENT_VALUE.finditer(self.text, start, end):
            yield from self._markup(start, value.start())
            yield Value(value[0], self.source.span(*value.span()))
            start = value.end()
        yield from self._markup(start, end)

    def _broken(self, at: int) -> tuple[list[Token], int]:
        self.broken_tags += 1
        if self.position.place is Place.UNSEEN:
            return self._as_written(at)
        region = BROKEN.match(self.text, at)
        return self._unreadable("This tag is malformed or never closed.", at, region.end() if region else at + 2)

    def _as_written(self, at: int) -> tuple[list[Token], int]:
        return list(self._markup(at, at + 2)), at + 2

    def _unreadable(self, reason: str, start: int, end: int) -> tuple[list[Token], int]:
        return [Unreadable(reason, self.source.span(start, end))], end
