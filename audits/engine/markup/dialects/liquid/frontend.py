import posixpath

from audits.engine.markup.dialects.django.frontend import TranslatedFrontend
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.loader import find_among
from audits.engine.markup.dialects.django.recognition import is_template
from audits.engine.markup.dialects.django.stream import FRONT_MATTER
from audits.engine.markup.dialects.liquid.helpers import HELPERS
from audits.engine.markup.dialects.liquid.scanner import parse_liquid
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, folders_above

FOLDERS = ("snippets/", "_includes/", "_layouts/", "")


def find_liquid(name: str, user: str, project: ProjectFiles, excluded: set[str]) -> str | None:
    endings = ("", ".liquid") if "." in posixpath.basename(name) else (".liquid", ".html")
    folders = [""] if name.startswith(".") else FOLDERS
    return find_among((folder + name + ending for folder in folders for ending in endings), user, project, excluded)


class LiquidFrontend(TranslatedFrontend):
    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        """The .html files that Jekyll renders."""
        is_part = not {"_includes", "_layouts"}.isdisjoint(source.path.split("/"))
        if not (FRONT_MATTER.match(source.text) or (is_part and project.scan(source, is_template))):
            return False
        return any(project.exists(posixpath.join(it, "_config.yml")) for it in folders_above(source.path))


FRONTEND = LiquidFrontend(Language(parse=parse_liquid, find=find_liquid, is_jinja=False, helpers=HELPERS))
