"""Jinja, which shares its scanner with Django."""

from audits.engine.markup.dialects.django import Django
from audits.engine.markup.dialects.django.recognition import is_jinja
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class Jinja(Django):
    name = "jinja"

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        return super().claims(source, project) and is_jinja(source, project)


DIALECT = Jinja()
