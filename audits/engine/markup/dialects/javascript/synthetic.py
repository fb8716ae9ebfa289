"""Values that nobody wrote as an expression: a prop that is absent, what is left of the props, a folded comparison."""

import json
from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any, cast

from audits.engine.markup.dialects.javascript.syntax import Node, Script
from audits.engine.source import SourceText, Span


class Synthetic(Node):
    """It has the kind and the fields that the parser would give it, and the place of `at`."""

    __slots__ = ("_code",)

    def __init__(self, kind: str, code: str, at: Node, parts: Sequence[Node] = (), **fields: Node) -> None:
        self.raw, self.script, self.parent, self.trail, self.frame = at.raw, at.script, at.parent, at.trail, at.frame
        self.id, self.kind, self.start, self.end = id(self), kind, at.start, at.end
        self.resolved = None
        self._code, self._parts, self._fields = code, [*parts, *fields.values()], {**fields}

    @property
    def code(self) -> str:
        return self._code

    def get(self, name: str) -> Node | None:
        return self._fields.get(name) if self._fields else None


class Record(Synthetic):
    """An object, with its spreads worked out."""

    __slots__ = ("entries", "replaceable", "spreads")

    def __init__(self, at: Node, entries: Mapping[str, Node] | None = None, spreads: Sequence[Node] = ()) -> None:
        super().__init__("record", at.code, at)
        self.entries = dict(entries or {})
        self.spreads = list(spreads)  # of unknown objects. Without any, what is not an entry is absent
        self.replaceable: set[str] = set()  # entries that stand before such a spread

    def put(self, name: str, value: Node) -> None:
        self.entries[name] = value
        self.replaceable.discard(name)

    def update(self, other: "Record") -> None:
        if other.spreads:
            self.spreads += other.spreads
            self.replaceable = set(self.entries)
        self.entries |= other.entries
        self.replaceable = (self.replaceable - other.entries.keys()) | other.replaceable

    def updated(self, other: "Record") -> "Record":
        record = self.without(())
        record.update(other)
        return record

    def without(self, names: Sequence[str]) -> "Record":
        rest = Record(self, {name: it for name, it in self.entries.items() if name not in names}, self.spreads)
        rest.replaceable = self.replaceable - set(names)
        return rest


def place(source: SourceText, span: Span) -> Node:
    """Serves as `at` where there is no syntax tree, as for an attribute of a template."""
    raw = SimpleNamespace(id=0, type="unknown", start_byte=span.start, end_byte=span.end)
    return Node(cast(Any, raw), Script(source, 0, 0))


def absent(at: Node) -> Node:
    return Synthetic("undefined", "undefined", at)


def constant(value: str | bool | int, at: Node) -> Node:
    code = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return Synthetic("string", code, at, [Synthetic("string_fragment", value, at)] if value else [])
    return Synthetic(code if isinstance(value, bool) else "number", code, at)


def unknown_named(code: str, at: Node) -> Node:
    """A value of which nothing is known. Two with the same code are the same value."""
    return Synthetic("unknown", code, at)


def joined(parts: Sequence[str | Node], at: Node) -> Node:
    """Text and values in a row, as in a template string."""
    nodes = [
        Synthetic("string_fragment", it, at)
        if isinstance(it, str)
        else Synthetic("template_substitution", "", it, [it])
        for it in parts
    ]
    return Synthetic("template_string", at.code, at, nodes)


def property_of(owner: Node, name: str, at: Node) -> Node:
    key = Synthetic("property_identifier", name, at)
    return Synthetic("member_expression", f"{owner.code}.{name}", at, object=owner, property=key)


def operation(left: Node, operator: str, right: Node) -> Node:
    code, sign = f"{left.code} {operator} {right.code}", Synthetic(operator, operator, left)
    return Synthetic("binary_expression", code, right, left=left, operator=sign, right=right)


def either(condition: Node, consequence: Node, alternative: Node, at: Node) -> Node:
    fields = {"condition": condition, "consequence": consequence, "alternative": alternative}
    return Synthetic("ternary_expression", at.code, at, (), **fields)
