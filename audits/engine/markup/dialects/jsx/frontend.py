import re

from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.dialects.grammars import depth_limited
from audits.engine.markup.dialects.javascript.directives import attribute_for, listen, set_attribute
from audits.engine.markup.dialects.javascript.outline import COMPONENT_SYNTAX
from audits.engine.markup.dialects.javascript.syntax import HAS_JSX, is_test
from audits.engine.markup.dialects.jsx.attributes import EVENT
from audits.engine.markup.dialects.jsx.module import holds_jsx, read_module
from audits.engine.markup.pieces import Template
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

OPENS_JSX = re.compile(r"(?:\breturn|=>|&&|[=(?:,\[]|\*/|^)[ \t]*+<[A-Za-z>]", re.MULTILINE)
MINIFIED_LINE_LENGTH = 300
RENAMED = {"defaultvalue": "value", "defaultchecked": "checked", "xlinkhref": "xlink:href", "httpequiv": "http-equiv"}


class JsxFrontend(Frontend):
    syntax = COMPONENT_SYNTAX

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        text, path = source.text, source.path.lower()
        if is_test(path):
            return False
        if not path.endswith(".js"):
            return bool(HAS_JSX.search(text) or OPENS_JSX.search(text))
        if path.endswith(".min.js") or len(text) > MINIFIED_LINE_LENGTH * (text.count("\n") + 3):
            return False
        return bool(HAS_JSX.search(text) and OPENS_JSX.search(text)) and project.scan(source, holds_jsx)

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        with depth_limited():
            return read_module(source, project)

    def lower(self, element: Element) -> None:
        written, element.attributes = element.attributes, {}
        for name, value in written.items():
            if EVENT.match(name):
                listen(element, name[2:].removesuffix("Capture").replace("Double", "dbl"), value)
            else:
                set_attribute(element, RENAMED.get(name.lower()) or attribute_for(name), value)


FRONTEND = JsxFrontend()
