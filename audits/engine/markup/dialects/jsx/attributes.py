"""The attributes of a JSX start tag."""

import html
import re

from audits.engine.markup.dialects.javascript.bindings import Binding
from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.directives import attribute_for
from audits.engine.markup.dialects.javascript.evaluation import resolve
from audits.engine.markup.dialects.javascript.handlers import HALTING, only_halts
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.values import unknown
from audits.engine.markup.pieces import Generated, Markup, Piece, markup

NOT_RENDERED = ("key", "ref", "children")
EVENT = re.compile(r"on[A-Z]")
# Form libraries spread a name, a value and handlers, never a label.
WIRES_A_FIELD = re.compile(r"\.\.\.\s*(?:(?:\w+\.)?(?:register|getFieldProps)\(|field$)")
MAX_HANDLER_LENGTH = 200


def named_attributes(opening: Node) -> dict[str, Node | None]:
    """Each with its value, if it has one."""
    attributes = (it.parts for it in opening.parts if it.kind == "jsx_attribute")
    return {parts[0].code: parts[1] if len(parts) > 1 else None for parts in attributes}


def read_attribute(attribute: Node, is_styled: bool) -> list[Piece]:
    source = attribute.script.source
    space: Piece = markup(source, attribute.start - 1, attribute.start)
    if source.text[attribute.start - 1] not in " \t\n":
        space = Generated(" ", attribute.span)
    if attribute.kind == "jsx_expression":
        return (
            [space, unknown(it)] if (it := attribute.bare) is not attribute and not WIRES_A_FIELD.match(it.code) else []
        )

    name, *values = attribute.parts
    if name.code in NOT_RENDERED:
        return []
    if not values:
        return [space, Markup(name.code, name.span), Generated('="true"', name.span)]
    value = values[0]
    if value.kind == "string":
        return [space, Markup(attribute.code, attribute.span)]
    before = [space, Markup(name.code, name.span), Generated('="', source.span(name.end, value.start + 1))]
    after = [Generated('"', source.span(value.end - 1, value.end))]
    binding = Binding(attribute_for(name.code), before, after, is_styled)
    return _handler(value, binding) if EVENT.match(name.code) else binding.to(value)


def _handler(value: Node, binding: Binding) -> list[Piece]:
    handler = resolve(value)
    if handler.kind in NULLS:
        return []
    if binding.name == "onclick" and only_halts(value):
        return binding.around([Generated(HALTING, value.span)])
    if handler.kind in FUNCTIONS and handler.end - handler.start < MAX_HANDLER_LENGTH:
        return binding.around([Generated(html.escape(handler.code), value.span)])
    # A name such as `onClose` says what the handler does.
    is_name = value.bare.kind in ("identifier", "member_expression")
    return binding.around([Generated(html.escape(value.bare.code), value.span) if is_name else unknown(value.bare)])
