"""From an outline to pieces: blocks, snippets and the attributes of elements."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from audits.engine.markup.characters import unescape
from audits.engine.markup.dialects.javascript.bindings import Binding, declaration
from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.directives import attribute_for
from audits.engine.markup.dialects.javascript.evaluation import record_of, resolve
from audits.engine.markup.dialects.javascript.handlers import HALTING
from audits.engine.markup.dialects.javascript.outline import Block, Part, Tag
from audits.engine.markup.dialects.javascript.reader import Content, TemplateReader
from audits.engine.markup.dialects.javascript.scopes import declared_in
from audits.engine.markup.dialects.javascript.syntax import Frame, Node
from audits.engine.markup.dialects.javascript.synthetic import Record, Synthetic, constant, joined, place, unknown_named
from audits.engine.markup.dialects.javascript.values import choose, code_of, unknown
from audits.engine.markup.dialects.jsx.listeners import handler_of
from audits.engine.markup.dialects.svelte.outline import BRANCHES, Clause, closing_brace
from audits.engine.markup.pieces import Generated, Piece, Unreadable, Value, markup
from audits.engine.markup.tokenizer import Attribute

NAME = re.compile(r"[A-Za-z_$][\w$]*+(?!\s*:)")
EACH = re.compile(r"(?P<items>.*?)(?:\s+as\s+(?!const\b)(?P<names>.*?))?(?:\([^()]*\)\s*)?", re.DOTALL)
ASSIGNS = re.compile(r"\s*([\w$]+)\s*(?::[^=]*)?=(?!=)")
EVENT = re.compile(r"on:?([a-z]+)(\|.*)?")
NOT_RENDERED = re.compile(
    r"(?:bind|transition|in|out|animate|let):(?!(?:innerHTML|textContent|innerText)$)|(?:slot|this)$"
)
PLAIN_NAME = re.compile(r"[A-Za-z][\w:.|-]*")
MAX_SNIPPET_DEPTH = 8


class Snippet(Synthetic):
    """Markup as a value: a `{#snippet}`, or what stands between a component's tags."""

    __slots__ = ("body", "is_shown", "reader", "scope", "signature")

    def __init__(self, reader: "MarkupReader", body: Sequence[Part], signature: str, at: Node) -> None:
        super().__init__("object", "snippet", at)
        self.reader, self.body, self.signature = reader, body, signature
        self.scope: Frame | None = reader.frame
        self.is_shown = False

    def show(self, arguments: Sequence[Node] = ()) -> list[Piece]:
        reader, names = self.reader, NAME.findall(re.sub(r":[^,]*", "", self.signature))
        if reader.open_snippets.count(self) or len(reader.open_snippets) > MAX_SNIPPET_DEPTH:
            return [unknown(self, may_be_markup=True)]
        given = dict(zip(names, arguments, strict=False)) if not re.search(r"[{\[=]", self.signature) else {}
        self.is_shown, current, reader.frame = True, reader.frame, self.scope
        reader.open_snippets.append(self)
        with reader.declaring({name: given.get(name) for name in names}):
            pieces = reader.passed(self.body)
        reader.open_snippets.pop()
        reader.frame = current
        return pieces


