from audits.engine.markup.dialects.app_shell import has_app_source
from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.pieces import Template, View, markup
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class HtmlFrontend(Frontend):
    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        return True

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        return Template([View([markup(source, 0, len(source.text))])], has_app_source=has_app_source(source, project))

    def lower(self, element: Element) -> None:
        """Nothing stands for anything else."""


FRONTEND = HtmlFrontend()
