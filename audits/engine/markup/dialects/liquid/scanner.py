"""Reads Liquid's tags as Jinja's."""

import re

from audits.engine.markup.dialects.django.code import dictionary, quoted, split
from audits.engine.markup.dialects.django.parser import HELPER, Parsed
from audits.engine.markup.dialects.django.places import Place
from audits.engine.markup.dialects.django.stream import Stream
from audits.engine.markup.dialects.liquid.code import arguments, expression, value
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText, Span

OPENING = re.compile(r"\{[{%]")
CLOSING = {"{{": "}}", "{%": "%}"}
STATEMENT = re.compile(r"\s*+(#|\w*+)\s*+(.*)", re.DOTALL)
LINE = re.compile(r"[^\r\n]+")
SKIPPED = words("comment doc schema javascript highlight")
SILENT = words("# layout break continue increment decrement")
AROUND = {"style": "style", "stylesheet": "style"}
RENAMED = {"elsif": "elif", "endunless": "endif", "endcapture": "endset", "endtablerow": "endfor"}
RENAMED |= {"paginate": "filter", "endpaginate": "endfilter", "endform": f"end{HELPER}"}
LOOP_OPTIONS = re.compile(r"\s(?:limit|offset|cols)\s*:.*|\sreversed\b", re.DOTALL)
INCLUDED = re.compile(
    r"""('[^']*'|"[^"]*"|\{\{.*?\}\}|[^\s,]+)(?:\s+(?:with|for)\s+([^\s,]+)(?:\s+as\s+(\w+))?)?(.*)""", re.DOTALL
)
UNSEPARATED = re.compile(r"""[\w-]+\s*[:=]\s*(?:'[^']*'|"[^"]*"|[^\s,]+)""")


def parse_liquid(source: SourceText) -> Parsed:
    scanner = _Scanner(source)
    scanner.read()
    return scanner.parsed()


class _Scanner(Stream):
    def __init__(self, source: SourceText) -> None:
        super().__init__(source)
        self._cases: list[list[str]] = []  # for each open `case`: its subject, and the tag that its next `when` is

    def read(self) -> None:
        text, at = self.source.text, self.front_matter()
        while opening := OPENING.search(text, at):
            start = opening.start()
            self._between_tags(at, start)
            if (end := text.find(CLOSING[opening[0]], start + 2) + 2) < 2:
                self.unreadable("This tag is never closed.", self.source.span(start, len(text)))
                return
            code, span, at = text[start + 2 : end - 2].strip("-"), self.source.span(start, end), end
            name, rest = _statement(code)
            if opening[0] == "{{":
                self._print(code, span)
            elif name in SKIPPED or name == "raw":
                at = self._skip(name, span)
            elif name == "liquid":
                self._lines(span)
            else:
                self._tag(name, rest, span)
        self._between_tags(at, len(text))

    def _between_tags(self, start: int, end: int) -> None:
        """A hyphen in a tag removes the white space beside it. Among attributes that changes nothing."""
        text = self.source.text
        if text.endswith(("-%}", "-}}"), 0, start) and self.position.place is not Place.TAG:
            start = end - len(text[start:end].lstrip())
        if text.startswith(("{%-", "{{-"), end) and self.position.after(text, start, end).place is not Place.TAG:
            end = start + len(text[start:end].rstrip())
        self.markup(start, end)

    def _skip(self, name: str, span: Span) -> int:
        depth, text = 1, self.source.text
        for tag in re.compile(rf"\{{%-?\s*+(end){'?' * (name == 'comment')}{name}\s*+-?%\}}").finditer(text, span.end):
            if not (depth := depth + (-1 if tag[1] else 1)):
                if name == "raw":
                    self.markup(span.end, tag.start())
                return tag.end()
        self.unreadable(f"{{% {name} %}} is never closed.", self.source.span(span.start, len(text)))
        return len(text)

    def _lines(self, span: Span) -> None:
        text, comments = self.source.text, 0
        for line in LINE.finditer(text, text.index("liquid", span.start) + len("liquid"), span.end - 2):
            name, code = _statement(line[0].rstrip("-"))
            comments += (name == "comment") - (name == "endcomment")
            if name and not comments and name != "endcomment":
                self._tag(name, code, self.source.span(line.end() - len(line[0].lstrip()), line.end()))

    def _print(self, code: str, span: Span) -> None:
        if code.strip():
            self.output(expression(code), span)

    def _tag(self, name: str, code: str, span: Span) -> None:
        if name == "echo":
            self._print(code, span)
        elif name in ("render", "include", "include_relative", "include_cached", "section") and code:
            self.tag("include", _included(name, code), span)
        elif name in ("case", "when", "endcase"):
            self._case(name, code, span)
        elif tag := AROUND.get(name.removeprefix("end")):
            self.generated(f"<{'/' * name.startswith('end')}{tag}>", span)
        elif name not in SILENT:
            self.tag(*_translated(name, code), span)

    def _case(self, name: str, code: str, span: Span) -> None:
        if name == "case":
            self._cases.append([value(code), "if"])
        elif not self._cases:
            self.unreadable(f"{{% {name} %}} belongs to no open tag.", span)
        elif name == "when":
            subject, tag = self._cases[-1]
            options = (it for part in split(value(code), ",") for it in split(part, "or"))
            self.tag(tag, " or ".join(f"{subject} == {it}" for it in options), span)
            self._cases[-1][1] = "elif"
        elif self._cases.pop()[1] == "elif":
            self.tag("endif", "", span)


def _statement(code: str) -> tuple[str, str]:
    found = STATEMENT.match(code)
    return (found[1], found[2].strip()) if found else ("", "")


def _translated(name: str, code: str) -> tuple[str, str]:
    if name == "assign":
        target, _, given = code.partition("=")
        return "set", f"{value(target)} = {expression(given)}"
    if name == "capture":
        return "set", value(code.strip("'\""))
    if name == "unless":
        return "if", f"not ({value(code)})"
    if name in ("for", "tablerow"):
        return "for", value(LOOP_OPTIONS.sub("", code))
    if name == "form":
        return HELPER, f"form({dictionary(arguments(split(value(code), ','))[1])})"
    if name in ("link", "post_url"):
        return "url", quoted(code)
    return RENAMED.get(name, name), value(code)


def _included(tag: str, code: str) -> str:
    """Shopify quotes the name and passes variables. Jekyll does not, and passes the members of `include`."""
    if not (found := INCLUDED.match(code)):
        return code
    written, subject, alias, rest = found.groups()
    given = arguments([value(it) if ":" in it.partition("=")[0] else _jekyll(it) for it in UNSEPARATED.findall(rest)])[
        1
    ]
    if written[0] not in "'\"":
        is_file = "." in written and "{" not in written and tag != "render"
        name = quoted("./" * (tag == "include_relative") + written) if is_file else "name_of_include"
        return f"{name} with {dictionary({f'include_{key}': it for key, it in given.items()})}"
    if subject:
        given[alias or written[1:-1]] = value(subject)
    name = quoted("sections/" * (tag == "section") + written[1:-1])
    return f"{name} with {dictionary({value(key): it for key, it in given.items()})}"


def _jekyll(argument: str) -> str:
    name, _, code = argument.partition("=")
    return f"{name}={value(code)}"
