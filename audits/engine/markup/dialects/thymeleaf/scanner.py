"""Reads Thymeleaf's attributes as Jinja's tags, around and in place of the elements that bear them."""

import html
import re
from bisect import bisect_left

from audits.engine.markup.dialects.django.code import dictionary, quoted, split
from audits.engine.markup.dialects.django.parser import Parsed
from audits.engine.markup.dialects.django.stream import Stream
from audits.engine.markup.dialects.thymeleaf.code import SELECTED, as_jinja, assignments, field_name, numbered_id
from audits.engine.markup.parser import parse
from audits.engine.markup.tokenizer import Attribute, StartTag, Syntax
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import VOID_ELEMENTS, words
from audits.engine.source import SourceText, Span

SYNTAX = Syntax(closes_itself=True)
PREFIX = re.compile(r"(?:th:|data-th-|(?=layout:|sec:))(.+)")
INLINE = re.compile(r"\[\[(?P<text>[$*#@|].*?)\]\]|\[\((?P<markup>[$*#@|].*?)\)\]")
HIDDEN = re.compile(
    r"<!--/\*(?!/).*?\*/-->|<!--/\*/|/\*/-->", re.DOTALL
)  # a comment, or the marks around a prototype's
REFERENCE = re.compile(r"(?:~\{)?\s*([\w/.-]*)\s*(?:::\s*([^(}]*?)\s*)?(?:\((.*)\))?\s*\}?", re.DOTALL)
OWN_PART = re.compile(r"(?<=[(,=])\s*~\{\s*(?:this)?\s*::([^{}]*)\}")
SELECTOR = re.compile(r"/{0,2}(?P<mark>[#.%]?)(?P<name>[\w-]+)(?P<content>/(?:content|text)\(\))?")
INSERTS = ("replace", "layout:replace", "insert", "include", "layout:insert")
NOT_ATTRIBUTES = words(
    """if unless each switch case with object text utext errors fragment remove inline field attr attrappend
    attrprepend classappend styleappend errorclass assert ref checked selected disabled readonly required multiple
    replace insert include"""
)


def parse_thymeleaf(source: SourceText) -> Parsed:
    scanner = _Scanner(source)
    scanner.content(scanner.root, 0, len(source.text))
    return scanner.parsed()


