"""Reads `@Component({...})` in TypeScript, and finds the component that owns a template."""

import posixpath
import re
from typing import NamedTuple

from audits.engine.markup.dialects.angular.members import items_of
from audits.engine.markup.dialects.grammars import depth_limited
from audits.engine.markup.dialects.javascript.evaluation import properties_of, resolve
from audits.engine.markup.dialects.javascript.syntax import Node, parse_module
from audits.engine.markup.dialects.javascript.values import literal_of, spelled
from audits.engine.markup.pieces import Piece, Stylesheet, Unreadable
from audits.engine.source import SourceText, Span
from audits.engine.workspace import ProjectFiles, beside, folders_above

FOLDERS_SEARCHED = 3
DECORATORS = ("Component", "Directive", "NgModule")
DECORATOR = re.compile(r"^[ \t]*@Component\(", re.MULTILINE)


class ClassName(NamedTuple):
    path: str
    name: str


class Decorated(NamedTuple):
    kind: str  # the decorator's name
    name: str
    call: Node
    node: Node  # the class

    @property
    def settings(self) -> dict[str, Node]:
        return properties_of(self.call.arguments[0]) if self.call.arguments and not self.call.raw.has_error else {}

    @property
    def selector(self) -> str:
        selector = self.settings.get("selector")
        return (selector and literal_of(selector)) or ""


class Component(NamedTuple):
    name: ClassName
    span: Span  # of the decorator
    template_path: str | None
    template: list[Piece] | None  # an inline one, as the characters of its string
    stylesheets: list[Stylesheet]


def decorated_in(module: Node) -> list[Decorated]:
    """Every class, since one that has no decorator may be the base of one that has."""
    found = []
    for node in module.walk(lambda it: it.kind not in ("class_body", "decorator", "import_statement")):
        if node.kind.endswith("class_declaration") or (node.kind == "class" and node.get("body")):
            holders = [node, *([node.parent] if node.parent and node.parent.kind == "export_statement" else [])]
            decorators = (it for holder in holders for it in holder.parts if it.kind == "decorator")
            calls = (it for decorator in decorators for it in decorator.parts if it.kind == "call_expression")
            call = next((it for it in calls if it["function"].code in DECORATORS), None)
            name = named.code if (named := node.get("name")) else "default"
            found.append(Decorated(call["function"].code if call else "", name, call or node, node))
    return found


def components_in(source: SourceText) -> list[Component]:
    if "@Component" not in source.text:
        return []
    with depth_limited():
        classes = decorated_in(parse_module(source, with_jsx=False))
        found = [_component(it, source) for it in classes if it.kind == "Component" and it.call.arguments]
    if found or not DECORATOR.search(source.text):
        return found
    start = source.text.index("@Component")
    return [_unreadable(source.span(start, start + 1))]


def owner_of(path: str, project: ProjectFiles) -> Component | None:
    """Looks at namesakes anywhere, then in the template's folder and the two above it."""
    stem = posixpath.splitext(path)[0]
    return _owner_among([f"{stem}.ts"], path, project) or _owner_among(_candidates(path, project), path, project)


def _candidates(path: str, project: ProjectFiles) -> list[str]:
    name = posixpath.basename(path).partition(".")[0]
    folders = folders_above(path)[:FOLDERS_SEARCHED]
    scripts = [(it, *it.rpartition("/")[::2]) for it in project.files_ending(".ts")]
    namesakes = [script for script, _, file in scripts if file in (f"{name}.ts", f"{name}.component.ts")]
    return namesakes + [script for script, folder, _ in scripts if folder in folders]


def _owner_among(scripts: list[str], path: str, project: ProjectFiles) -> Component | None:
    for script in scripts:
        source = project.source(script)
        if source and "templateUrl" in source.text and posixpath.basename(path) in source.text:
            owners = (it for it in project.scan(source, components_in) if it.template_path == path)
            if owner := next(owners, None):
                return owner
    return None


def _component(decorated: Decorated, source: SourceText) -> Component:
    if decorated.call.raw.has_error:
        return _unreadable(decorated.call.span)
    settings = decorated.settings
    path = next((beside(source.path, url) for url in _strings(settings.get("templateUrl"))), None)
    is_global = "encapsulation" in settings and settings["encapsulation"].code.endswith("None")
    scope = None if is_global else path or source.path
    urls = _strings(settings.get("styleUrls")) + _strings(settings.get("styleUrl"))
    sheets = [Stylesheet(beside(source.path, url), scope=scope) for url in urls]
    sheets += [_inline_styles(it, text, scope) for it in items_of(settings.get("styles")) if (text := literal_of(it))]
    template = spelled(settings["template"]) if "template" in settings else None
    return Component(ClassName(source.path, decorated.name), decorated.call.span, path, template, sheets)


def _inline_styles(string: Node, text: str, scope: str | None) -> Stylesheet:
    string = resolve(string)
    if string.code[1:-1] != text:  # it has escapes or substitutions
        return Stylesheet(text=text, scope=scope)
    block = string.script.source.span(string.start + 1, string.end - 1)
    return Stylesheet(block=block, scope=scope)


def _unreadable(span: Span) -> Component:
    return Component(ClassName(span.path, ""), span, None, [Unreadable("This @Component cannot be read.", span)], [])


def _strings(node: Node | None) -> list[str]:
    return [text for it in items_of(node) if (text := literal_of(it))]
