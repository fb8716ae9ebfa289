"""Finds Blade's echoes, directives and component tags. Their code is PHP."""

import re

from audits.engine.markup.dialects.blade.directives import KNOWN, LOOPS, Directives
from audits.engine.markup.dialects.django.code import dictionary, quoted
from audits.engine.markup.dialects.django.parser import COMPONENT, Parsed
from audits.engine.markup.dialects.django.places import Place
from audits.engine.markup.dialects.grammars import Syntax
from audits.engine.markup.dialects.literals import STRING
from audits.engine.markup.dialects.php.code import arguments_of, as_jinja, parse_code
from audits.engine.markup.dialects.php.statements import SYNTAX_ERROR, Statements, loop_of
from audits.engine.source import SourceText

OPENING = re.compile(
    r"@?\{\{(?:--)?|\{!!|<\?(?:php\b|=)|(?<![\w@])@(?P<name>\w++)|<(?P<slash>/?)(?P<tag>x[-:][\w.:-]++)"
)
CLOSING = {"{{--": "--}}", "{{": "}}", "@{{": "}}", "@{{--": "}}", "{!!": "!!}", "<?php": "?>", "<?=": "?>"}
BRACKET = re.compile(rf"{STRING}|[()]", re.DOTALL)
BEFORE_ARGUMENTS = re.compile(r"[ \t]*+\(")
ECHO = r"\{\{(?P<code>.*?)\}\}|\{!!(?P<raw>.*?)!!\}"
ECHOES = re.compile(ECHO, re.DOTALL)
ATTRIBUTE = re.compile(
    r"""\s*+(?:(?P<end>/?>)|\{\{.*?\}\}|(?P<name>[^\s=>/("']++)
        (?:=(?:"(?P<double>(?>\{\{.*?\}\}|[^"])*+)"|'(?P<single>[^']*+)'|(?P<bare>[^\s>]++)))?)""",
    re.DOTALL | re.VERBOSE,
)


def parse_blade(source: SourceText) -> Parsed:
    scanner = _Scanner(source)
    scanner.read()
    return scanner.parsed()


