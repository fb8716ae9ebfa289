"""The members of a component's or directive's class: inputs, outputs, host bindings, and what the class assigns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.evaluation import properties_of, resolve
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.values import literal_of

# What follows a name that is written to, or whose object is changed.
WRITE = (
    r"(?:!?\??\.[\w$]+|\[[^\]\n]*\])*(?:!(?!=))?\s*(?:(?:[-+*/%]|\|\||&&|\?\?)?=(?![=>])|\+\+|--|"
    r"\??\.(?:set|update|mutate|push|unshift|splice|pop|shift|add|next)\()"
)
OWN_WRITE = re.compile(rf"\bthis\.(#?[\w$]+){WRITE}|(?:\+\+|--|\bdelete\s+)this\.(#?[\w$]+)")
WRITES_ANY_MEMBER = re.compile(
    r"Object\.assign\(\s*this\s*,|\bthis(?:\s+as\s+\w+\))?\[[^\]\n]+\]\s*=(?!=)|=\s*this\s*;"
)
SIGNAL_INPUTS = ("input", "input.required", "model", "model.required")
SIGNAL_OUTPUTS = ("output", "outputFromObservable")


class Input(NamedTuple):
    member: str
    default: Node | None = None
    transform: str = ""
    is_signal: bool = False


class HostEntry(NamedTuple):
    """What a class puts on its host, named as in a template: `role`, `[attr.role]` or `(click)`."""

    name: str
    value: Node  # a string from `host`, or the name of the decorated member


@dataclass
class Members:
    inputs: dict[str, Input] = field(default_factory=dict)  # by the name that templates use
    outputs: set[str] = field(default_factory=set)
    host: list[HostEntry] = field(default_factory=list)
    declared: dict[str, Node] = field(default_factory=dict)  # fields, getters and methods
    stored_in: dict[str, str] = field(default_factory=dict)  # a field: the input whose setter does no more than fill it
    assigned: set[str] = field(default_factory=set)
    assigns_any: bool = False

    def function_named(self, name: str) -> Node | None:
        member = self.declared.get(name)
        function = member and (member.get("value") or member)
        return function if function and function.kind in FUNCTIONS and not is_getter(function) else None

    def inheriting(self, base: "Members") -> "Members":
        return Members(
            base.inputs | self.inputs,
            base.outputs | self.outputs,
            [*(it for it in base.host if it.name not in dict(self.host)), *self.host],
            base.declared | self.declared,
            base.stored_in | self.stored_in,
            base.assigned | self.assigned,
            base.assigns_any or self.assigns_any,
        )


def members_of(body: Node, settings: dict[str, Node]) -> Members:
    members = Members(assigns_any=WRITES_ANY_MEMBER.search(body.code) is not None)
    members.host = [HostEntry(*it) for it in _properties(settings.get("host")).items()]
    for member, decorators in _decorated(body):
        name = member["name"].code
        if _has_keyword(member, "set") and (stored := _stored_by(member)):
            members.stored_in[stored] = name
        else:
            members.assigned.update(it[1] or it[2] for it in OWN_WRITE.finditer(member.code))
        if not _has_keyword(member, "set") and not _has_keyword(member, "static"):
            members.declared[name] = member
        _read_signal(name, member.get("value"), members)
        for decorator in decorators:
            _read_decorator(member, decorator, members)
    for listed in items_of(settings.get("inputs")):
        options = _properties(listed)
        name, alias = renamed(options.get("name", listed))
        default = members.declared[name].get("value") if name in members.declared else None
        members.inputs[_text(options.get("alias")) or alias] = Input(name, default, _code(options.get("transform")))
    members.outputs.update(renamed(it)[1] for it in items_of(settings.get("outputs")))
    return members


def is_getter(member: Node) -> bool:
    return _has_keyword(member, "get")


def is_fixed(member: Node) -> bool:
    """Whether code outside the class cannot assign it."""
    return _has_keyword(member, "readonly") or any(it.code in ("private", "protected") for it in member.parts)


def items_of(node: Node | None) -> list[Node]:
    """Of an array, or the one value that stands in its place."""
    if node is None:
        return []
    node = resolve(node)
    return node.parts if node.kind == "array" else [node]


def renamed(node: Node) -> tuple[str, str]:
    """Reads `'name: alias'`, in which the alias may be left out."""
    name, _, alias = _text(node).partition(":")
    return name.strip(), (alias or name).strip()


def _decorated(body: Node) -> Iterator[tuple[Node, list[Node]]]:
    """A field holds its decorators. Those of a method stand before it."""
    pending: list[Node] = []
    for part in body.parts:
        if part.kind == "decorator":
            pending.append(part)
        elif part.get("name"):
            decorators = [*pending, *(it for it in part.parts if it.kind == "decorator")]
            yield part, [call for it in decorators for call in it.parts if call.kind == "call_expression"]
            pending = []


def _read_decorator(member: Node, call: Node, members: Members) -> None:
    name, first = member["name"], next(iter(call.arguments), None)
    match call["function"].code:
        case "Input":
            options = _properties(first)
            alias = _text(options.get("alias", first)) or name.code
            members.inputs[alias] = Input(name.code, member.get("value"), _code(options.get("transform")))
        case "Output":
            members.outputs.add(_text(first) or name.code)
        case "HostBinding":
            members.host.append(HostEntry(f"[{_text(first) or name.code}]", name))
        case "HostListener":
            members.host.append(HostEntry(f"({_text(first) or name.code})", name))
        case _:  # a query or a library's decorator fills it
            members.assigned.add(name.code)


def _read_signal(name: str, value: Node | None, members: Members) -> None:
    if value is None or value.kind != "call_expression":
        return
    function, arguments = value["function"].code, value.arguments
    if function in SIGNAL_OUTPUTS:
        members.outputs.add(_text(_properties(arguments[-1]).get("alias") if arguments else None) or name)
    elif function in SIGNAL_INPUTS:
        default = arguments.pop(0) if arguments and not function.endswith(".required") else None
        options = _properties(next(iter(arguments), None))
        alias = _text(options.get("alias")) or name
        members.inputs[alias] = Input(name, default, _code(options.get("transform")), is_signal=True)
        members.outputs.update([f"{alias}Change"] if function.startswith("model") else [])


def _stored_by(setter: Node) -> str | None:
    """The field of `set label(value) { this._label = value; }`."""
    parameter = re.match(r"\(\s*([\w$]+)", setter["parameters"].code)
    body = setter.get("body")
    found = parameter and body and re.fullmatch(r"\{\s*this\.(#?[\w$]+)\s*=\s*([\w$]+)\s*;?\s*\}", body.code)
    return found[1] if parameter and found and found[2] == parameter[1] else None


def _has_keyword(member: Node, keyword: str) -> bool:
    return any(it.type == keyword for it in member.raw.children)


def _properties(node: Node | None) -> dict[str, Node]:
    return properties_of(resolve(node)) if node else {}


def _text(node: Node | None) -> str:
    return (node and literal_of(node)) or ""


def _code(node: Node | None) -> str:
    return node.code if node else ""
