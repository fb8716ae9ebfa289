"""The attributes of a JSX start tag."""

import html
import re

from audits.engine.markup.dialects.javascript.bindings import Binding
from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.directives import attribute_for
from audits.engine.markup.dialects.javascript.evaluation import OBJECTS, record_of, resolve
from audits.engine.markup.dialects.javascript.handlers import HALTING, only_halts
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.synthetic import Record, Synthetic
from audits.engine.markup.dialects.javascript.values import code_of, unknown
from audits.engine.markup.dialects.jsx.guesses import last_name
from audits.engine.markup.pieces import Generated, Markup, Piece, Value, markup
from audits.engine.markup.vocabulary import words

NOT_RENDERED = ("ref", "children")
EVENT = re.compile(r"on[A-Z]")
NAME = re.compile(r"[A-Za-z_$][\w:.$-]*")
MAX_HANDLER_LENGTH = 200
FINDS_AN_ELEMENT = words("closest contains matches querySelector getElementById")
MAX_NESTING = 2  # as in slotProps.input.id


def read_attributes(props: Record, is_styled: bool) -> list[Piece]:
    pieces: list[Piece] = []
    for name, value in props.entries.items():
        if name not in NOT_RENDERED and NAME.fullmatch(name):
            pieces += _attribute(name, value, is_styled)
    for spread in props.spreads:
        pieces += [Generated(" ", spread.span), Value(f"...{code_of(spread)}", spread.span)]
    return pieces


def with_parts_spelt_out(props: Record) -> Record:
    """`inputProps={{id: x}}` as `inputProps.id={x}`, which is how the descriptions of libraries name it."""
    spelt = props.without(())
    for _ in range(MAX_NESTING):
        for name, value in list(spelt.entries.items()):
            is_group = name.partition(".")[0].endswith("Props") and not name.endswith((".style", ".sx"))
            if is_group and resolve(value).kind in OBJECTS and not (inner := record_of(value)).spreads:
                del spelt.entries[name]
                spelt.entries |= {f"{name}.{key}": it for key, it in inner.entries.items()}
    return spelt


def _attribute(name: str, value: Node, is_styled: bool) -> list[Piece]:
    while value.kind == "given":
        value = value["value"]
    attribute, source = value.parent, value.script.source
    if attribute and attribute.kind == "jsx_attribute" and (written := attribute.parts[0]).code == name:
        space: Piece = markup(source, attribute.start - 1, attribute.start)
        if source.text[attribute.start - 1] not in " \t\n":
            space = Generated(" ", attribute.span)
        if value.kind == "true":
            return [space, Markup(name, written.span), Generated('="true"', written.span)]
        if value.kind == "string" and not isinstance(value, Synthetic):
            return [space, Markup(attribute.code, attribute.span)]
        before = [space, Markup(name, written.span), Generated('="', source.span(written.end, value.start + 1))]
    else:
        before = [Generated(f' {name}="', value.span)]
    after = [Generated('"', source.span(value.end - 1, value.end))]
    binding = Binding(attribute_for(name.rpartition(".")[2]), before, after, is_styled)
    return _handler(value, binding) if EVENT.match(name) else binding.to(value)


def _handler(value: Node, binding: Binding) -> list[Piece]:
    handler = resolve(value)
    if handler.kind in (*NULLS, "false"):
        return []
    if binding.name == "onclick" and only_halts(value):
        return binding.around([Generated(HALTING, value.span)])
    if handler.kind in FUNCTIONS and _only_moves_focus(handler):
        return binding.around([Generated("focus()", value.span)])
    if handler.kind in FUNCTIONS and handler.end - handler.start < MAX_HANDLER_LENGTH:
        return binding.around([Generated(html.escape(handler.code), value.span)])
    # A name such as `onClose` says what the handler does.
    is_name = value.bare.kind in ("identifier", "member_expression")
    return binding.around([Generated(html.escape(value.bare.code), value.span) if is_name else unknown(value.bare)])


def _only_moves_focus(function: Node) -> bool:
    """As the frame around a field does, so that a click beside the text reaches it."""
    if ".focus(" not in function.code:
        return False
    nodes = list(function.walk())
    calls = {last_name(it["function"]) for it in nodes if it.kind == "call_expression"}
    return calls - FINDS_AN_ELEMENT == {"focus"} and not any("assignment" in it.kind for it in nodes)
