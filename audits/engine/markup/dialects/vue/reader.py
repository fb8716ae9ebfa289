"""Vue's control flow and bindings."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from audits.engine.markup.components.marks import SLOT
from audits.engine.markup.dialects.javascript.bindings import Binding
from audits.engine.markup.dialects.javascript.directives import attribute_for
from audits.engine.markup.dialects.javascript.evaluation import enter, record_of
from audits.engine.markup.dialects.javascript.handlers import HALTING, code_only_halts, functions_in
from audits.engine.markup.dialects.javascript.outline import Block, Part, Tag
from audits.engine.markup.dialects.javascript.reader import TemplateReader
from audits.engine.markup.dialects.javascript.styling import Styling
from audits.engine.markup.dialects.javascript.syntax import Frame, Node, parse_expression
from audits.engine.markup.dialects.javascript.synthetic import Record, place, unknown_named
from audits.engine.markup.dialects.javascript.values import choose, code_of
from audits.engine.markup.dialects.vue.blocks import Blocks
from audits.engine.markup.dialects.vue.instance import ADD_UP, LISTENER, Listener, merge, merge_all
from audits.engine.markup.dialects.vue.interface import camel_case
from audits.engine.markup.dialects.vue.slots import pattern_of, slot_name
from audits.engine.markup.pieces import Generated, Piece, Unreadable, markup
from audits.engine.markup.tokenizer import Attribute
from audits.engine.source import SourceText, Span

BOUND = re.compile(r"(?:v-bind:|[:.])(?P<name>[^.\[]+)(?:\..*)?|v-(?P<content>text|html)")
CONTENT = {"text": "textcontent", "html": "innerhtml"}
STRUCTURAL = re.compile(r"v-(?:if|else|else-if|for|slot(?::.*)?)|#.*|slot|slot-scope")
EVENT = re.compile(r"(?:@|v-on:)([^\[.]+)(.*)")
MODEL = re.compile(r"v-model(?::([\w-]+))?(?:\..*)?")
SPREAD = re.compile(r"v-(?:bind|on)(?:\..*)?|(?:v-bind:|v-on:|[:@])\[.*")
LOOP = re.compile(r"(\s*\(?)(.*?)\)?\s+(?:in|of)\s", re.DOTALL)


def bound_name(written: str) -> str | None:
    found = BOUND.fullmatch(written)
    return found and (CONTENT.get(found["content"]) or attribute_for(found["name"]))


class VueReader(TemplateReader):
    """Reads a template by itself. `ComponentReader` follows the components in it."""

    model_name = "modelValue"

    def __init__(self, blocks: Blocks, styling: Styling, scope: Node | None, frame: Frame | None = None) -> None:
        super().__init__(blocks.source, styling, frame)
        self.blocks = blocks
        self.scope = scope  # the script, or the innermost loop or slot, whose names the template sees
        self.placed: set[Tag] = set()  # content that a followed component shows in one of its slots
        self._replaced: set[Attribute] = set()  # spreads that are written out as attributes

    def parse(self, code: str, start: int, source: SourceText | None = None) -> Node | None:
        node = parse_expression(code, source or self.source, start, self.frame)
        if node:
            [*node.ancestors()][-1].parent = self.scope
        return node

    def function_named(self, name: str) -> Node | None:
        return functions_in(self.blocks.script_text)(name)

    def parts(self, parts: Sequence[Part]) -> list[Piece]:
        pieces: list[Piece] = []
        chain: list[Tag] = []  # a v-if, and each v-else-if after it
        for part in parts:
            if (
                isinstance(part, Tag)
                and part.value("v-else-if", "v-else") is not None
                and "v-if" not in part.attributes
            ):
                if chain and "v-else" not in chain[-1].attributes:
                    chain.append(part)
                else:
                    pieces.append(Unreadable("This v-else has no v-if before it.", self.span_of(part)))
            elif not (chain and self.is_blank(part)):
                pieces += self._branches(chain)
                chain = [part] if isinstance(part, Tag) and "v-if" in part.attributes else []
                if not chain and not isinstance(part, Block):
                    pieces += self._repeated(part) if isinstance(part, Tag) else self.leaf(part)
        return [*pieces, *self._branches(chain)]

    def attribute(self, attribute: Attribute, start: int) -> list[Piece]:
        name = bound_name(attribute.name)
        if name == "key" or STRUCTURAL.fullmatch(attribute.name) or attribute in self._replaced:
            return []
        written = markup(self.source, start, attribute.end)
        if name is None:
            return [written]
        if attribute.value is None:
            quote = Generated('"', written.span)
            binding = Binding(name, [written, Generated("=", written.span), quote], [quote], self.styling)
            return binding.to(self.bound_value(attribute))
        return self.bound(attribute, self.binding(name, attribute, start))

    def bound_value(self, attribute: Attribute) -> Node:
        if attribute.value is not None:
            return self.value_of(attribute, is_bound=True)
        variable = camel_case(attribute.name.rpartition(":")[2].partition(".")[0])  # `:alt` is short for `:alt="alt"`
        in_place = SourceText(" " * attribute.start + variable, self.source.path)
        at = place(self.source, self.source.span(attribute.start, attribute.end))
        return self.parse(variable, attribute.start, in_place) or unknown_named(variable, at)

    def given(self, tag: Tag) -> Record:
        """What a tag passes to a component or a slot, as Vue's compiler gathers it."""
        record = Record(place(self.source, self.span_of(tag)))
        for attribute in tag.opening.attributes:
            name = attribute.name
            if STRUCTURAL.fullmatch(name) or (bound_name(name) or name) in ("key", "ref"):
                continue
            if SPREAD.fullmatch(name):
                merge_all(record, self._spread(attribute))
            elif event := EVENT.fullmatch(name):
                at = place(self.source, self.source.span(attribute.start, attribute.end))
                code = attribute.value or ""
                halts = event[1] == "click" and code_only_halts(code, self.function_named)
                record.put(camel_case(f"on-{event[1]}"), Listener(HALTING if halts else code, event[2], at))
            elif model := MODEL.fullmatch(name):
                record.put(model[1] or self.model_name, self.bound_value(attribute))
            elif bound := BOUND.fullmatch(name):
                merge(record, bound["name"] or CONTENT[bound["content"]], self.bound_value(attribute))
            else:
                merge(record, name, self.value_of(attribute, is_bound=False))
        return record

    def written(self, tag: Tag, inherited: Record | None = None, marks: str = "") -> list[Piece]:
        """The tag as an element, or as a component that is not followed."""
        with self.declared(pattern_of(tag)):
            content = self.parts(tag.children)
        span, attributes = self.span_of(tag), tag.opening.attributes
        extra = Record(place(self.source, span))
        self._replaced = set()
        for attribute in attributes:
            name = attribute_for(camel_case(bound_name(attribute.name) or attribute.name))
            if attribute.name in ("v-bind", "v-on") and (spread := self._spread(attribute)):
                merge_all(extra, Record(spread, spread.entries))
                self._replaced |= set() if spread.spreads else {attribute}
            elif name not in ADD_UP:
                extra = extra.without([it for it in extra.entries if attribute_for(camel_case(it)).lower() == name])
        if inherited:
            merge_all(extra, inherited)
        pieces = self.element(tag, content)
        added: list[Piece] = [Generated(marks, span)] if marks else []
        added += [
            it for number, entry in enumerate(extra.entries.items()) for it in self._spelled(*entry, number, span)
        ]
        added += [Generated(' v-bind="$attrs"', span)] if extra.spreads else []
        if added:
            end = attributes[-1].end if attributes else tag.opening.start + 1 + len(tag.name)
            at = next(at for at, it in enumerate(pieces) if at and it.span == self.source.span(end, tag.opening.end))
            pieces[at:at] = added
        return pieces

    def tag(self, tag: Tag) -> list[Piece]:
        return self.slot(tag) if tag.name == "slot" else self.written(tag)

    @contextmanager
    def declared(self, pattern: Attribute | None, value: Node | None = None) -> Iterator[None]:
        """The names of a slot's props or of a loop are parameters of a function, which is called with `value`."""
        outer = self.scope
        function = self.parse(f"({pattern.value})=>0", pattern.value_start - 1) if pattern else None
        if function and function.kind == "arrow_function":
            self.scope = enter(function, [value], value) if value else function
        try:
            yield
        finally:
            self.scope = outer

    def condition(self, tag: Tag) -> Node | None:
        written = tag.attributes.get("v-if") or tag.attributes.get("v-else-if")
        return written and self.value_of(written, is_bound=True)

    def _branches(self, chain: list[Tag]) -> list[Piece]:
        arms = [(self.condition(it), partial(self._repeated, it)) for it in chain]
        return choose(arms, self.span_of(chain[0])) if chain else []

    def _repeated(self, tag: Tag) -> list[Piece]:
        if tag.is_literal:
            return self.literally(tag)
        loop = tag.attributes.get("v-for")
        names = LOOP.match(loop.value or "") if loop else None
        with self.declared(
            loop._replace(value=names[2], value_start=loop.value_start + names.end(1)) if loop and names else None
        ):
            if tag.name != "template" or not any(map(STRUCTURAL.fullmatch, tag.attributes)):
                return self._in_slot(tag, self.tag(tag)) if "slot" in tag.attributes else self.tag(tag)
            with self.declared(pattern_of(tag)):
                return self._in_slot(tag, self.parts(tag.children))

    def _in_slot(self, tag: Tag, pieces: list[Piece]) -> list[Piece]:
        """Tells a library's description which of its slots the content is for."""
        name, span = slot_name(tag), self.span_of(tag)
        if name in (None, "default") or tag in self.placed:
            return pieces
        return [Generated(f'<{SLOT} name="{html.escape(name or "")}">', span), *pieces, Generated(f"</{SLOT}>", span)]

    def _spread(self, attribute: Attribute) -> Record:
        value = self.value_of(attribute, is_bound=True)
        if attribute.name == "v-bind":
            return record_of(value)
        if attribute.name != "v-on":
            return Record(value, spreads=[value])
        events = record_of(value)
        return Record(value, {camel_case(f"on-{name}"): it for name, it in events.entries.items()}, events.spreads)

    def _spelled(self, name: str, value: Node, number: int, span: Span) -> list[Piece]:
        """An attribute that the tag does not write itself. The number keeps it apart from one that the tag does."""
        if not re.fullmatch(r"[\w:.-]+", name):
            return []
        if LISTENER.match(name):
            modifiers, code = (value.modifiers, value.code) if isinstance(value, Listener) else ("", code_of(value))
            is_absent = code in ("undefined", "null")
            return (
                []
                if is_absent
                else [Generated(f' @{name[2:].lower()}{modifiers}.{number}="{html.escape(code)}"', span)]
            )
        if name.startswith("v-"):
            return [Generated(f' {name}="{html.escape(code_of(value))}"', span)]
        before, after = Generated(f' :{name}.{number}="', span), Generated('"', span)
        return Binding(attribute_for(name), [before], [after], self.styling).to(value)
