"""What a JSX tag stands for: an HTML element, one of the app's components, a package's export, or a context."""

import re
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.evaluation import (
    OBJECTS,
    follow,
    key_text,
    member_of,
    record_of,
    resolve,
)
from audits.engine.markup.dialects.javascript.scopes import declaration_of
from audits.engine.markup.dialects.javascript.statements import returns_of
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, NAMES, Node
from audits.engine.markup.dialects.javascript.synthetic import Record, Synthetic, constant
from audits.engine.markup.dialects.jsx.form_hooks import form_part
from audits.engine.markup.dialects.jsx.guesses import KEEPS_ITEMS, last_name
from audits.engine.markup.dialects.jsx.props import with_class
from audits.engine.markup.dialects.jsx.sx import with_styled_colours
from audits.engine.markup.vocabulary import HTML_ELEMENTS

ANIMATED = re.compile(
    r"(?:(?:framer-motion|motion/react):(?:motion|m)|(?:@react-spring/web|react-spring):animated)\.(\w+)"
)
LOADS_LATER = ("lazy", "dynamic", "loadable")
# They render the component that they are given, with more props.
ADDS_PROPS = re.compile(r"connect|inject\w*|with[A-Z]\w+")
MAX_WRAPPERS = 12
MAX_ALTERNATIVES = 3


class Use(NamedTuple):
    target: Node  # resolved
    props: Record


def unwrapped(tag: Node, props: Record, name: str) -> Use:
    """Without what only wraps a component, and with the props that the wrappers add."""
    use = Use(resolve(tag, through_calls=True), props)
    for _ in range(MAX_WRAPPERS):
        inner = _unwrap(use, name)
        if inner is None:
            break
        use = Use(resolve(inner.target, through_calls=True), inner.props)
    return use


def context_of(tag: Node) -> Node | None:
    """The `createContext()` of a provider, which since React 19 may be the context itself."""
    is_provider = tag.kind == "member_expression" and tag["property"].code == "Provider"
    context = resolve(tag["object"], through_calls=True) if is_provider else tag
    return context if context.kind == "call_expression" and last_name(context["function"]) == "createContext" else None


def alternatives(tag: Node) -> list[Node]:
    """What a tag such as `icons[name]` or `item.icon` can be. One export stands for all of its package's."""
    kinds: dict[object, Node] = {}
    for value in _values(tag) or ():
        if value.kind not in ("undefined", "null"):
            kinds.setdefault(value.code.rpartition(":")[0] if value.kind == "package" else value.id, value)
    return list(kinds.values()) if len(kinds) <= MAX_ALTERNATIVES else []


def _unwrap(use: Use, name: str) -> Use | None:
    target, props = use
    if target.kind == "extended":
        defaults = record_of(target["members"]).entries.get("defaultProps")
        return Use(target["target"], with_defaults(props, defaults))
    if target.kind == "given":
        return Use(target["value"], props)
    if target.kind == "package" and (animated := ANIMATED.fullmatch(target.code)):
        return Use(constant(animated[1], target), props) if animated[1] != "create" else None
    if target.kind == "call_expression":
        return _styled(target, props, name) or _wrapped(target, props)
    default = form_part(target) if target.kind == "member_expression" else _default_of(target)
    return Use(default, props) if default else None


def with_defaults(props: Record, defaults: Node | None) -> Record:
    if defaults is None:
        return props
    record = record_of(defaults)
    unset = [it for it in record.entries if it in props.entries and resolve(props.entries[it]).kind == "undefined"]
    return record.updated(props.without(unset))


def _default_of(tag: Node) -> Node | None:
    """A component that is audited by itself shows its default element, as in `{as: Tag = "h2"}` or `as ?? "h2"`."""
    if tag.frame and tag.frame.call:
        return None
    if tag.kind == "binary_expression" and tag.operator in ("||", "??"):
        return tag["right"]
    declaration = declaration_of(tag) if tag.kind in NAMES else None
    default = declaration.declared.steps[-1].default if declaration and declaration.declared.steps else None
    return follow(tag, declaration.scope.child(default)) if declaration and default else None


