from audits.engine.markup.dialects.django.frontend import DjangoFrontend
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.recognition import is_jinja
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class JinjaFrontend(DjangoFrontend):
    language = Language()

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        return super().claims(source, project) and is_jinja(source, project)

    def claims_empty(self, path: str, project: ProjectFiles) -> bool:
        return False


FRONTEND = JinjaFrontend()
