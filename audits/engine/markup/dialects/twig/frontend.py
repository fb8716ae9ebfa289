import posixpath
import re

from audits.engine.markup.dialects.django.frontend import TranslatedFrontend
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.loader import find_among
from audits.engine.markup.dialects.twig.helpers import HELPERS
from audits.engine.markup.dialects.twig.scanner import parse_twig
from audits.engine.workspace import ProjectFiles

NAMESPACED = re.compile(r"@!?([\w-]+)/(.+)")
COMPONENT = re.compile(r"[\w-]+:([\w-]+)")


def find_twig(name: str, user: str, project: ProjectFiles, excluded: set[str]) -> str | None:
    """A namespace is a bundle, a module or a theme. Its files are this project's only in a folder of its name."""
    if found := NAMESPACED.fullmatch(name):
        space, path = found.groups()
        names = [f"{space}/{path}", f"{space}/templates/{path}", f"{space}Bundle/Resources/views/{path}"]
        if project.files_ending(f"/{space}.info.yml"):
            names.append(f"templates/{path}")
    elif found := COMPONENT.fullmatch(name):
        names = [f"{found[1]}/{found[1]}.twig"]
    else:
        names = [f"templates/{name}", f"views/{name}", name, *[f"{name}.twig"] * (not posixpath.splitext(name)[1])]
    return find_among(names, user, project, excluded)


FRONTEND = TranslatedFrontend(Language(parse=parse_twig, find=find_twig, helpers=HELPERS))
