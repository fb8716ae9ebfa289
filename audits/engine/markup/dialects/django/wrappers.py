"""The tags that put another file, or a helper's markup, around their body."""

from functools import cached_property

from audits.engine.markup.components.budget import Budget
from audits.engine.markup.dialects.django import branching, tags
from audits.engine.markup.dialects.django.code import call, entries, literal, split
from audits.engine.markup.dialects.django.composer import Composer
from audits.engine.markup.dialects.django.elements import attribute_list, element
from audits.engine.markup.dialects.django.files import Files
from audits.engine.markup.dialects.django.lexer import Tag
from audits.engine.markup.dialects.django.parser import COMPONENT, DEFAULT, EMBED, HELPER, LAYOUT, Compound, parsed_from
from audits.engine.markup.dialects.django.scope import Scope
from audits.engine.markup.pieces import Call, Piece, written_in
from audits.engine.source import Span

# What a component has besides its properties. Its own classes are added to the caller's, so those come apart.
ATTRIBUTES, CLASSES, GIVEN = "attributes", "attributes_class", "attributes_given"


class WrappingComposer(Composer):
    def __init__(self, files: Files, path: str) -> None:
        super().__init__(files)
        self._path = path
        self._use_of_component: Call | None = None
        self.components: set[str] = set()

    @cached_property
    def _budget(self) -> Budget:
        return Budget(self._path, self.files.project)

    def _compound(self, node: Compound, scope: Scope) -> list[Piece]:
        if node.tag.name == "for" and self.files.language.helpers is not None:
            return branching.loop_that_assigns(node, scope, self.walk)
        readers = {EMBED: self._embed, LAYOUT: self._layout, COMPONENT: self._component, HELPER: self._helper}
        return readers.get(node.tag.name, super()._compound)(node, scope)

    def _tag(self, tag: Tag, scope: Scope) -> list[Piece]:
        """`DEFAULT` sets a component's property where its use is known not to pass it."""
        if tag.name != DEFAULT:
            return super()._tag(tag, scope)
        if scope.names.get(GIVEN) == "True" and tag.code.partition(" ")[0] not in scope.names:
            tags.assign(tag, scope)
        return []

    def _embed(self, node: Compound, scope: Scope) -> list[Piece]:
        """An include whose blocks the body replaces."""
        name, inner = tags.included(node.tag, scope)
        handle = inner.fresh("embedded")
        inner.bind(handle, name)
        child = parsed_from(f"{node.tag.span}", node.body, node.tag._replace(code=handle))
        return self._render(child, inner, node.tag.span, node)

    def _layout(self, node: Compound, scope: Scope) -> list[Piece]:
        body, span = self.walk(node.body, scope), node.tag.span
        name, inner = tags.included(node.tag, scope)
        if not (parsed := self.files.load(name, span.path, "layout", [span.path])):
            return body
        self.files.layouts.add(parsed.path)
        self._hold(self.files.language.content_name, body, inner)
        return self._render(parsed, inner, span)

    def _helper(self, node: Compound, scope: Scope) -> list[Piece]:
        body, code = self.walk(node.body, scope.child()), scope.resolve(node.tag.code)
        pieces = self._printer(node.tag, scope).helped(code, body)
        name = called[0] if (called := call(code)) else "block"
        return tags.opaque(node.tag._replace(name=name, code=""), body, scope) if pieces is None else pieces

    def _component(self, node: Compound, scope: Scope) -> list[Piece]:
        """Its code is the tag's name, then `with` and the attributes. What the body captures are named slots."""
        written, given = split(node.tag.code, "with")
        name, attributes = literal(written) or "", entries(scope.resolve(given)) or {}
        slots, span, caller = scope.child(), node.tag.span, self._use_of_component
        body, printer, project = self.walk(node.body, slots), self._printer(node.tag, scope), self.files.project
        captured = {it: self._held.pop(name, None) for it, name in slots.names.maps[0].items() if name.startswith(it)}
        filled = {it: pieces for it, pieces in captured.items() if isinstance(pieces, list)}
        path = self.files.language.find(name, span.path, project, {self._path})
        source = project.source(path) if path else None
        use = source and self._budget.follow(name, span, Span(source.path, 0, len(source.text)), caller)
        if not (source and use):
            unplaced = [piece for pieces in filled.values() for piece in pieces]
            return element(printer, name.replace(".", "-").replace(":", "-"), attributes, [*unplaced, *body])

        self.components.add(source.path)
        inner = scope.detached().child({_as_variable(key): code for key, code in attributes.items()})
        inner.bind(CLASSES, attributes.pop("class", "''"))
        inner.bind(GIVEN, "False" if "**" in attributes else "True")
        parsed = project.scan(source, self.files.language.parse)
        declared = {it.code.partition(" ")[0] for it in parsed.nodes if isinstance(it, Tag) and it.name == DEFAULT}
        passed = attribute_list(
            printer, {it: code for it, code in attributes.items() if _as_variable(it) not in declared}
        )
        for label, pieces in {**filled, self.files.language.content_name: body, ATTRIBUTES: passed}.items():
            self._hold(label, written_in(caller, pieces), inner)
        self._use_of_component, own_files = use, (set(self.files.includes), set(self.files.layouts))
        pieces = self._render(parsed, inner, span)
        self._use_of_component, (self.files.includes, self.files.layouts) = caller, own_files
        return written_in(use, pieces)


def _as_variable(attribute: str) -> str:
    first, *rest = attribute.split("-")
    return first + "".join(map(str.capitalize, rest))