def _styled(call: Node, props: Record, name: str) -> Use | None:
    """`styled.a`, `styled("a")` and `styled(Link)`, each called with its styles."""
    maker = call["function"]
    if maker.kind == "instantiation_expression":
        maker = maker.parts[0]
    if maker.kind == "call_expression" and last_name(maker["function"]) == "attrs" and maker.arguments:
        props = props.updated(record_of(maker.arguments[0]))
        maker = maker["function"]["object"]
    if maker.kind == "member_expression" and maker["object"].code == "styled":
        base: Node = constant(maker["property"].code, maker)
    elif maker.kind == "call_expression" and maker["function"].code == "styled" and maker.arguments:
        base = maker.arguments[0]
    else:
        return None
    if "as" in props.entries and key_text(base) in HTML_ELEMENTS:
        base, props = props.entries["as"], props.without(("as",))
    if maker.kind == "call_expression" and resolve(maker["function"]).code.startswith("@mui/"):
        props = with_styled_colours(props, call)
    return Use(base, with_class(props, name, call))


def _wrapped(call: Node, props: Record) -> Use | None:
    callee, arguments = call["function"], call.arguments
    name = last_name(callee["function"] if callee.kind == "call_expression" else callee)
    if not arguments:
        return None
    if name in LOADS_LATER and (loaded := _loaded(resolve(arguments[0]))):
        return Use(loaded, props)
    if ADDS_PROPS.fullmatch(name):
        return Use(arguments[0], Record(call, spreads=[Synthetic("unknown", name, call)]).updated(props))
    return Use(arguments[0], props) if callee.code in ("motion", "motion.create", "animated") else None


def _loaded(loader: Node) -> Node | None:
    """`() => import("./a")`, perhaps with `.then((it) => it.A)` or `.then((it) => ({default: it.A}))`."""
    results = list(returns_of(loader)) if loader.kind in FUNCTIONS else []
    if len(results) != 1 or not results[0].value or (call := results[0].value.bare).kind != "call_expression":
        return None
    name = "default"
    if last_name(call["function"]) == "then":
        members = [it for it in call["arguments"].walk() if it.kind == "member_expression"]
        if len(members) != 1:
            return None
        call, name = call["function"]["object"], members[0]["property"].code
    is_import = call.kind == "call_expression" and call["function"].kind == "import" and call.arguments
    specifier, modules = key_text(call.arguments[0]) if is_import else None, call.script.modules
    return modules.imported(call.script.source.path, specifier, name, call) if modules and specifier else None


def _values(node: Node, depth: int = 0) -> list[Node] | None:
    """All that an unknown expression can be, where it picks from constants. None if that cannot be told."""
    node = resolve(node, through_calls=True)
    if depth > MAX_WRAPPERS:
        return None
    if node.kind == "given":
        return _values(node["value"], depth + 1)
    if node.kind == "subscript_expression":
        return _items(node["object"], depth + 1)
    if node.kind == "member_expression":
        return _members(_values(node["object"], depth + 1), node["property"].code, node)
    if node.kind not in NAMES:
        return [node]
    declaration = declaration_of(node)
    if declaration is None:
        return None
    declared, scope = declaration
    steps = list(declared.steps)
    if declared.is_parameter:
        loop = scope.parent.parent if scope.parent else None
        is_item = loop and loop.kind == "call_expression" and last_name(loop["function"]) == "map" and steps[0].key == 0
        values = _items(loop["function"].get("object"), depth + 1) if loop and is_item else None
        del steps[0]
    else:
        values = _values(scope.child(declared.value), depth + 1) if declared.value and steps else None
    for step in steps:
        values = _members(values, step.key, node) if isinstance(step.key, str) else None
    return values


def _members(owners: list[Node] | None, name: str, at: Node) -> list[Node] | None:
    members = [member_of(owner, name, at) for owner in owners or ()]
    return [resolve(it, through_calls=True) for it in members if it] if members and all(members) else None


def _items(collection: Node | None, depth: int) -> list[Node] | None:
    items: list[Node] = []
    for whole in (_values(collection, depth) if collection else None) or ():
        if whole.kind == "array":
            items += whole.parts
        elif whole.kind in OBJECTS and not record_of(whole).spreads:
            items += record_of(whole).entries.values()
        elif whole.kind == "call_expression" and last_name(whole["function"]) in KEEPS_ITEMS:
            items += _items(whole["function"].get("object"), depth + 1) or [whole]
        elif whole.kind != "undefined":
            return None
    return [resolve(it, through_calls=True) for it in items] or None
