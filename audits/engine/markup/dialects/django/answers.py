import re
from collections.abc import Iterator

from audits.engine.markup.dialects.answers import (
    BadExpression,
    Local,
    Malformed,
    Names,
    Parts,
    ServerExpressions,
    declared_names,
)
from audits.engine.markup.dialects.django.code import filters
from audits.engine.markup.dialects.django.expressions import DEFAULTS, GIVES_TEXT, KEEPS_TEXT
from audits.engine.markup.dialects.django.lexer import Output, Tag, tokens_of
from audits.engine.markup.dialects.literals import STRING
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText

DJANGO_VALUE = rf"(?:{STRING}|_\((?:{STRING})\)|\d+(?:\.\d+)?|[^\W\d_]\w*(?:\.[^\W_]\w*)*)"
DJANGO_EXPRESSION = re.compile(rf"{DJANGO_VALUE}(?:\s*\|\s*\w+(?::{DJANGO_VALUE})?)*")
SERVER_BLOCKS = {"for": r"^(.*?)\sin\s", "with": r"(\w+)\s*=|\sas\s+(\w+)", "macro": r"\((.*)"}


class DjangoExpressions(ServerExpressions):
    built_in_names = words("forloop")
    built_in_filters = KEEPS_TEXT | GIVES_TEXT | DEFAULTS
    escapes_strings = False

    def names_in(self, code: str) -> Names:
        if not DJANGO_EXPRESSION.fullmatch(code):
            raise Malformed
        subject, applied = filters(code)
        values = (re.match(r"[^\W\d]\w*", it) for it in (subject, *(it.argument for it in applied)))
        return Names([it[0] for it in values if it], [it.name for it in applied])

    def locals_in(self, source: SourceText) -> list[Local]:
        found, opened = [], []
        for tag in (it for it in tokens_of(source) if isinstance(it, Tag)):
            if tag.name in SERVER_BLOCKS:
                opened.append(tag)
            elif opened and tag.name == f"end{opened[-1].name}":
                opening = opened.pop()
                names = declared_names(re.finditer(SERVER_BLOCKS[opening.name], opening.code, re.DOTALL))
                found += [Local(it, opening.span.start, tag.span.start) for it in names]
        return found

    def code_in(self, source: SourceText) -> Iterator[tuple[int, str]]:
        return ((it.span.start, it.code) for it in tokens_of(source) if isinstance(it, Tag | Output))

    def parts(self, answer: str) -> Parts:
        if "{%" in answer:
            raise BadExpression('A tag is not an expression. To translate words, write {{ _("your words") }}.')
        return super().parts(answer)


EXPRESSIONS = DjangoExpressions()
