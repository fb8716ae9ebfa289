"""What components and directives put on their host element."""

import html
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from audits.engine.markup.dialects.angular.attributes import EVENT, bound_name, bound_to
from audits.engine.markup.dialects.angular.definitions import Definition
from audits.engine.markup.dialects.angular.expressions import without_pipe_arguments
from audits.engine.markup.dialects.angular.members import HostEntry
from audits.engine.markup.dialects.javascript.bindings import Binding
from audits.engine.markup.dialects.javascript.constants import STRINGS
from audits.engine.markup.dialects.javascript.directives import CHANGES_NOTHING
from audits.engine.markup.dialects.javascript.evaluation import resolve
from audits.engine.markup.dialects.javascript.handlers import HALTING, code_only_halts
from audits.engine.markup.dialects.javascript.styling import Styling
from audits.engine.markup.dialects.javascript.syntax import Frame, Node, parse_expression
from audits.engine.markup.dialects.javascript.synthetic import unknown_named
from audits.engine.markup.dialects.javascript.values import literal_of, text_of
from audits.engine.markup.pieces import Generated, Piece, Value
from audits.engine.source import Span


class Applied(NamedTuple):
    definition: Definition
    frame: Frame | None  # None in a component's own audit


def host_attributes(applied: Sequence[Applied], at: Span, styling: Styling) -> list[Piece]:
    pieces: list[Piece] = []
    for number, (entry, (definition, frame)) in enumerate(_entries(applied)):
        name = bound_name(entry.name)
        binding = Binding(name or "", [Generated(f' host{number}:{entry.name}="', at)], [Generated('"', at)], styling)
        if EVENT.fullmatch(entry.name):
            pieces += binding.around([Generated(html.escape(_handler(entry, definition)), at)])
        elif name:
            pieces += bound_to(entry.name, binding, _expression(entry.value, frame))
        else:
            pieces += binding.around(text_of(entry.value))
    if any(it.definition.writes_styles for it in applied):
        pieces += [Generated(' [class.by-code]="', at), Value("classes", at), Generated('"', at)]
    return pieces + (any_attributes(at) if any(it.definition.writes_attributes for it in applied) else [])


def any_attributes(at: Span) -> list[Piece]:
    return [Generated(" ", at), Value("attributes", at)]


def with_host_directives(definition: Definition) -> Iterator[Definition]:
    for directive in definition.host_directives:
        yield from with_host_directives(directive.definition)
    yield definition


def _entries(applied: Sequence[Applied]) -> Iterator[tuple[HostEntry, Applied]]:
    for one in applied:
        # A tooltip or a ripple listens to clicks that are meant for something else.
        only_watches = one.definition.component is None and CHANGES_NOTHING.search(one.definition.name.name)
        for entry in one.definition.members.host:
            is_listener = EVENT.fullmatch(entry.name)
            if not entry.name.startswith(("[@", "(@")) and not (is_listener and (only_watches or ":" in entry.name)):
                yield entry, one


def _handler(entry: HostEntry, definition: Definition) -> str:
    code = literal_of(entry.value) or f"{entry.value.code}()"
    return HALTING if entry.name == "(click)" and code_only_halts(code, definition.members.function_named) else code


def _expression(value: Node, frame: Frame | None) -> Node:
    """Of a decorated member's name, or of the code in a string."""
    is_string = value.kind != "property_identifier"
    value = resolve(value)
    code = value.code[1:-1] if is_string else value.code
    parsed = None
    if not is_string or (value.kind in STRINGS and literal_of(value) == code):
        parsed = parse_expression(without_pipe_arguments(code), value.script.source, value.start + is_string, frame)
    return parsed or unknown_named(f"{code}′{frame.mark}" if frame else code, value)
