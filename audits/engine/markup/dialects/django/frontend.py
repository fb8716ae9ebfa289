from audits.engine.markup.dialects.app_shell import has_app_source
from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.dialects.django.loader import is_in_template_folder
from audits.engine.markup.dialects.django.recognition import is_template
from audits.engine.markup.dialects.django.views import read_template
from audits.engine.markup.dialects.script_attributes import lower_attributes
from audits.engine.markup.pieces import Template
from audits.engine.markup.tokenizer import Syntax
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class DjangoFrontend(Frontend):
    syntax = Syntax(closes_itself=True)  # as component libraries write <c-button />
    is_jinja = False

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        return project.scan(source, is_template)

    def claims_empty(self, path: str, project: ProjectFiles) -> bool:
        return is_in_template_folder(path)

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        template = read_template(source, project, is_jinja=self.is_jinja)
        template.has_app_source = has_app_source(source, project)
        return template

    def lower(self, element: Element) -> None:
        lower_attributes(element)


FRONTEND = DjangoFrontend()
