"""One use of a component that the app defines: its function or class, with the props bound."""

import zlib

from audits.engine.errors import FileError
from audits.engine.markup.dialects.javascript.evaluation import resolve
from audits.engine.markup.dialects.javascript.scopes import declared_in
from audits.engine.markup.dialects.javascript.syntax import CLASSES, Frame, Node
from audits.engine.markup.dialects.javascript.synthetic import Record, unknown_named
from audits.engine.markup.dialects.jsx.errors import is_error
from audits.engine.markup.dialects.jsx.props import CONTENT, first_child, with_text_given
from audits.engine.markup.dialects.jsx.rendering import Rendering
from audits.engine.markup.dialects.jsx.tags import with_defaults
from audits.engine.markup.pieces import Piece
from audits.engine.source import Span

ALLOWANCE_PER_CHARACTER = 10  # the budget limits how often a component is expanded


def expand(renderer: Rendering, definition: Node, props: Record, name: str, span: Span) -> list[Piece] | None:
    """None if it has to stay opaque."""
    is_class = definition.kind in CLASSES
    if definition.id == renderer.subject or (is_class and "render" not in declared_in(definition["body"])):
        return None
    if definition.raw.has_error and any(map(is_error, definition.walk(lambda it: it.raw.has_error))):
        return None
    call = renderer.budget.follow(name, span, definition.span, renderer.writer)
    if call is None:
        return None
    definition.script.allowance += ALLOWANCE_PER_CHARACTER * (definition.end - definition.start)
    props = with_text_given(with_defaults(props, _static_defaults(definition) if is_class else None), definition)
    renderer.uses[name] += 1
    mark = zlib.crc32(f"{name} {renderer.uses[name]}".encode())
    arguments = (props.without(("ref",)), unknown_named(f"ref′{mark}", props))
    frame = Frame(mark, {"props": props} if is_class else {}, None, call, renderer.contexts, definition.id, arguments)
    # With a fresh trail: it is the budget that stops a component which uses itself.
    function = Node(definition.raw, definition.script, definition.parent, frozenset(), frame)
    if is_class:
        body = function["body"]
        function = body.child(declared_in(body)["render"].value or body.raw)
    children = resolve(props.entries.get("children") or props)
    child = first_child(children).id if children.kind in CONTENT else 0
    placed, rendered = renderer.placed[child], set(renderer.rendered)
    try:
        pieces = renderer.written_by(call, lambda: renderer.result_of(function, is_component=True))
    except (FileError, RecursionError):
        if call.parent or definition.script.source.path == renderer.path:
            raise
        pieces = None  # the audit of its own file names the cause
    # Children that went through code which was not understood may have been given a label or a role on the way.
    if pieces is None or (child and renderer.placed[child] == placed):
        renderer.rendered = rendered
        return None
    return pieces


def _static_defaults(definition: Node) -> Node | None:
    fields = (it for it in definition["body"].parts if (name := it.get("name")) and name.code == "defaultProps")
    return next((it.get("value") for it in fields), None)
