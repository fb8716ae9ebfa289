from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.dialects.grammars import depth_limited
from audits.engine.markup.dialects.javascript.outline import COMPONENT_SYNTAX
from audits.engine.markup.dialects.vue import lowering
from audits.engine.markup.dialects.vue.document import read_component
from audits.engine.markup.pieces import Template
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class VueFrontend(Frontend):
    syntax = COMPONENT_SYNTAX

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        with depth_limited():
            return read_component(source, project)

    def lower(self, element: Element) -> None:
        lowering.lower(element)


FRONTEND = VueFrontend()
