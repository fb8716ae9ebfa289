from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.dialects.blazor.built_ins import lower_built_in, lower_directives
from audits.engine.markup.dialects.blazor.components import compose
from audits.engine.markup.pieces import Template
from audits.engine.markup.tokenizer import Syntax
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class BlazorFrontend(Frontend):
    syntax = Syntax(keeps_case=True, closes_itself=True)

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        return compose(source, project)

    def lower(self, element: Element) -> None:
        lower_directives(element)
        lower_built_in(element)


FRONTEND = BlazorFrontend()
