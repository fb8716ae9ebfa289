"""Vue's control flow and bindings."""

import re
from collections.abc import Sequence

from audits.engine.markup.dialects.javascript.directives import attribute_for
from audits.engine.markup.dialects.javascript.handlers import functions_in
from audits.engine.markup.dialects.javascript.outline import Block, Part, Tag
from audits.engine.markup.dialects.javascript.reader import TemplateReader
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.pieces import Arm, Choice, Generated, Piece, Unreadable, Value, markup
from audits.engine.markup.tokenizer import Attribute

BOUND = re.compile(r"(?:v-bind:|[:.])(?P<name>[^.\[]+)(?:\..*)?|v-(?P<content>text|html)")
CONTENT = {"text": "textcontent", "html": "innerhtml"}
STRUCTURAL = re.compile(r"v-(?:if|else|else-if|for|slot(?::.*)?)|#.*|slot|slot-scope")
SCRIPT = re.compile(r"<script\b[^>]*>(.*?)</script>", re.DOTALL)


def bound_name(written: str) -> str | None:
    found = BOUND.fullmatch(written)
    return found and (CONTENT.get(found["content"]) or attribute_for(found["name"]))


class VueReader(TemplateReader):
    def function_named(self, name: str) -> Node | None:
        return functions_in("\n".join(SCRIPT.findall(self.source.text)))(name)

    def parts(self, parts: Sequence[Part]) -> list[Piece]:
        pieces: list[Piece] = []
        chain: list[Arm] | None = None  # the arms of a v-if that a v-else may still join
        for part in parts:
            if not isinstance(part, Tag | Block):
                pieces += self.leaf(part)
                chain = chain if self.is_blank(part) else None
            elif isinstance(part, Tag):
                chain = self._add(part, pieces, chain)
        return pieces

    def attribute(self, attribute: Attribute, start: int) -> list[Piece]:
        name = bound_name(attribute.name)
        if name == "key" or STRUCTURAL.fullmatch(attribute.name):
            return []
        written = markup(self.source, start, attribute.end)
        if name is None:
            return [written]
        if attribute.value is None:  # `:alt` is short for `:alt="alt"`
            variable = re.sub(r"-(\w)", lambda it: it[1].upper(), attribute.name.rpartition(":")[2])
            return [written, Generated("=", written.span), Value(variable, written.span)]
        return self.bound(attribute, self.binding(name, attribute, start))

    def _add(self, tag: Tag, pieces: list[Piece], chain: list[Arm] | None) -> list[Arm] | None:
        if (condition := tag.value("v-if")) is not None:
            chain = [Arm(condition, self._tag(tag))]
            pieces.append(Choice(chain, self.span_of(tag)))
            return chain
        if tag.value("v-else-if", "v-else") is None:
            pieces += self._tag(tag)
        elif chain is None:
            pieces.append(Unreadable("This v-else has no v-if before it.", self.span_of(tag)))
        else:
            chain.append(Arm(tag.value("v-else-if"), self._tag(tag)))
            return None if "v-else" in tag.attributes else chain
        return None

    def _tag(self, tag: Tag) -> list[Piece]:
        if tag.is_literal:
            return self.literally(tag)
        if tag.name == "slot":
            return self.slot(tag)
        if tag.name == "template" and any(map(STRUCTURAL.fullmatch, tag.attributes)):
            return self.parts(tag.children)
        return self.element(tag, self.parts(tag.children))