class MarkupReader(TemplateReader):
    open_snippets: list[Snippet]
    forwarded: Record | None  # the handlers that `on:click` with no value passes on. None in the audited file

    @abstractmethod
    def tag(self, tag: Tag) -> list[Piece]: ...

    def parts(self, parts: Sequence[Part]) -> list[Piece]:
        snippets = self.snippets_in(parts)
        with self.declaring(snippets):
            for snippet in snippets.values():
                snippet.scope = self.frame
            pieces = self._siblings(list(parts))
        # One that is only passed on or exported is audited where it stands.
        return [
            *pieces,
            *(piece for it in snippets.values() if not it.is_shown and not self.call for piece in it.show()),
        ]

    def snippets_in(self, parts: Sequence[Part]) -> dict[str, Snippet]:
        found = {}
        for clause in (it for it in parts if isinstance(it, Clause) and it.name == "snippet"):
            name, _, signature = clause.parameters.partition("(")
            found[name.partition("<")[0].strip()] = Snippet(self, clause.children, signature, self.at(clause))
        return found

    def at(self, part: Clause | Attribute) -> Node:
        return place(self.source, self.source.span(part.start, part.end))

    def _siblings(self, parts: list[Part]) -> list[Piece]:
        pieces: list[Piece] = []
        for number, part in enumerate(parts):
            if isinstance(part, Tag):
                pieces += self.tag(part)
            elif not isinstance(part, Block):
                pieces += self.leaf(part)
            elif isinstance(part, Clause) and part.name == "const":
                with self.declaring(self._constants(part)):
                    return pieces + self._siblings(parts[number + 1 :])
            elif isinstance(part, Clause) and part.name not in BRANCHES:
                pieces += self._block(part, _branches(parts, number + 1))
        return pieces

    def _block(self, clause: Clause, branches: list[Clause]) -> list[Piece]:
        span, end = self.at(clause).span, clause.at + len(clause.parameters)
        if clause.name == "if":
            tests = [None if it.name == "else" else self.parse(it.parameters, it.at) for it in (clause, *branches)]
            if any(test is None and it.name != "else" for test, it in zip(tests, (clause, *branches), strict=True)):
                return [Unreadable("This condition cannot be read.", span)]
            return choose(list(zip(tests, map(self._body, (clause, *branches)), strict=True)), span)
        if clause.name == "each" and (each := EACH.fullmatch(clause.parameters)):
            body = self._body(clause, each["names"] or "")
            items = self.parse(each["items"], clause.at) or unknown_named(each["items"], self.at(clause))
            return choose([(items, body), (None, self._body(branches[0]))], span) if branches else body()
        if clause.name == "await":
            states = [(unknown_named(f"{it.name} {clause.parameters}", self.at(it)), it) for it in (clause, *branches)]
            arms = [(state, self._body(it, it.parameters.rpartition(" then ")[2])) for state, it in states]
            return choose([*arms[:-1], (None, arms[-1][1])], span)
        if clause.name in ("html", "render"):
            return self.evaluate(clause.at, end, self._rendered if clause.name == "render" else _as_markup)
        if clause.name in ("key", "snippet", "debug"):
            return self.parts(clause.children) if clause.name == "key" else []
        return [Unreadable("This block is not known.", span)]

    def _body(self, clause: Clause, pattern: str = "") -> Content:
        def render() -> list[Piece]:
            with self.declaring(self.own_names(pattern)):
                return self.parts(clause.children)

        return render

    def own_names(self, pattern: str) -> dict[str, Node | None]:
        """In the audited file they keep their spelling, unless they hide another name."""
        frame = self.frame
        taken = {*frame.names, *(declared_in(frame.outer) if frame.outer else ())} if frame else set()
        return dict.fromkeys(it for it in NAME.findall(pattern) if self.call or it in taken)

    def _constants(self, clause: Clause) -> dict[str, Node | None]:
        if found := ASSIGNS.match(clause.parameters):
            return {found[1]: self.parse(clause.parameters[found.end() :], clause.at + found.end())}
        return self.own_names(clause.parameters.partition("=")[0])

    def _rendered(self, call: Node) -> list[Piece]:
        snippet = resolve(call["function"]) if call.kind == "call_expression" else call
        if isinstance(snippet, Snippet):
            return snippet.show(call.arguments)
        return [] if snippet.kind in NULLS else _as_markup(call)

    def given(self, tag: Tag) -> Record:
        """The attributes of a tag, with its spreads worked out. The later of two wins."""
        record = Record(place(self.source, self.span_of(tag)))
        for attribute in tag.opening.attributes:
            name = attribute.name
            if name.startswith("{") and name[1:].lstrip().startswith("..."):
                at = attribute.start + name.index("...") + 3
                record.update(record_of(self._code(at, attribute.end - 1, attribute)))
            elif name.startswith("{") and "@" in name[:10]:
                record.put("use:attachment", constant("", self.at(attribute)))
            else:
                record.put(name.strip("{ }"), self._value(attribute))
        return record

    def _code(self, start: int, end: int, attribute: Attribute) -> Node:
        code = self.source.text[start:end]
        return self.parse(code, start) or unknown_named(code, self.at(attribute))

    def _value(self, attribute: Attribute) -> Node:
        name, (at, end) = attribute.name, self.value_range(attribute)
        if name.startswith("{"):
            return self._code(attribute.start + 1, attribute.end - 1, attribute)
        if attribute.value is None:
            is_short = name.startswith(("class:", "style:", "bind:"))
            start = attribute.start + name.find(":") + 1
            return self._code(start, attribute.end, attribute) if is_short else constant(True, self.at(attribute))
        parts: list[str | Node] = []
        while (opening := self.source.text.find("{", at, end)) >= 0:
            closing = closing_brace(self.source.text, opening)
            parts += [unescape(self.source.text[at:opening]), self._code(opening + 1, closing, attribute)]
            at = max(closing, opening) + 1
        parts = list(filter(None, [*parts, unescape(self.source.text[at:end])]))
        if all(isinstance(it, str) for it in parts):
            return constant("".join(map(str, parts)), self.at(attribute))
        return parts[0] if len(parts) == 1 and isinstance(parts[0], Node) else joined(parts, self.at(attribute))

    def attributes(self, tag: Tag, given: Record) -> list[Piece]:
        written = {it.name: it for it in tag.opening.attributes}
        pieces: list[Piece] = []
        for name, value in given.entries.items():
            if PLAIN_NAME.fullmatch(name) and not NOT_RENDERED.match(name) and not isinstance(value, Snippet):
                own = written.get(name)
                is_own = own and value.script.source.path == self.source.path and own.start <= value.start < own.end
                pieces += self._attribute(name, value, own if is_own else None)
        for spread in given.spreads:
            pieces += [Generated(" ", spread.span), Value(f"...{code_of(spread)}", spread.span)]
        return pieces

    def attribute(self, attribute: Attribute, start: int) -> list[Piece]:
        return self._attribute(attribute.name, self._value(attribute), attribute)

    def _attribute(self, name: str, value: Node, own: Attribute | None) -> list[Piece]:
        """One that the tag itself spells stays source text as far as it can, so that a fix can edit it."""
        kind, _, detail = name.partition(":")
        before: list[Piece] = [Generated(f' {name}="', value.span)]
        after: list[Piece] = [Generated('"', value.span)]
        if own:
            space: Piece = Generated(" ", self.at(own).span)
            if self.source.text[own.start - 1].isspace():
                space = markup(self.source, own.start - 1, own.start)
            if "{" not in (own.value or "") and not (detail and kind in ("class", "style", "on")):
                return [space, markup(self.source, own.start, own.end)]
            end = own.start + len(name)
            before = [space, markup(self.source, own.start, end), Generated('="', self.source.span(end - 1, end))]
            after = [Generated('"', self.source.span(own.end - 1, own.end))]
        binding = partial(Binding, before=before, after=after, styling=self.styling)
        if event := EVENT.fullmatch(name):
            return self._listener(name, value, binding(f"on{event[1]}"))
        if kind == "class" and detail:
            return binding(kind).class_if(detail, value)
        if kind == "style" and detail:
            return binding(kind).around(declaration(detail.partition("|")[0], value, ""))
        return binding(attribute_for(name)).to(value)

    def _listener(self, name: str, value: Node, binding: Binding) -> list[Piece]:
        if value.kind != "true":
            return handler_of(value, binding)
        handlers = self.forwarded.entries.items() if self.forwarded else ()
        if passed := next((it for key, it in handlers if key.partition("|")[0] == name.partition("|")[0]), None):
            return handler_of(passed, binding) if passed.kind != "true" else binding.around([unknown(passed)])
        if "|" in name or self.forwarded:
            return binding.around([Generated(HALTING, value.span)])
        return binding.around([Value("forwarded", value.span)])


def _branches(parts: list[Part], start: int) -> list[Clause]:
    found = []
    while start < len(parts) and isinstance(part := parts[start], Clause) and part.name in BRANCHES:
        found.append(part)
        start += 1
    return found


def _as_markup(node: Node) -> list[Piece]:
    return [unknown(node, may_be_markup=True)]
