"""Reads Blade's directives as Jinja's tags."""

import re

from audits.engine.markup.dialects.django.code import entries, literal, split
from audits.engine.markup.dialects.django.lexer import Tag
from audits.engine.markup.dialects.django.parser import DEFAULT, LAYOUT
from audits.engine.markup.dialects.django.stream import Stream
from audits.engine.markup.dialects.django.switches import Case, branches_of
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText, Span

SILENT = words(
    """csrf method break continue use inject once endonce fragment endfragment aware dd dump checked selected disabled
    readonly required"""
)
LOOPS = words("foreach forelse for while")
ENDS_SECTION = words("endsection stop show append overwrite endpush endprepend endPushOnce endPrependOnce endPushIf")
PUSHES = words("push prepend pushOnce prependOnce pushIf")
CONDITIONS = {"if": "{}", "unless": "not ({})", "isset": "{} is defined", "empty": "not ({})"}
INCLUDES = {"include": 0, "includeIf": 0, "includeFirst": 0, "includeWhen": 1, "includeUnless": 1, "each": 0}
RENAMED = {"else": "else", "endcomponent": f"end{LAYOUT}", "endslot": "endset"}
OTHERS = words("extends section yield parent props class style lang switch case default endswitch component slot")
KNOWN = {*SILENT, *LOOPS, *ENDS_SECTION, *PUSHES, *CONDITIONS, *INCLUDES, *RENAMED, *OTHERS, "elseif"}
KNOWN |= {f"end{it}" for it in (*LOOPS, *CONDITIONS)}
MAY_END_WITH_ENDIF = words("hasSection sectionMissing auth guest can cannot canany env production")
END = re.compile(r"@end(\w+)")


class Directives(Stream):
    """Any other directive with an end, such as `@auth` or one of the app's own, is a condition."""

    def __init__(self, source: SourceText) -> None:
        super().__init__(source)
        self._switches: list[tuple[str, dict[int, Case]]] = []  # the open ones: each subject, and its cases by token
        self.ended = {it.lower() for it in END.findall(source.text)}

    def directive(self, name: str, given: list[str], span: Span) -> None:
        first = given[0] if given else "None"
        if name in SILENT:
            return
        if name in ("switch", "case", "default", "endswitch"):
            self._switch(name, given, span)
        elif name in INCLUDES:
            self._include(name, given, span)
        elif name in ("section", "yield", *PUSHES, *ENDS_SECTION):
            self._section(name, given, span)
        elif name == "props":
            self._properties(first, span)
        elif name in ("class", "style"):
            self.generated(" ", span)
            self.output(f"{name}_attribute({first})", span)
        elif name in ("lang", "parent"):
            self.output(f"__({first})" if name == "lang" else "super()", span)
        elif tag := self._control(name, given):
            self.tag(*tag, span)
        else:
            self.output(f"{name}({', '.join(given)})", span, is_raw=True)

    def _control(self, name: str, given: list[str]) -> tuple[str, str] | None:
        first, called = given[0] if given else "None", f"({', '.join(given)})" * bool(given)
        fixed = {
            "extends": ("extends", first),
            "elseif": ("elif", first),
            "component": (LAYOUT, f"{first} with {given[1]}" if given[1:] else first),
            "slot": ("set", f"{literal(first)} = {given[1]}" if given[1:] else f"{literal(first)}"),
        }
        if name in fixed or name in RENAMED:
            return fixed.get(name) or (RENAMED[name], "")
        if name in CONDITIONS:
            return ("if", CONDITIONS[name].format(first)) if given else ("empty", "")
        if name.startswith("end"):
            return "endfor" if name[3:] in LOOPS else "endif", ""
        if name.startswith("else"):
            return "elif", name[4:] + called
        return ("if", name + called) if self.has_end(name) else None

    def has_end(self, name: str) -> bool:
        return name.lower() in self.ended or name in MAY_END_WITH_ENDIF

    def _switch(self, name: str, given: list[str], span: Span) -> None:
        """The cases get their conditions at the end, when it is known which of them fall through."""
        subject, cases = self._switches[-1] if self._switches else ("", {})
        if name == "switch":
            self._switches.append(("".join(given[:1]), {}))
            self.tag("if", "False", span)
        elif name == "endswitch":
            del self._switches[-1:]
            for at, (tag, code) in zip(cases, branches_of(subject, [*cases.values()]), strict=True):
                if isinstance(written := self.tokens[at], Tag):
                    self.tokens[at] = written._replace(name=tag, code=code)
            self.tag("endif", "", span)
        else:
            if (last := next(reversed(cases), None)) is not None:
                between = self.source.text[self.tokens[last].span.end : span.start]
                cases[last] = cases[last]._replace(falls_through=not between.strip())
            cases[len(self.tokens)] = Case(given[0] if given else None, falls_through=False)
            self.tag("elif", "case", span)

    def _include(self, name: str, given: list[str], span: Span) -> None:
        view, passed, *_ = [*given[INCLUDES[name] :], "None", "None"]
        if INCLUDES[name] and given:
            self.tag("if", given[0] if name == "includeWhen" else f"not ({given[0]})", span)
        self.tag("include", view if name == "each" or passed == "None" else f"{view} with {passed}", span)
        if INCLUDES[name] and given:
            self.tag("endif", "", span)

    def _section(self, name: str, given: list[str], span: Span) -> None:
        """What is pushed has no one place, so it is a block that no layout shows, and is audited by itself."""
        if name not in ENDS_SECTION:
            label = None if name in PUSHES or not given else literal(given[0])
            self.tag("block", re.sub(r"\W", "_", label or f"pushed{span.start}"), span)
        if name in ("section", "yield") and given[1:]:
            self.output(given[1], span)
        if name in ENDS_SECTION or name == "yield" or (name == "section" and given[1:]):
            self.tag("endblock", "", span)

    def _properties(self, code: str, span: Span) -> None:
        """At a use, a property that is not passed has its default. In the component's own audit it is unknown."""
        for part in filter(None, split(code[1:-1], ",")):
            name, default = (
                next(iter((entries(f"{{{part}}}") or {}).items())) if ":" in part else (literal(part), "None")
            )
            if name and name.isidentifier():
                self.tag(DEFAULT, f"{name} = {default}", span)