class _Scanner(Stream):
    def __init__(self, source: SourceText) -> None:
        super().__init__(source)
        # Past the last end mark, each comment that opens would cost a search to the end of the file.
        closed = "".join(source.text.rpartition("*/-->")[:2])
        self.text = HIDDEN.sub(lambda it: " " * len(it[0]), closed) + source.text[len(closed) :]
        self._hidden = [it.span() for it in HIDDEN.finditer(closed)]
        self.root = parse(self.text, SYNTAX).root
        self._subjects: list[str] = []
        self._is_capturing = False

    def content(self, parent: Element, start: int, end: int, removed: range = range(0)) -> None:
        for number, child in enumerate(it for it in parent.child_elements if it.start >= start):
            self._plain(start, child.start)
            if number not in removed:
                self._element(child)
            start = max(start, child.end)
        self._plain(start, end)

    def _plain(self, start: int, end: int) -> None:
        for first, last in self._hidden[bisect_left(self._hidden, (start, 0)) : bisect_left(self._hidden, (end, 0))]:
            self._inlined(start, first)
            start = last
        self._inlined(start, end)

    def _inlined(self, start: int, end: int) -> None:
        for found in INLINE.finditer(self.text, start, max(start, end)):
            self.markup(start, found.start())
            code = as_jinja(found["text"] or found["markup"])
            self.output(code, self.source.span(*found.span()), is_raw=not found["text"])
            start = found.end()
        self.markup(start, end)

    def _element(self, element: Element, is_shown: bool = True) -> None:
        if not (tag := element.start_tag):
            self.content(element, element.start, element.end)
            return
        own = {found[1]: html.unescape(it.value or "") for it in tag.attributes if (found := PREFIX.fullmatch(it.name))}
        span = self.source.span(tag.start, tag.end)
        if own.get("remove") == "all" and "fragment" not in own:
            for part in (it for it in element.child_elements if "th:fragment" in it.attributes):
                self._element(part, is_shown=False)
            return
        if layout := own.get("layout:decorate") or own.get("layout:decorator"):
            self.tag("extends", quoted(_reference(layout)[0]), span)
        around = self._around(own)
        for name, code in around:
            self.tag(name, code, span)
        self._subjects += [as_jinja(own["switch"])] if "switch" in own else []
        self._rendered(element, tag, own, span)
        del self._subjects[len(self._subjects) - ("switch" in own) :]
        for name, code in reversed(around):
            self.tag(f"end{name}", "", span)
            if name == "macro" and is_shown and not code.partition("(")[2].rstrip(")"):
                self.output(code, span)  # a fragment is also shown where it stands

    def _around(self, own: dict[str, str]) -> list[tuple[str, str]]:
        """In Thymeleaf's order of precedence."""
        tags = []
        if name := own.get("fragment"):
            label, _, parameters = name.partition("(")
            tags.append(("macro", f"{_macro_name(label)}({parameters.rstrip(') ')})"))
        if name := own.get("layout:fragment"):
            tags.append(("block", _macro_name(name)))
        if "each" in own:
            names, _, items = own["each"].partition(":")
            tags.append(("for", f"{names} in ({as_jinja(items)})"))
        if (case := own.get("case", "").strip()) and self._subjects:
            tags.append(("if", f"{self._subjects[-1]} == {quoted(case) if case == '*' else as_jinja(case)}"))
        tags += [("if", f"{'not ' * (it == 'unless')}({as_jinja(own[it])})") for it in ("if", "unless") if it in own]
        tags += [("if", f"allowed({quoted(code)})") for name, code in own.items() if name.startswith("sec:authorize")]
        if "errors" in own:
            tags.append(("if", f"errors({field_name(own['errors'])})"))
        if "object" in own:
            tags.append(("with", f"{SELECTED} = {as_jinja(own['object'])}"))
        return tags + [("with", f"{name} = {code}") for name, code in assignments(own.get("with", "")).items()]

    def _rendered(self, element: Element, tag: StartTag, own: dict[str, str], span: Span) -> None:
        inserted = next((it for it in INSERTS if it in own), "")
        has_tags = not (inserted.endswith("replace") or tag.name == "th:block" or own.get("remove") == "tag")
        end = element.end_tag.start if element.end_tag else element.end
        if has_tags:
            self._start_tag(tag, own, span)
        if inserted:
            self._insert(OWN_PART.sub(lambda it: self._captured(it, span), own[inserted]), span)
        elif shown := next((it for it in ("text", "utext", "errors", "sec:authentication") if it in own), None):
            self.output(
                f"({as_jinja(own[shown])})|e" if shown != "utext" else as_jinja(own[shown]), span, shown == "utext"
            )
        elif own.get("remove") != "body":
            first_removed = 1 if own.get("remove") == "all-but-first" else len(element.children)
            self.content(element, tag.end, end, range(first_removed, len(element.children)))
        if has_tags:
            self.markup(end, element.end)
        if has_tags and tag.self_closing and tag.name not in VOID_ELEMENTS:
            self.generated(f"</{tag.name}>", span)

    def _captured(self, found: re.Match[str], span: Span) -> str:
        """Holds the parts of this file that `~{::selector}` passes to a layout, and returns the variable for them."""
        name, selector = f"part{span.start}_{found.start()}", SELECTOR.fullmatch(found[1].strip())
        if not selector or self._is_capturing:
            self.unreadable("This fragment's selector is not read.", span)
            return "~{}"
        self._is_capturing = True
        self.tag("set", name, span)
        for part in (it for it in self.root.descendants() if _is_selected(it, selector["mark"], selector["name"])):
            if part.start_tag and (selector["content"] or part.tag == "body"):
                self.content(part, part.start_tag.end, part.end_tag.start if part.end_tag else part.end)
            else:
                self._element(part)
        self.tag("endset", "", span)
        self._is_capturing = False
        return f"${{{name}}}"

    def _insert(self, code: str, span: Span) -> None:
        file, fragment, given = _reference(code)
        parts = [it for it in split(given, ",") if it]
        named = {name: value for it in parts for name, value in assignments(it).items()}
        if not file and not fragment:
            self.output(as_jinja(code), span, is_raw=True)
        elif not fragment:
            self.tag("include", f"{quoted(file)} with {dictionary(named)}", span)
        else:
            name = _macro_name(fragment)
            if file not in ("", "this"):
                self.tag("from", f"{quoted(file)} import {name}", span)
            self.tag("with", ", ".join(f"{key} = {value}" for key, value in named.items()), span)
            listed = [f"{key}={value}" for key, value in named.items()] or list(map(as_jinja, parts))
            self.output(f"{name}({', '.join(listed)})", span)
            self.tag("endwith", "", span)

    def _start_tag(self, tag: StartTag, own: dict[str, str], span: Span) -> None:
        written = {it.name: it for it in tag.attributes}
        values = {name: as_jinja(code) for name, code in own.items() if name not in NOT_ATTRIBUTES and ":" not in name}
        values |= assignments(own.get("attr", ""))
        if both := values.pop("alt-title", None):
            values |= {"alt": both, "title": both}
        if "field" in own:
            name, is_numbered = field_name(own["field"]), _value(written.get("type")) in ("checkbox", "radio")
            values |= {"name": name} | (
                {} if "id" in (*written, *values) else {"id": numbered_id(name) if is_numbered else name}
            )
        for kind, joined in (("attrappend", "({0}) ~ ({1})"), ("attrprepend", "({1}) ~ ({0})")):
            for name, code in assignments(own.get(kind, "")).items():
                values[name] = joined.format(values.get(name) or quoted(_value(written.get(name))), code)
        if "classappend" in own:
            written_class = values.get("class") or quoted(_value(written.get("class")))
            values["class"] = f"({written_class}) ~ ' ' ~ ({as_jinja(own['classappend'])})"
        at = tag.start
        for attribute in (it for it in tag.attributes if it.name in values or PREFIX.fullmatch(it.name)):
            self.markup(at, attribute.start)
            at = attribute.end
        closing = tag.end - (2 if tag.self_closing else 1)
        self.markup(at, closing)
        for name, code in values.items():
            self.generated(f' {name}="', span)
            self.output(code, span)
            self.generated('"', span)
        # `<a th:text="…" />` gets content, so it is written with an end tag.
        self.markup(closing if tag.name in VOID_ELEMENTS else tag.end - 1, tag.end)


def _is_selected(element: Element, mark: str, name: str) -> bool:
    attributes = element.attributes
    if mark in ("#", "."):
        return name in attributes.get("id" if mark == "#" else "class", "").split()
    return name in (element.tag, attributes.get("th:ref"), attributes.get("th:fragment", "").partition("(")[0].strip())


def _value(attribute: Attribute | None) -> str:
    return (attribute.value or "") if attribute else ""


def _reference(code: str) -> tuple[str, str, str]:
    """The parts of `~{file :: fragment(arguments)}`. They are empty where an expression decides."""
    found = REFERENCE.fullmatch(code.strip())
    return (found[1], found[2] or "", found[3] or "") if found else ("", "", "")


def _macro_name(fragment: str) -> str:
    return "fragment_" + re.sub(r"\W", "_", fragment.strip())
