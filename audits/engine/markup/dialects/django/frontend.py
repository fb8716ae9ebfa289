from audits.engine.markup.dialects.app_shell import has_app_source
from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.loader import is_in_template_folder
from audits.engine.markup.dialects.django.recognition import is_template
from audits.engine.markup.dialects.django.views import read_template
from audits.engine.markup.dialects.grammars import depth_limited
from audits.engine.markup.dialects.script_attributes import lower_attributes
from audits.engine.markup.pieces import Template
from audits.engine.markup.tokenizer import Syntax
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class DjangoFrontend(Frontend):
    syntax = Syntax(closes_itself=True)  # as component libraries write <c-button />
    language = Language(is_jinja=False)

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        return project.scan(source, is_template)

    def claims_empty(self, path: str, project: ProjectFiles) -> bool:
        return is_in_template_folder(path)

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        template = read_template(source, project, self.language)
        template.has_app_source = has_app_source(source, project)
        return template

    def lower(self, element: Element) -> None:
        lower_attributes(element)


class TranslatedFrontend(DjangoFrontend):
    """For a language that is read by translating it into Jinja's tags."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        return False

    def claims_empty(self, path: str, project: ProjectFiles) -> bool:
        return False

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        with depth_limited():
            return super().read(source, project)


FRONTEND = DjangoFrontend()
