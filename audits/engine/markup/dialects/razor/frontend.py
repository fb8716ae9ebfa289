from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.dialects.razor.tag_helpers import lower_tag_helpers
from audits.engine.markup.dialects.razor.views import compose
from audits.engine.markup.dialects.script_attributes import lower_attributes
from audits.engine.markup.pieces import Template
from audits.engine.markup.tokenizer import Syntax
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class RazorFrontend(Frontend):
    syntax = Syntax(closes_itself=True)

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        return compose(source, project)

    def lower(self, element: Element) -> None:
        lower_attributes(element)
        lower_tag_helpers(element)


FRONTEND = RazorFrontend()
