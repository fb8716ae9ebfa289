"""Reads `@Component({...})` in TypeScript, and finds the component that owns a template."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.evaluation import properties_of, resolve
from audits.engine.markup.dialects.javascript.syntax import Node, depth_limited, parse_module
from audits.engine.markup.dialects.javascript.values import literal_of, spelled
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece, Stylesheet, Unreadable, Value
from audits.engine.markup.variants import TemplateVariant, variants_of
from audits.engine.source import SourceText, Span
from audits.engine.workspace import ProjectFiles, beside, folders_above

FOLDERS_SEARCHED = 3
DECORATOR = re.compile(r"^[ \t]*@Component\(", re.MULTILINE)


class Component(NamedTuple):
    template_path: str | None
    template: list[Piece] | None  # an inline one, as the characters of its string
    stylesheets: list[Stylesheet]


def components_in(source: SourceText) -> list[Component]:
    if "@Component" not in source.text:
        return []
    with depth_limited():
        nodes = parse_module(source, with_jsx=False).walk(lambda it: it.kind not in ("class_body", "decorator"))
        calls = [part for it in nodes if it.kind == "decorator" for part in it.parts if part.kind == "call_expression"]
        found = [_component(it, source) for it in calls if it["function"].code == "Component" and it.arguments]
    if found or not DECORATOR.search(source.text):
        return found
    start = source.text.index("@Component")
    return [_unreadable(source.span(start, start + 1))]


def owner_of(path: str, project: ProjectFiles) -> Component | None:
    """Looks at namesakes anywhere, then in the template's folder and the two above it."""
    stem = posixpath.splitext(path)[0]
    return _owner_among([f"{stem}.ts"], path, project) or _owner_among(_candidates(path, project), path, project)


def inline_text(component: Component) -> TemplateVariant:
    """The template as Angular gets it, able to trace each character back through escapes and concatenation."""
    pieces = [replace(it, may_be_markup=True) if isinstance(it, Value) else it for it in component.template or ()]
    return next(variants_of(pieces))


def relocated(pieces: Sequence[Piece], text: TemplateVariant, source: SourceText) -> list[Piece]:
    """Pieces that were read from `inline_text`, with their spans in the TypeScript file."""
    moved: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, Markup) and not piece.text:
            continue
        start = min(piece.span.start, len(text.text) - 1)
        span = text.origin(start, piece.span.end)
        if isinstance(piece, Choice):
            moved.append(Choice([Arm(it.condition, relocated(it.body, text, source)) for it in piece.arms], span))
        elif isinstance(piece, Markup) and source.text[span.start : span.end] != piece.text:
            moved.append(Generated(piece.text, span))
        else:
            moved.append(replace(piece, span=span))
    return moved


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


def _component(call: Node, source: SourceText) -> Component:
    if call.raw.has_error:
        return _unreadable(call.span)
    settings = properties_of(resolve(call.arguments[0]))
    urls = _strings(settings.get("styleUrls")) + _strings(settings.get("styleUrl"))
    sheets = [Stylesheet(beside(source.path, url)) for url in urls]
    sheets += [Stylesheet(text=text) for text in _strings(settings.get("styles"))]
    path = next((beside(source.path, url) for url in _strings(settings.get("templateUrl"))), None)
    return Component(path, spelled(settings["template"]) if "template" in settings else None, sheets)


def _unreadable(span: Span) -> Component:
    return Component(None, [Unreadable("This @Component cannot be read.", span)], [])


def _strings(node: Node | None) -> list[str]:
    if node is None:
        return []
    node = resolve(node)
    return [text for it in (node.parts if node.kind == "array" else [node]) if (text := literal_of(it))]
