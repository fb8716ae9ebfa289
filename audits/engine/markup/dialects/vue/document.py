"""A .vue file as the template of an audit."""

import re

from audits.engine.findings import NotChecked
from audits.engine.markup.components.budget import Budget
from audits.engine.markup.dialects.javascript.outline import Tag
from audits.engine.markup.dialects.vue.blocks import is_html
from audits.engine.markup.dialects.vue.composition import Composition
from audits.engine.markup.dialects.vue.following import ComponentReader
from audits.engine.markup.pieces import Piece, Template, Unreadable, View
from audits.engine.markup.vocabulary import HTML_ELEMENTS
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

RENDERS_IN_SCRIPT = re.compile(r"\bh\(|\brender\s*[(:]|</\w")


def read_component(source: SourceText, project: ProjectFiles) -> Template:
    composition = Composition(project, source.path, Budget(source.path, project))
    reader = ComponentReader(composition.component(source), composition)
    pieces: list[Piece] = []
    for block in reader.blocks.all:
        if block.name == "template":
            pieces += _template(block, reader)
        if block.closing is None and not block.opening.self_closing:
            pieces.append(Unreadable(f"This <{block.name}> is never closed.", reader.span_of(block)))
        elif block.name not in ("template", "script", "style") and block.name in HTML_ELEMENTS:
            pieces.append(Unreadable(f"<{block.name}> stands outside the <template>.", reader.span_of(block)))
    if pieces:
        return Template([View(pieces, [*composition.stylesheets])], components=composition.budget.followed)
    if RENDERS_IN_SCRIPT.search(reader.blocks.script_text):
        return Template([], not_checked=[NotChecked(check="markup", reason="a render function makes it")])
    return Template([])


def _template(block: Tag, reader: ComponentReader) -> list[Piece]:
    if not is_html(block):
        return [Unreadable(f"Templates in {block.value('lang')} are not read.", reader.span_of(block))]
    if path := block.value("src"):
        return [Unreadable(f"The template is in another file, {path}.", reader.span_of(block))]
    return reader.parts(block.children)
