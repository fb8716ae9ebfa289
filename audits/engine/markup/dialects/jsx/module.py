"""Divides a module into views: one for each component, then whatever JSX those did not show."""

import re

from audits.engine.markup.components.budget import Budget
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.statements import returns_of
from audits.engine.markup.dialects.javascript.styling import styling_of
from audits.engine.markup.dialects.javascript.syntax import CLASSES, ELEMENTS, FUNCTIONS, HAS_JSX, Node, parse_module
from audits.engine.markup.dialects.javascript.synthetic import Record
from audits.engine.markup.dialects.jsx.elements import filled
from audits.engine.markup.dialects.jsx.errors import BROKEN, is_broken, is_error
from audits.engine.markup.dialects.jsx.flow import has_tags, set_apart
from audits.engine.markup.dialects.jsx.renderer import Renderer
from audits.engine.markup.dialects.jsx.stylesheets import stylesheets_of
from audits.engine.markup.dialects.jsx.tags import unwrapped
from audits.engine.markup.pieces import Generated, Markup, Piece, Template, Unreadable, View, every_piece
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

WRAPS_COMPONENT = ("arguments", "call_expression", "parenthesized_expression", "as_expression")
ONLY_TYPES = re.compile(r"type_|interface_|import_|.*_type$")
# Fragments share a view, unless they have something that could clash.
STANDS_ALONE = re.compile(r" ?id(?:=|$)|<(?:h[1-6]|main|nav|header|footer|aside|html)\b")
MAX_VIEWS_APART = 40


def read_module(source: SourceText, project: ProjectFiles) -> Template:
    modules = Modules(project)
    module = modules.parse(source)
    renderer = Renderer(
        source.path, styling_of(stylesheets_of(source.path, modules), project), Budget(source.path, project)
    )
    nodes = list(module.walk(lambda it: it.kind != "ERROR" and not (it.kind in ELEMENTS and is_broken(it))))
    functions = [it for it in nodes if it.kind in FUNCTIONS and HAS_JSX.search(source.text, it.start, it.end)]

    views: list[list[Piece]] = []
    shared: list[Piece] = []
    for function in filter(_is_component, functions):
        renderer.subject = function.id
        if function.id not in renderer.rendered and has_tags(pieces := renderer.result_of(function)):
            if len(views) < MAX_VIEWS_APART or _stands_alone(pieces):
                views.append(pieces)
            else:
                shared += set_apart(pieces, function)
    renderer.subject = 0
    for node in nodes:
        if pieces := _left_over(node, renderer):
            if _stands_alone(pieces):
                views.append(set_apart(pieces, node))
            else:
                shared += set_apart(pieces, node)
    shared += [Unreadable(BROKEN, it.span) for it in nodes if _is_unread(it)]
    components = renderer.budget.followed - {source.path}
    # As a bundler orders them: those of what is imported come first.
    sheets = list(
        dict.fromkeys(it for path in [*sorted(components), source.path] for it in stylesheets_of(path, modules))
    )
    return Template([View(pieces, sheets) for pieces in [*views, shared] if pieces], components=components)


def holds_jsx(source: SourceText) -> bool:
    return any(it.kind in (*ELEMENTS, "jsx_opening_element") for it in parse_module(source, with_jsx=True).walk())


def _is_component(function: Node) -> bool:
    holder = next(it for it in function.ancestors() if it.kind not in WRAPS_COMPONENT)
    name = function.get("name") or holder.get("name")
    return name.code[:1].isupper() or name.code == "render" if name else holder.kind == "export_statement"


def _left_over(node: Node, renderer: Renderer) -> list[Piece]:
    if node.id in renderer.rendered:
        return []
    if node.kind in ELEMENTS:
        if _is_audited_elsewhere(node):
            return []
        # An empty element that is handed to something, as to <Trans> or a `render` prop, gets its content there.
        is_handed_over = node.parent is not None and node.parent.kind in (
            "jsx_expression",
            "pair",
            "array",
            "arguments",
        )
        return renderer.element(node, filled if is_handed_over else None)
    if node.kind in FUNCTIONS and any(it.value and it.value.bare.kind in ELEMENTS for it in returns_of(node)):
        return renderer.result_of(node)
    return []


def _is_audited_elsewhere(element: Node) -> bool:
    """One of the app's components, with no props and no known parent, such as a route's page."""
    if element.kind != "jsx_self_closing_element" or len(element.parts) != 1:
        return False
    name = element.parts[0]
    return name.code[0].isupper() and unwrapped(name, Record(name), name.code).target.kind in (*FUNCTIONS, *CLASSES)


def _stands_alone(pieces: list[Piece]) -> bool:
    return any(isinstance(it, Markup | Generated) and STANDS_ALONE.match(it.text) for it in every_piece(pieces))


def _is_unread(node: Node) -> bool:
    """Types that the grammar does not know, such as Flow's, hide no markup."""
    if not is_error(node):
        return False
    return HAS_JSX.search(node.code) is not None or not any(ONLY_TYPES.match(it.kind) for it in node.ancestors())
