"""One use of a component or directive: what each member of its class holds there."""

import re
from collections.abc import Collection, Iterator, Mapping

from audits.engine.markup.dialects.angular.definitions import Definition
from audits.engine.markup.dialects.angular.members import Input, is_fixed, is_getter
from audits.engine.markup.dialects.javascript.constants import NULLS, STRINGS, plain_text
from audits.engine.markup.dialects.javascript.evaluation import resolve, result_of
from audits.engine.markup.dialects.javascript.syntax import Frame, Node
from audits.engine.markup.dialects.javascript.synthetic import absent, constant, unknown_named

BOOLEAN = re.compile(r"booleanAttribute|coerceBooleanProperty")
NUMBER = re.compile(r"numberAttribute|coerceNumberProperty")


class Instance(Mapping[str, Node]):
    """The names of a `Frame`. What anything but its template's bindings may change is unknown."""

    def __init__(self, definition: Definition, given: Mapping[str, Node], mark: int, changed: Collection[str]) -> None:
        """`given` is by the inputs' public names. `changed` are members that code outside the class assigns."""
        self.definition = definition
        self.members = members = definition.members
        self.frame = Frame(mark, self)
        self._changed = {*members.assigned, *changed}
        self._inputs = {it.member: (it, given.get(alias)) for alias, it in members.inputs.items()}
        self._values: dict[str, Node] = {}
        self._fields = {name: it for name, it in members.declared.items() if not members.function_named(name)}

    @property
    def methods(self) -> dict[str, Node]:
        """For the template. The class's own code finds them by itself."""
        names = self.members.declared.keys() - self._inputs.keys() - self._changed
        return {name: it.within(self.frame) for name in names if (it := self.members.function_named(name))}

    def __getitem__(self, name: str) -> Node:
        if name not in self._values:
            field, call, _ = name.partition("()")
            # A getter may lead back to itself.
            self._values[name] = unknown_named(f"{field}′{self.frame.mark}{call}", self._fields[field])
            self._values[name] = self._value(field, is_called=bool(call)) or self._values[name]
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def _value(self, name: str, is_called: bool) -> Node | None:
        member = self._fields[name]
        initial = member.get("value")
        if is_getter(member):
            return None if is_called else result_of(member.within(self.frame), (), member.within(self.frame))
        if self.members.assigns_any or self._changed & {name, self.members.stored_in.get(name)}:
            return None
        if bound := self._inputs.get(self.members.stored_in.get(name, name)):
            declared, given = bound
            if declared.is_signal != is_called:
                return None
            return _transformed(given, declared) if given else _default(declared.default or initial, declared, member)
        if initial is None or name in self.members.stored_in:
            return None
        if not is_called:
            return initial if _is_text(initial) or (is_fixed(member) and _is_constant(initial)) else None
        if initial.kind == "call_expression" and initial["function"].code == "computed" and initial.arguments:
            function = initial.arguments[0].within(self.frame)
            return result_of(function, (), function)
        return None


def _default(value: Node | None, declared: Input, member: Node) -> Node | None:
    value = declared.default if declared.is_signal else value
    if value is None:
        return absent(member)
    return value if _is_constant(value) or resolve(value).code == "[]" else None


def _transformed(given: Node, declared: Input) -> Node | None:
    if not declared.transform:
        return given
    value = resolve(given)
    text = plain_text(value)
    if BOOLEAN.fullmatch(declared.transform):
        return given if text is None else constant(value.kind not in NULLS and text != "false", given)
    if NUMBER.fullmatch(declared.transform) and text and text.isdecimal():
        return constant(int(text[:15]), given)
    return None


def _is_constant(node: Node) -> bool:
    return plain_text(resolve(node)) is not None or _is_text(node)


def _is_text(node: Node, depth: int = 3) -> bool:
    """Words, or a table of them. An empty field is one that something is meant to fill."""
    node = resolve(node)
    if node.kind == "object" and node.parts and depth:
        return all(it.kind == "pair" and _is_text(it["value"], depth - 1) for it in node.parts)
    return node.kind in STRINGS and bool(plain_text(node))
