"""From an outline to pieces: the part that is the same for Angular and Vue."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from audits.engine.markup.dialects.javascript.bindings import Binding
from audits.engine.markup.dialects.javascript.directives import stand_in_attributes
from audits.engine.markup.dialects.javascript.outline import Interpolation, Part, Tag
from audits.engine.markup.dialects.javascript.syntax import parse_expression
from audits.engine.markup.dialects.javascript.values import Render, content_of
from audits.engine.markup.pieces import Generated, Piece, Unreadable, Value, markup
from audits.engine.markup.tokenizer import Attribute, Text
from audits.engine.source import SourceText, Span


class TemplateReader(ABC):
    """Attributes keep the names that they were written with. The dialect's `lower` makes them plain."""

    def __init__(self, source: SourceText, is_styled: bool) -> None:
        self.source = source
        self.is_styled = is_styled

    @abstractmethod
    def parts(self, parts: Sequence[Part]) -> list[Piece]:
        """Siblings, with their control flow."""

    @abstractmethod
    def attribute(self, attribute: Attribute, start: int) -> list[Piece]:
        """`start` is where the space before it begins."""

    def as_javascript(self, code: str) -> str:
        """An expression in a form that the parser knows, of the same length."""
        return code

    def leaf(self, part: Text | Interpolation | Unreadable) -> list[Piece]:
        if isinstance(part, Interpolation):
            return self.evaluate(part.start, part.end, content_of)
        return [part if isinstance(part, Unreadable) else markup(self.source, part.start, part.end)]

    def element(self, tag: Tag, content: list[Piece]) -> list[Piece]:
        opening = tag.opening
        position = opening.start + 1 + len(opening.name)
        pieces: list[Piece] = [markup(self.source, opening.start, position)]
        for attribute in opening.attributes:
            pieces += self.attribute(attribute, position)
            position = attribute.end
        pieces += stand_in_attributes(self.source, opening.start, opening.end)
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
        return Binding(name, before, after, self.is_styled)

    def evaluate(self, start: int, end: int, render: Render) -> list[Piece]:
        code, span = self.source.text[start:end], self.source.span(start, end)
        if not code.strip():
            return []
        if node := parse_expression(self.as_javascript(code), self.source, start):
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

    @staticmethod
    def value_range(attribute: Attribute) -> tuple[int, int]:
        return attribute.value_start, attribute.value_start + len(attribute.value or "")
