import re

from audits.engine.markup.components.budget import Budget
from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.dialects.grammars import depth_limited
from audits.engine.markup.dialects.javascript.directives import (
    apply_content,
    apply_unknown_directive,
    listen,
    set_attribute,
)
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.outline import COMPONENT_SYNTAX
from audits.engine.markup.dialects.javascript.syntax import Frame
from audits.engine.markup.dialects.svelte.component import Component
from audits.engine.markup.dialects.svelte.following import ComponentReader, Composition
from audits.engine.markup.dialects.svelte.reader import EVENT
from audits.engine.markup.pieces import Piece, Template, Unreadable, Value, View, markup
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

PLACEHOLDER = re.compile(r"%(?:sveltekit\.[\w.]+|lang|paraglide\.\w+)%")
MARKUP_PLACEHOLDERS = ("%sveltekit.head%", "%sveltekit.body%")


class SvelteFrontend(Frontend):
    syntax = COMPONENT_SYNTAX

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        return "%sveltekit." in source.text

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        if not source.path.lower().endswith(".svelte") and self.claims(source, project):
            return Template([View(_page_template(source))])
        with depth_limited():
            component = project.scan(source, Component)
            composition = Composition(Modules(project), Budget(source.path, project), source.path)
            reader = ComponentReader(component, composition, Frame(0), None)
            pieces = reader.parts(component.markup)
        pieces += [Unreadable(f"This <{it.name}> is never closed.", reader.span_of(it)) for it in component.unclosed]
        return Template([View(pieces, [*composition.stylesheets])], components=composition.budget.followed)

    def lower(self, element: Element) -> None:
        written, element.attributes = element.attributes, {}
        for name, value in written.items():
            kind, _, detail = name.partition(":")
            if event := EVENT.fullmatch(name):
                listen(element, event[1], value)
            elif kind == "use":
                apply_unknown_directive(element, detail)
            elif not (kind == "bind" and apply_content(element, detail.lower(), value)):
                set_attribute(element, kind if kind in ("class", "style") else name, value)


def _page_template(source: SourceText) -> list[Piece]:
    pieces: list[Piece] = []
    at = 0
    for found in PLACEHOLDER.finditer(source.text):
        span = source.span(*found.span())
        pieces += [markup(source, at, span.start), Value(found[0], span, found[0] in MARKUP_PLACEHOLDERS)]
        at = span.end
    return [*pieces, markup(source, at, len(source.text))]


FRONTEND = SvelteFrontend()
