from audits.engine.markup.dialects.django.frontend import TranslatedFrontend
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.loader import find_among
from audits.engine.markup.dialects.django.parser import Parsed
from audits.engine.markup.dialects.django.stream import Stream
from audits.engine.markup.dialects.twig.scanner import translated
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


def parse_nunjucks(source: SourceText) -> Parsed:
    stream = Stream(source)
    stream.tokens += translated(source, stream.front_matter())
    return stream.parsed()


def find_nunjucks(name: str, user: str, project: ProjectFiles, excluded: set[str]) -> str | None:
    folders = [""] if name.startswith(".") else ["_includes/", "_layouts/", "layouts/", "views/", "templates/", ""]
    names = (folder + name + ending for ending in ("", ".njk") for folder in folders)
    return find_among(names, user, project, excluded)


FRONTEND = TranslatedFrontend(Language(parse=parse_nunjucks, find=find_nunjucks, helpers={}))
