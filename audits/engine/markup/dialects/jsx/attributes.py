"""The attributes of a JSX start tag."""

import re

from audits.engine.markup.dialects.javascript.bindings import Binding
from audits.engine.markup.dialects.javascript.directives import attribute_for
from audits.engine.markup.dialects.javascript.evaluation import OBJECTS, record_of, resolve
from audits.engine.markup.dialects.javascript.styling import Styling
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.synthetic import Record, Synthetic
from audits.engine.markup.dialects.javascript.values import code_of
from audits.engine.markup.dialects.jsx.listeners import handler_of
from audits.engine.markup.pieces import Generated, Markup, Piece, Value, markup

NOT_RENDERED = ("ref", "children")
EVENT = re.compile(r"on[A-Z]")
NAME = re.compile(r"[A-Za-z_$][\w:.$-]*")
MAX_NESTING = 2  # as in slotProps.input.id


def read_attributes(props: Record, styling: Styling) -> list[Piece]:
    pieces: list[Piece] = []
    for name, value in props.entries.items():
        if name not in NOT_RENDERED and NAME.fullmatch(name):
            pieces += _attribute(name, value, styling)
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


def _attribute(name: str, value: Node, styling: Styling) -> list[Piece]:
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
    binding = Binding(attribute_for(name.rpartition(".")[2]), before, after, styling)
    return handler_of(value, binding) if EVENT.match(name) else binding.to(value)