class _Scanner(Directives):
    def read(self) -> None:
        text, at = self.source.text, 0
        while found := OPENING.search(text, at):
            self.markup(at, found.start())
            reader = self._directive if found["name"] else self._component if found["tag"] else self._echo
            if (at := reader(found)) < 0:
                self.unreadable("This is never closed.", self.source.span(found.start(), len(text)))
                return
        self.markup(at, len(text))

    def _echo(self, found: re.Match[str]) -> int:
        text, closing = self.source.text, CLOSING[found[0]]
        if (end := text.find(closing, found.end())) < 0:
            return -1
        span = self.source.span(found.start(), end + len(closing))
        if found[0] == "<?php":
            Statements(self).read(parse_code(text, found.end(), end))
        elif found[0].startswith("@"):
            self.output(f"shown_by_script({quoted(text[found.end() : end].strip())})|striptags", span)
        elif found[0] != "{{--":
            for node in self._arguments(found.end(), end)[:1]:
                self.output(_with_own_attributes(node), span, is_raw=found[0] != "{{")
        return span.end

    def _arguments(self, start: int, end: int) -> list[Syntax]:
        root = parse_code(self.source.text, start, end, "f(", ");")
        if root.raw.has_error:
            self.unreadable(SYNTAX_ERROR, self.source.span(start - 1, end))
            return []
        return arguments_of(next(root.find("function_call_expression")))

    def _directive(self, found: re.Match[str]) -> int:
        text, name, end = self.source.text, found["name"], found.end()
        opening = BEFORE_ARGUMENTS.match(text, end)
        if name in ("php", "verbatim") and not (opening and name == "php"):
            if (stop := text.find(f"@end{name}", end)) >= 0:
                Statements(self).read(parse_code(text, end, stop)) if name == "php" else self.markup(end, stop)
            return stop + len(f"@end{name}") if stop >= 0 else -1
        if not self._is_directive(name, found.start(), has_arguments=bool(opening)):
            self.markup(found.start(), end)
            return end
        start = stop = end
        if opening and name != "else" and not name.startswith("end"):
            start, stop = opening.end(), self._closing_bracket(opening.end())
            if (end := stop + 1) == 0:
                return -1
        span = self.source.span(found.start(), end)
        if name == "php":
            Statements(self).read(parse_code(text, start, stop))
        elif name in LOOPS:
            loops = parse_code(text, start, stop, "foreach(", ");").find("foreach_statement")
            self.tag("for", next(map(loop_of, loops), "_ in repeats"), span)
        else:
            self.directive(name, list(map(as_jinja, self._arguments(start, stop))) if stop > start else [], span)
        return end

    def _is_directive(self, name: str, at: int, has_arguments: bool) -> bool:
        """Blade leaves alone what it does not know, such as Alpine's `@click` and CSS's `@media`."""
        if self.source.text.startswith(("=", "."), at + len(name) + 1) and self.position.place is Place.TAG:
            return False
        if name in KNOWN or name == "php" or self.has_end(re.sub(r"^(?:end|else)", "", name)):
            return True
        is_alone = self.source.text[max(0, at - 1)].isspace() and name.lower() != name
        return self.position.place is Place.TEXT and (has_arguments or is_alone)

    def _closing_bracket(self, start: int) -> int:
        depth = 1
        for found in BRACKET.finditer(self.source.text, start):
            if not (depth := depth + (found[0] == "(") - (found[0] == ")")):
                return found.start()
        return -1

    def _component(self, found: re.Match[str]) -> int:
        text, at, attributes = self.source.text, found.end(), dict[str, str]()
        while (attribute := ATTRIBUTE.match(text, at)) and not attribute["end"]:
            at = attribute.end()
            if BEFORE_ARGUMENTS.match(text, at) and (at := self._closing_bracket(text.index("(", at) + 1) + 1) == 0:
                return -1
            attributes |= self._attribute(attribute)
        if not attribute:
            return -1
        span, is_slot = self.source.span(found.start(), attribute.end()), re.match(r"x-slot(?::|$)", found["tag"])
        if is_slot and not found["slash"]:
            label = found["tag"].partition(":")[2] or attributes.get("name", "'slot'").strip("'")
            self.tag("set", re.sub(r"\W+(\w?)", lambda it: it[1].upper(), label), span)
        elif not found["slash"]:
            self.tag(COMPONENT, f"{quoted(found['tag'])} with {dictionary(attributes)}", span)
        if found["slash"] or attribute["end"] == "/>":
            self.tag("endset" if is_slot else f"end{COMPONENT}", "", span)
        return span.end

    def _attribute(self, found: re.Match[str]) -> dict[str, str]:
        name, group = found["name"], found.lastgroup or "name"
        if not name or (name.startswith("@") and group == "name"):
            return {"class": "classes"} if name == "@class" else {"**": "further_attributes"}
        if group == "name":
            return {name[2:]: name[2:]} if name.startswith(":$") else {name: "True"}
        start, end = found.span(group)
        if name.startswith(":") and not name.startswith("::"):
            code = next(map(as_jinja, self._arguments(start, end)), "None")
            return {"**" if name == ":attributes" else name[1:]: code}
        parts, text = [], self.source.text
        for echo in ECHOES.finditer(text, start, end):
            codes = (f"({as_jinja(it)})" for it in self._arguments(*echo.span(echo.lastgroup or 0)))
            parts += [quoted(text[start : echo.start()]), *codes]
            start = echo.end()
        parts = [it for it in (*parts, quoted(text[start:end])) if it != "''"]
        return {name.replace("::", ":"): " ~ ".join(parts) or "''"}


def _with_own_attributes(node: Syntax) -> str:
    """`$attributes->merge([…])->class([…])` is the caller's attributes, and then the component's own."""
    own, inner = [], node
    while inner.kind == "member_call_expression" and (owner := inner.get("object")):
        method, given = inner.code_of("name"), next(map(as_jinja, arguments_of(inner)), "None")
        if method not in ("merge", "class", "except", "whereDoesntStartWith", "twMerge"):
            return as_jinja(node)
        own += {"merge": [given], "class": [dictionary({"class": "classes"})]}.get(method, [])
        inner = owner
    if inner.code != "$attributes":
        return as_jinja(node)
    return f"attributes ~ own_attributes({', '.join(['attributes_class', *own])})"
