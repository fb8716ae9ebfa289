"""One .razor file as pieces, with the app's own components that it uses put in their places."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from audits.engine.limits import MAX_TEMPLATE_DEPTH, MAX_TEMPLATE_PIECES
from audits.engine.markup.dialects.blazor.binding import Argument, Arguments, Binding
from audits.engine.markup.dialects.blazor.lookup import Lookup
from audits.engine.markup.dialects.blazor.members import members_of
from audits.engine.markup.dialects.blazor.subclasses import inherited_attributes
from audits.engine.markup.dialects.razor.expansion import Composition, Expansion, content_of
from audits.engine.markup.dialects.razor.expressions import Output, Place
from audits.engine.markup.dialects.razor.nodes import Attribute, Expression, Node, Tag
from audits.engine.markup.dialects.razor.scanner import scan_component
from audits.engine.markup.pieces import Arm, Call, Choice, Generated, Piece, Unreadable, Value, every_piece, written_in
from audits.engine.source import SourceText, Span

# Built-in components that show one of their templates: each with its condition, and None for the usual one.
ALTERNATIVES: dict[str, dict[str, str | None]] = {
    "AuthorizeView": {"Authorizing": "authorizing", "NotAuthorized": "!authorized", "Authorized": None},
    "ErrorBoundary": {"ErrorContent": "an error was thrown"},
    "Virtualize": {"EmptyContent": "there are no items", "Placeholder": "items are loading", "ItemContent": None},
}
HOLDS_MARKUP = re.compile(r"\b(?:RenderFragment(?:<[^\r\n{};=]{1,200}>)?|MarkupString)\??\s+(\w+)")
WORD = re.compile(r"\w+")
INVOKED = re.compile(r"([\w′]+)!?(?:\??\.Invoke)?(?:\(.*\))?", re.DOTALL)
SPLATS = ("@attributes", "AdditionalAttributes")


class ComponentExpansion(Expansion):
    def __init__(self, source: SourceText, composition: Composition, body: list[Piece] | None = None) -> None:
        super().__init__(source, scan_component, composition)
        self.body = body
        self.shows_body = False
        self.lookup = Lookup(source, self.project)
        self.call: Call | None = None

    @cached_property
    def markup_members(self) -> set[str]:
        sources = (self.source, self.project.source(f"{self.source.path}.cs"))
        return {name for source in sources if source for name in HOLDS_MARKUP.findall(source.text)}

    def element(self, tag: Tag, rest: Iterator[Node]) -> list[Piece]:
        if tag.name[:1].isupper() and (definition := self.lookup.component(tag.name)):
            content = content_of(tag, rest)
            followed = self._follow(tag, definition, content)
            if followed is not None:
                return followed
            end = [] if tag.closes_itself else [Generated(f"</{tag.name}>", tag.span)]
            return [*self.start_tag(tag), *self.expand(content), *end]
        if tag.name[:1].isupper() and (inherited := inherited_attributes(tag, self.lookup)):
            *pieces, closing = self.start_tag(tag)
            return [*pieces, inherited, closing]
        if tag.name == "SectionContent":
            content = content_of(tag, rest)
            self.composition.apart += [] if self.call else [self.expand(content)]
            return []
        return self._alternatives(tag, rest) if tag.name in ALTERNATIVES else self.start_tag(tag)

    def start_tag(self, tag: Tag) -> list[Piece]:
        return super().element(tag, iter(()))

    def attribute(self, attribute: Attribute) -> list[Piece]:
        is_code = attribute.name.startswith("@") or (attribute.name == "For" and "=>" in attribute.code)
        return self.code_attribute(attribute) if is_code else super().attribute(attribute)

    def known(self, code: str, output: Output) -> list[Piece] | None:
        if code == "Body" and self.body is not None:
            self.shows_body = True
            return self.body
        pieces = super().known(code, output)
        if pieces is None and output.place is Place.CONTENT and not self.markup_members.isdisjoint(WORD.findall(code)):
            return [Value(code, output.span, may_be_markup=True)]
        return pieces

    def arguments_of(self, tag: Tag) -> Arguments:
        """Where two have one name, the later wins."""
        arguments = Arguments()
        for attribute in (it for it in tag.content if isinstance(it, Attribute)):
            if attribute.name not in SPLATS:
                arguments.add(Argument(attribute, self))
            else:
                splat = self.splat(attribute) or Arguments(is_open=True)
                arguments.by_name |= splat.by_name
                arguments.is_open |= splat.is_open
        return arguments

    def splat(self, attribute: Attribute) -> Arguments | None:
        """What a dictionary of attributes holds, if that is known."""
        return None

    def _follow(self, tag: Tag, definition: SourceText, content: list[Node]) -> list[Piece] | None:
        """None if the component must stay opaque."""
        composition = self.composition
        has_room = composition.size < MAX_TEMPLATE_PIECES // 4 and composition.depth < MAX_TEMPLATE_DEPTH // 2
        if not has_room or definition.path == composition.page:
            return None
        members = members_of(definition, self.project)
        span = self.project.scan(definition, _markup_span)
        if members.builds_markup or not (call := composition.budget.follow(tag.name, tag.span, span, self.call)):
            return None
        binding = Binding(members, f"′{next(composition.uses)}", self.arguments_of(tag), content)
        pieces = FollowedComponent(definition, self, call, binding).whole(is_audited=False)
        is_broken = any(isinstance(it, Unreadable) and it.span.path == definition.path for it in every_piece(pieces))
        # Content that it does not show itself, such as a tab's, is shown by another component.
        return None if is_broken or binding.unplaced else written_in(call, pieces)

    def _alternatives(self, tag: Tag, rest: Iterator[Node]) -> list[Piece]:
        conditions = ALTERNATIVES[tag.name]
        demands = "".join(
            f" for {it.written.text}" for name, it in tag.attributes.items() if name in ("roles", "policy")
        )
        arms: list[Arm] = []
        usual: list[Node] = []
        content = iter(content_of(tag, rest))
        for node in content:
            if not isinstance(node, Tag) or node.name not in (*conditions, "ChildContent"):
                usual.append(node)
            elif condition := conditions.get(node.name):
                arms.append(Arm(condition + demands, self.expand(content_of(node, content))))
            else:
                usual += content_of(node, content)
        shown = self.expand(usual)
        return [Choice([*arms, Arm(None, shown)], tag.span)] if arms else shown


class FollowedComponent(ComponentExpansion):
    def __init__(self, source: SourceText, caller: ComponentExpansion, call: Call, binding: Binding) -> None:
        super().__init__(source, caller.composition)
        self.caller = caller
        self.call = call
        self.binding = binding

    def resolve(self, code: str) -> str:
        return self.binding.scope.resolve(code)

    def expression(self, expression: Expression, place: Place) -> list[Piece]:
        argument = self.binding.arguments.by_name.get(expression.code.lower())
        code = self.resolve(expression.code)
        if argument is None or place is not Place.CONTENT or code in self.binding.fragments:
            return Output(expression.span, place, self.known).of(code)
        return written_in(argument.writer.call, Output(argument.attribute.written.span, place, self.known).of(code))

    def start_tag(self, tag: Tag) -> list[Piece]:
        attributes = [it for it in tag.content if isinstance(it, Attribute)]
        if not any(it.name in SPLATS and self.splat(it) for it in attributes):
            return super().start_tag(tag)
        arguments = self.arguments_of(tag)
        own = {id(it.attribute) for it in arguments.by_name.values() if it.writer is self}
        own |= {id(it) for it in attributes if it.name in SPLATS and arguments.is_open}
        kept = [it for it in tag.content if not isinstance(it, Attribute) or id(it) in own]
        *pieces, closing = super().start_tag(replace(tag, content=kept))
        for attribute, writer in (it for it in arguments.by_name.values() if it.writer is not self):
            pieces += written_in(writer.call, [Generated(" ", attribute.written.span), *writer.attribute(attribute)])
        return [*pieces, Generated(" ", tag.span), closing]

    def attribute(self, attribute: Attribute) -> list[Piece]:
        if not attribute.name.startswith("@on"):
            return super().attribute(attribute)
        # Blazor attaches no listener for a callback that was not given.
        return [] if self.resolve(attribute.code) == "null" else self.code_attribute(attribute, is_resolved=True)

    def splat(self, attribute: Attribute) -> Arguments | None:
        code = self.resolve(attribute.code)
        return (
            self.binding.unmatched if code == self.binding.unmatched_name else Arguments() if code == "null" else None
        )

    def known(self, code: str, output: Output) -> list[Piece] | None:
        binding, invoked = self.binding, INVOKED.fullmatch(code)
        name = invoked[1] if invoked else ""
        if name == "null":
            return []
        if name not in binding.fragments:
            is_own = name.removesuffix(binding.scope.mark) in self._fragments.keys() - {name}
            return super().known(code.replace(binding.scope.mark, "", 1) if is_own else f"({code})", output)
        binding.unplaced.discard(name)
        if isinstance(fragment := binding.fragments[name], list):
            return written_in(self.caller.call, self.caller.expand(fragment, output.place))
        given = Output(fragment.attribute.written.span, output.place, fragment.writer.known, is_raw=True)
        return written_in(fragment.writer.call, given.of(fragment.code(is_text=False)))


def _markup_span(source: SourceText) -> Span:
    """Without the code at its end, which costs nothing to expand."""
    code = re.search(r"^@code\b", source.text, re.MULTILINE)
    return source.span(0, code.start() if code and code.start() else len(source.text))
