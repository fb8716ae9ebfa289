"""Divides a module into views: one for each component, then whatever JSX those did not show."""

import re

from audits.engine.markup.dialects.javascript.bindings import has_css
from audits.engine.markup.dialects.javascript.statements import returns_of
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node, parse_module
from audits.engine.markup.dialects.jsx.errors import BROKEN, ELEMENTS, is_broken, is_error
from audits.engine.markup.dialects.jsx.imports import Imports
from audits.engine.markup.dialects.jsx.renderer import Renderer, has_tags
from audits.engine.markup.pieces import Generated, Piece, Template, Unreadable, Value, View
from audits.engine.markup.tree import UNKNOWN_TAG
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

HAS_JSX = re.compile(r"</|/>")
WRAPS_COMPONENT = ("arguments", "call_expression", "parenthesized_expression", "as_expression")
ONLY_TYPES = re.compile(r"type_|interface_|import_|.*_type$")
# Fragments share a view, unless they have something that could clash.
STANDS_ALONE = re.compile(r"\bid=|<(?:h[1-6]|main|nav|header|footer|aside|html)\b")
MAX_VIEWS_APART = 40


def read_module(source: SourceText, project: ProjectFiles) -> Template:
    module = parse_module(source, with_jsx=True)
    imports = Imports(module, project)
    renderer = Renderer(imports, has_css(imports.stylesheets, project))
    nodes = list(module.walk(lambda it: it.kind != "ERROR" and not (it.kind in ELEMENTS and is_broken(it))))
    functions = [it for it in nodes if it.kind in FUNCTIONS and HAS_JSX.search(source.text, it.start, it.end)]

    views: list[list[Piece]] = []
    shared: list[Piece] = []
    for function in filter(_is_component, functions):
        if function.raw.id not in renderer.rendered and has_tags(pieces := renderer.result_of(function)):
            if len(views) < MAX_VIEWS_APART or STANDS_ALONE.search(function.code):
                views.append(pieces)
            else:
                shared += _set_apart(pieces, function)
    for node in nodes:
        if pieces := _left_over(node, renderer):
            if STANDS_ALONE.search(node.code):
                views.append(_set_apart(pieces, node))
            else:
                shared += _set_apart(pieces, node)
    shared += [Unreadable(BROKEN, it.span) for it in nodes if _is_unread(it)]
    return Template([View(pieces, imports.stylesheets) for pieces in [*views, shared] if pieces])


def holds_jsx(source: SourceText) -> bool:
    return any(it.kind in (*ELEMENTS, "jsx_opening_element") for it in parse_module(source, with_jsx=True).walk())


def _is_component(function: Node) -> bool:
    holder = next(it for it in function.ancestors() if it.kind not in WRAPS_COMPONENT)
    name = function.get("name") or holder.get("name")
    return name.code[:1].isupper() or name.code == "render" if name else holder.kind == "export_statement"


def _left_over(node: Node, renderer: Renderer) -> list[Piece]:
    if node.raw.id in renderer.rendered:
        return []
    if node.kind in ELEMENTS:
        # An empty element that is handed to something, as to <Trans> or a `render` prop, gets its content there.
        is_handed_over = node.parent is not None and node.parent.kind in (
            "jsx_expression",
            "pair",
            "array",
            "arguments",
        )
        return renderer.element(node, [Value("children", node.span, may_be_markup=True)] if is_handed_over else ())
    if node.kind in FUNCTIONS and any(it.value and it.value.bare.kind in ELEMENTS for it in returns_of(node)):
        return renderer.result_of(node)
    return []


def _set_apart(pieces: list[Piece], node: Node) -> list[Piece]:
    """Nobody knows what it is put into."""
    return [Generated(f"<{UNKNOWN_TAG}>", node.span), *pieces, Generated(f"</{UNKNOWN_TAG}>", node.span)]


def _is_unread(node: Node) -> bool:
    """Types that the grammar does not know, such as Flow's, hide no markup."""
    if not is_error(node):
        return False
    return HAS_JSX.search(node.code) is not None or not any(ONLY_TYPES.match(it.kind) for it in node.ancestors())
