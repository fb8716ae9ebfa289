import re
from collections.abc import Iterator

from audits.engine.markup.dialects.answers import (
    NAME,
    BadExpression,
    Code,
    Local,
    Malformed,
    Names,
    Parts,
    ServerExpressions,
    only_code,
)
from audits.engine.markup.dialects.javascript.answers import script_names
from audits.engine.markup.dialects.javascript.outline import Outliner, every_tag
from audits.engine.markup.dialects.spelling import Spelling
from audits.engine.markup.dialects.thymeleaf.code import OPENING, closing_brace
from audits.engine.source import SourceText

WRAPPED = re.compile(r"([$*#])\{(.*)\}")
MESSAGE = re.compile(r"([\w.-]+)(?:\((.*)\))?")
# Spring's operators and Thymeleaf's utility objects, each with JavaScript that parses as it does.
AS_SCRIPT = {r"\?:|\b(?:and|or|eq|ne|lt|gt|le|ge)\b": "||", r"\bnot\b": "!", r"#\w+": "null"}
# What JavaScript has and Spring has not, and what would end the expression's place or be run twice.
FOREIGN = re.compile(r'[`"]|[=!]==|\?\?|__|\]\]|(?<!\|)\|(?!\|)')
DECLARES = {"each": r"^([^:]*):", "with": r"(?:^|,)\s*(\w+)\s*=(?!=)"}


class ThymeleafExpressions(ServerExpressions):
    def names_in(self, code: str) -> Names:
        wrapped = WRAPPED.fullmatch(code)
        mark, inner = wrapped.groups() if wrapped else ("$", code)
        if FOREIGN.search(code):
            raise Malformed
        if mark == "#":
            if not (message := MESSAGE.fullmatch(inner)):
                raise Malformed
            given = [self.names_in(it.strip()) for it in message[2].split(",")] if message[2] else []
            return Names([f"#{{{message[1]}}}", *(name for it in given for name in it.variables)], [])
        for pattern, script in AS_SCRIPT.items():
            inner = re.sub(pattern, script, inner)
        if re.search("[{}]", inner):
            raise Malformed
        return script_names(inner)

    def locals_in(self, source: SourceText) -> list[Local]:
        return [
            Local(name, tag.opening.start, tag.end_in(source.text))
            for tag in every_tag(Outliner(source).read())
            for kind, pattern in DECLARES.items()
            for names in re.findall(pattern, tag.value(f"th:{kind}", f"data-th-{kind}") or "")
            for name in NAME.findall(names)
        ]

    def code_in(self, source: SourceText) -> Iterator[tuple[int, str]]:
        text = source.text
        return ((it.start(), text[it.end() : closing_brace(text, it.end())]) for it in OPENING.finditer(text))

    def marked_parts(self, answer: str) -> Parts:
        answer = re.sub(r"^\|(.*)\|$", r"\1", re.sub(r"\[\[(.*?\})\]\]", r"\1", answer))
        parts, at = Parts(), 0
        while found := OPENING.search(answer, at):
            end = closing_brace(answer, found.end()) + 1
            parts, at = [*parts, answer[at : found.start()], Code(answer[found.start() : end])], end
        return [*parts, answer[at:]] if parts else [Code(answer)]

    def output(self, code: str, before: str, after: Parts) -> str:
        return f"[[{_wrapped(code)}]]"

    def as_attribute(self, name: str, quote: str, parts: Parts, is_on_component: bool) -> str:
        if alone := only_code(parts):
            return f'th:{name}="{_wrapped(alone)}"'
        if any(re.search(r"\||__", it if isinstance(it, str) else it.text) for it in parts):
            raise BadExpression("Thymeleaf cannot join words that hold “|” or “__” with an expression.")
        joined = "".join(Spelling().text(it) if isinstance(it, str) else _wrapped(it.text) for it in parts)
        return f'th:{name}="|{joined}|"'


def _wrapped(code: str) -> str:
    return code if WRAPPED.fullmatch(code) else f"${{{code}}}"


EXPRESSIONS = ThymeleafExpressions()
