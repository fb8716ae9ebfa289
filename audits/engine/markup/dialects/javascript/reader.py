"""From an outline to pieces: the part that is the same for Angular and Vue."""

import re
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from audits.engine.markup.characters import unescape
from audits.engine.markup.dialects.javascript.bindings import Binding
from audits.engine.markup.dialects.javascript.directives import stand_in_attributes
from audits.engine.markup.dialects.javascript.handlers import HALTING, code_only_halts
from audits.engine.markup.dialects.javascript.outline import Interpolation, Part, Tag
from audits.engine.markup.dialects.javascript.styling import Styling
from audits.engine.markup.dialects.javascript.syntax import Frame, Node, parse_expression
from audits.engine.markup.dialects.javascript.synthetic import constant, place, unknown_named
from audits.engine.markup.dialects.javascript.values import Render, choose, content_of
from audits.engine.markup.pieces import Arm, Choice, Generated, Piece, Unreadable, Value, markup, written_in
from audits.engine.markup.tokenizer import Attribute, Text
from audits.engine.source import SourceText, Span

Content = Callable[[], list[Piece]]

CLICK = re.compile(r"\(click\)|(?:@|v-on:)click(?:\.\w+)*")
CALLED = re.compile(r"\s*([\w$]+)")


class TemplateReader(ABC):
    """Attributes keep the names that they were written with. The dialect's `lower` makes them plain."""

    def __init__(self, source: SourceText, styling: Styling, frame: Frame | None = None) -> None:
        """`frame` binds the names of one use of a component. The audited file itself has none."""
        self.source = source
        self.styling = styling
        self.frame = frame
        self.call = frame.call if frame else None

    @abstractmethod
    def parts(self, parts: Sequence[Part]) -> list[Piece]:
        """Siblings, with their control flow."""

    @abstractmethod
    def attribute(self, attribute: Attribute, start: int) -> list[Piece]:
        """`start` is where the space before it begins."""

    def as_javascript(self, code: str) -> str:
        """An expression in a form that the parser knows, of the same length."""
        return code

    def parse(self, code: str, start: int, source: SourceText | None = None) -> Node | None:
        return parse_expression(self.as_javascript(code), source or self.source, start, self.frame)

    def value_of(self, attribute: Attribute, is_bound: bool) -> Node:
        """What an attribute passes to a component."""
        code, (start, end) = attribute.value or "", self.value_range(attribute)
        at = place(
            self.source, self.source.span(start, end) if code else self.source.span(attribute.start, attribute.end)
        )
        if not is_bound:
            return constant(unescape(code), at)
        return self.parse(code, start) or unknown_named(code, at)

    def choice(self, arms: Sequence[tuple[str | None, Content]], span: Span) -> list[Piece]:
        """if / else if / else, where None is `else`. What a use's props rule out is left out."""
        if self.frame is None:
            return [Choice([Arm(condition, render()) for condition, render in arms], span)]
        at = place(self.source, span)
        tests = [code and (self.parse(code, 0, SourceText(code)) or unknown_named(code, at)) for code, _ in arms]
        return choose([(test or None, render) for test, (_, render) in zip(tests, arms, strict=True)], span)

    @contextmanager
    def declaring(self, names: Mapping[str, Node | None]) -> Iterator[None]:
        """A template's own variables, such as a loop's, hide the component's names. None is an unknown value."""
        outer = self.frame
        if outer and names:
            at = place(self.source, self.source.span(0, 0))
            local = {name: it or unknown_named(f"{name}′{outer.mark}", at) for name, it in names.items()}
            local |= {f"{name}()": unknown_named(f"{name}′{outer.mark}()", at) for name in names}
            self.frame = replace(outer, names=ChainMap(local, outer.names))  # type: ignore[arg-type]
        try:
            yield
        finally:
            self.frame = outer

    def passed(self, parts: Sequence[Part]) -> list[Piece]:
        """Content for a slot of another component. It keeps this template's names."""
        return written_in(self.call, self.parts(parts))

    def function_named(self, name: str) -> Node | None:
        """A function or method of the component, which a handler may call."""
        return None

    def leaf(self, part: Text | Interpolation | Unreadable) -> list[Piece]:
        if isinstance(part, Interpolation):
            return self.evaluate(part.start, part.end, content_of)
        return [part if isinstance(part, Unreadable) else markup(self.source, part.start, part.end)]

    def element(
        self, tag: Tag, content: list[Piece], added: Sequence[Piece] = (), omitted: Collection[str] = ()
    ) -> list[Piece]:
        """`added` are further attributes, and `omitted` the names of those that are not rendered."""
        opening = tag.opening
        position = opening.start + 1 + len(opening.name)
        pieces: list[Piece] = [markup(self.source, opening.start, position)]
        for attribute in opening.attributes:
            if attribute.name not in omitted:
                pieces += self._halting(attribute, position) or self.attribute(attribute, position)
            position = attribute.end
        pieces += [*stand_in_attributes(self.source, opening.start, opening.end), *added]
        if opening.self_closing and content:  # a host, which its component fills
            end = self.source.span(position, opening.end)
            return [*pieces, Generated(">", end), *content, Generated(f"</{tag.name}>", end)]
        pieces += [markup(self.source, position, opening.end), *content]
        if tag.closing and tag.closing.name == tag.name:
            pieces.append(markup(self.source, tag.closing.start, tag.closing.end))
        elif not tag.is_empty_by_syntax:
            pieces.append(Generated(f"</{tag.name}>", self.span_of(tag)))
        return pieces

    def literally(self, tag: Tag) -> list[Piece]:
        return [markup(self.source, tag.opening.start, (tag.closing or tag.opening).end)]

    def slot(self, tag: Tag) -> list[Piece]:
        """What a parent passes in, and the fallback."""
        return [self.unknown_markup(tag), *self.parts(tag.children)]

    def unknown_markup(self, tag: Tag) -> Value:
        span = self.span_of(tag)
        return Value(self.source.text[span.start : span.end], span, may_be_markup=True)

    def binding(self, name: str, attribute: Attribute, start: int) -> Binding:
        first, last = self.value_range(attribute)
        before: list[Piece] = [markup(self.source, start, first)]
        after: list[Piece] = [markup(self.source, last, attribute.end)]
        if last == attribute.end:
            quote = Generated('"', self.source.span(first, last))
            before, after = [*before, quote], [quote]
        return Binding(name, before, after, self.styling)

    def evaluate(self, start: int, end: int, render: Render) -> list[Piece]:
        code, span = self.source.text[start:end], self.source.span(start, end)
        if not code.strip():
            return []
        if node := self.parse(code, start):
            return render(node)
        if "&" in code and ";" in code:  # character references, which the framework decodes first
            return [Value(code, span)]
        return [Unreadable("This expression cannot be read.", span)]

    def bound(self, attribute: Attribute, binding: Binding, render: Render | None = None) -> list[Piece]:
        pieces = self.evaluate(*self.value_range(attribute), render or binding.to)
        return binding.around(pieces) if pieces and isinstance(pieces[0], Unreadable | Value) else pieces

    def span_of(self, tag: Tag) -> Span:
        return self.source.span(tag.opening.start, tag.opening.end)

    def is_blank(self, part: Part) -> bool:
        return isinstance(part, Text) and not self.source.text[part.start : part.end].strip()

    def _halting(self, attribute: Attribute, start: int) -> list[Piece]:
        """Spells out a click handler whose function only stops the click."""
        code = attribute.value or ""
        called = CALLED.match(code) if CLICK.fullmatch(attribute.name) else None
        if not (called and self.function_named(called[1]) and code_only_halts(code, self.function_named)):
            return []
        span = self.source.span(*self.value_range(attribute))
        return self.binding("onclick", attribute, start).around([Generated(HALTING, span)])

    @staticmethod
    def value_range(attribute: Attribute) -> tuple[int, int]:
        return attribute.value_start, attribute.value_start + len(attribute.value or "")
