"""A component's template as text, whether it has a file of its own or stands in a string."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from audits.engine.errors import FileError
from audits.engine.markup.dialects.angular.components import Component
from audits.engine.markup.dialects.angular.members import WRITE
from audits.engine.markup.dialects.angular.outline import AngularOutliner
from audits.engine.markup.dialects.javascript.outline import Part, every_tag
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece, Unreadable, Value
from audits.engine.markup.variants import TemplateVariant, variants_of
from audits.engine.source import SourceText, Span
from audits.engine.workspace import ProjectFiles

ASSIGNED = re.compile(rf"(?<![\w$])(?:this\.)?(?<![\w$]\.)([\w$]+){WRITE}")


@dataclass(eq=False)
class TemplateText:
    source: SourceText  # as Angular gets it
    span: Span  # where it is written
    script: SourceText | None = None  # for an inline template: its file,
    traced: TemplateVariant | None = None  # and each character's way back through escapes and concatenation

    @property
    def path(self) -> str:
        return self.span.path

    @cached_property
    def outline(self) -> list[Part]:
        return AngularOutliner(self.source).read()

    @cached_property
    def assigned(self) -> frozenset[str]:
        """The members that its handlers and two-way bindings write to."""
        names = set()
        for attribute in (it for tag in every_tag(self.outline) for it in tag.opening.attributes):
            if attribute.name.startswith(("(", "on-", "[(", "bindon-")):
                is_two_way = attribute.name.startswith(("[", "bindon-"))
                names.update(ASSIGNED.findall((attribute.value or "").replace("this.", "") + " = " * is_two_way))
        return frozenset(names)

    def place(self, span: Span) -> Span:
        if self.traced is None or span.path != self.source.path:
            return span
        return self.traced.origin(min(span.start, len(self.traced.text) - 1), span.end)

    def placed(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Pieces that were read from `source`, with their spans in the file."""
        if self.script is None:
            return list(pieces)
        moved: list[Piece] = []
        for piece in pieces:
            if isinstance(piece, Markup) and not piece.text:
                continue
            span = self.place(piece.span)
            if isinstance(piece, Choice):
                moved.append(Choice([Arm(it.condition, self.placed(it.body)) for it in piece.arms], span))
            elif span is piece.span:
                moved.append(piece)
            elif isinstance(piece, Markup) and self.script.text[span.start : span.end] != piece.text:
                moved.append(Generated(piece.text, span))
            else:
                moved.append(replace(piece, span=span))
        return moved


def whole_file(source: SourceText) -> TemplateText:
    return TemplateText(source, source.span(0, len(source.text)))


def inline_text(component: Component, script: SourceText) -> TemplateText:
    if not component.template:
        return TemplateText(SourceText("", script.path), component.span)
    traced = next(
        variants_of([replace(it, may_be_markup=True) if isinstance(it, Value) else it for it in component.template])
    )
    span = traced.origin(0, len(traced.text)) if traced.text else component.span
    # A path of its own tells its offsets from those of the script.
    return TemplateText(SourceText(traced.text, f"{script.path}#{span.start}"), span, script, traced)


def template_of(component: Component, project: ProjectFiles) -> TemplateText | None:
    """None if it is not all there to be read."""
    path = component.template_path
    if path is None:
        script = project.source(component.name.path)
        if (
            not script
            or component.template is None
            or any(isinstance(it, Value | Unreadable) for it in component.template)
        ):
            return None
        text = inline_text(component, script)
    elif source := project.source(path):
        text = project.scan(source, whole_file)
    elif (data := project.read(path)) is not None and not data.strip():
        text = whole_file(SourceText("", path))
    else:
        return None
    try:
        return text if text.outline is not None else None
    except FileError:
        return None
