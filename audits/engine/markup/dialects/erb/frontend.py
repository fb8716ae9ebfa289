import posixpath
import re
from dataclasses import replace

from audits.engine.markup.dialects.django.code import quoted
from audits.engine.markup.dialects.django.frontend import TranslatedFrontend
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.lexer import Tag
from audits.engine.markup.dialects.django.loader import find_among
from audits.engine.markup.dialects.django.parser import LAYOUT, Compound, Parsed, Section
from audits.engine.markup.dialects.django.places import Position
from audits.engine.markup.dialects.erb.helpers import HELPERS
from audits.engine.markup.dialects.erb.scanner import parse_erb
from audits.engine.source import Span
from audits.engine.workspace import ProjectFiles

ACTION = re.compile(r"(?P<app>(?:.*/)?)views/(?!layouts/)(?P<controller>.+)/(?!_)[^/]+\.html\.erb")
WHOLE_PAGE = re.compile(r"<!doctype\s|<html[\s>]", re.IGNORECASE)
DECLARED_LAYOUT = re.compile(r"""^\s*layout\b[ (]*(?:["']([\w/]+)["'][ )]*$)?|\blayout(?::| *=>)""", re.MULTILINE)


def find_view(name: str, user: str, project: ProjectFiles, excluded: set[str]) -> str | None:
    stems = [f"views/{name}", name] if "/" in name else [f"./{name}", f"views/application/{name}"]
    return find_among((it + ending for it in stems for ending in (".html.erb", ".erb")), user, project, excluded)


def in_its_layout(page: Parsed, project: ProjectFiles) -> Parsed:
    """By the convention of Rails. Where a controller chooses among layouts, the view is audited without one."""
    action = ACTION.fullmatch(page.path)
    if not action or WHOLE_PAGE.search(project.required_source(page.path).text):
        return page
    app, name = action["app"], action["controller"]
    controller = project.source(f"{app}controllers/{name}_controller.rb")
    declared = [it[1] for it in DECLARED_LAYOUT.finditer(controller.text)] if controller else []
    usual = [name, posixpath.dirname(name), "mailer" if name.endswith("mailer") else "application"]
    for layout in (declared if len(declared) == 1 else []) if declared else usual:
        if project.exists(f"{app}views/layouts/{layout}.html.erb"):
            tag = Tag(LAYOUT, quoted(f"layouts/{layout}"), Span(page.path, 0, 1), Position())
            return replace(page, nodes=[Compound([Section(tag, page.nodes)])])
    return page


FRONTEND = TranslatedFrontend(
    Language(parse=parse_erb, find=find_view, as_page=in_its_layout, helpers=HELPERS, content_name="yielded")
)
