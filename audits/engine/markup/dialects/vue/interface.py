"""What a component's script declares to its callers: props with their defaults, events, and options."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.evaluation import key_text, record_of, resolve, result_of, truth_of
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.scopes import declared_in, key_of
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.synthetic import unknown_named

MAX_DEPTH = 6  # of types and mixins that build on each other
DEFINES = re.compile(r"define(?:Nuxt)?Component|Vue\.extend")
EMITTED = re.compile(r"""\b(?:emits?|defineEmits)\(\s*['"`]([\w:-]+)""")
BOOLEAN = re.compile(r"[:|]\s*boolean\b(?!\[)")
NAMES_AN_EVENT = ("string_fragment", "property_identifier")
TYPE_DECLARATIONS = ("interface_declaration", "type_alias_declaration")


class Prop(NamedTuple):
    is_boolean: bool = False
    default: Node | None = None
    is_model: bool = False  # the component may change it


def camel_case(name: str) -> str:
    return re.sub(r"-(\w)", lambda it: it[1].upper(), name)


def options_of(module: Node) -> Node | None:
    exported = next((it for it in module.parts if it.kind == "export_statement" and "default" in it.code[:16]), None)
    return exported and _unwrapped(exported.get("value") or exported)


def section(options: Node | None, name: str) -> dict[str, Node]:
    """The entries of `computed`, `components` and their like."""
    value = record_of(options).entries.get(name) if options else None
    return record_of(value).entries if value else {}


def macro_calls(module: Node) -> Iterator[tuple[str, Node]]:
    """The calls at the top of a script, each with its function's name."""
    outside = module.walk(lambda it: it.kind not in (*FUNCTIONS, *TYPE_DECLARATIONS, "import_statement", "object"))
    return ((it["function"].code, it) for it in outside if it.kind == "call_expression")


class Interface:
    def __init__(self, module: Node | None, modules: Modules) -> None:
        self._modules = modules
        self.props: dict[str, Prop] = {}
        self.has_all_props = self.has_all_events = module is not None
        self.events = {camel_case(it) for it in EMITTED.findall(module.code if module else "")}
        self.inherits_attributes = True
        if module is None:
            return
        if options := options_of(module):
            self._read_options(options, MAX_DEPTH)
        calls = list(macro_calls(module))
        for name, call in calls:
            self._read_macro(name, call)
        for name, call in calls:
            self._read_defaults(name, call, module)

    def _read_macro(self, name: str, call: Node) -> None:
        first, types = next(iter(call.arguments), None), call.get("type_arguments")
        if name == "defineProps" and types:
            for member in self._members(types.parts[0], MAX_DEPTH):
                if member is None:
                    self.has_all_props = False
                elif (key := member.get("name")) and (prop := key_of(key)):
                    self.props[camel_case(prop)] = Prop(is_boolean=BOOLEAN.search(member.code[:80]) is not None)
        elif name == "defineEmits" and types:
            for member in self._members(types.parts[0], MAX_DEPTH):
                self.has_all_events &= member is not None
                nodes = member.walk() if member else ()
                self.events.update(camel_case(it.code) for it in nodes if it.kind in NAMES_AN_EVENT)
        elif name == "defineProps" and first:
            self._read_props(first)
        elif name == "defineEmits" and first:
            self._read_events(first)
        elif name == "defineOptions" and first:
            self._read_options(first, MAX_DEPTH)
        elif name == "defineModel":
            self.props[camel_case((first and key_text(first)) or "modelValue")] = Prop(is_model=True)

    def _read_defaults(self, name: str, call: Node, module: Node) -> None:
        defaults: dict[str, Node] = {}
        if name == "withDefaults" and len(call.arguments) == 2:
            record = record_of(call.arguments[1])
            defaults = dict.fromkeys(self.props if record.spreads else (), unknown_named("default", call))
            defaults |= {key: _made(value) for key, value in record.entries.items()}
        elif name == "defineProps":
            steps = (it.steps[0] for it in declared_in(module).values() if it.steps and it.value == call.raw)
            defaults = {str(it.key): module.child(it.default) for it in steps if it.default}
        for key, default in defaults.items():
            self.props[key] = self.props.get(key, Prop())._replace(default=default)

    def _read_options(self, options: Node, depth: int) -> None:
        record = record_of(options)
        entries = record.entries
        if record.spreads or not depth:
            self.has_all_props = False
            return
        for base in filter(None, map(entries.get, ("extends", "mixins"))):
            for each in resolve(base).parts if resolve(base).kind == "array" else [base]:
                self._read_options(_unwrapped(each), depth - 1)
        if "props" in entries:
            self._read_props(entries["props"])
        if "emits" in entries:
            self._read_events(entries["emits"])
        if "inheritAttrs" in entries:
            self.inherits_attributes = truth_of(entries["inheritAttrs"]) is not False

    def _read_props(self, declared: Node) -> None:
        names, is_whole = _names(declared)
        self.has_all_props &= is_whole
        for name, value in names.items():
            settings = record_of(value) if value and resolve(value).kind not in ("identifier", "array") else None
            kind = settings.entries.get("type") if settings else value
            default = settings.entries.get("default") if settings else None
            if settings and settings.spreads and resolve(settings).kind != "null":
                default = default or (None if value and value.kind == "null" else unknown_named("default", declared))
            is_function = kind is not None and "Function" in kind.code
            is_boolean = kind is not None and re.search(r"\bBoolean\b", kind.code) is not None
            self.props[camel_case(name)] = Prop(is_boolean, default if is_function or not default else _made(default))

    def _read_events(self, declared: Node) -> None:
        names, is_whole = _names(declared)
        self.has_all_events &= is_whole
        self.events.update(map(camel_case, names))

    def _members(self, node: Node, depth: int) -> Iterator[Node | None]:
        """Of a TypeScript type. None stands for members that cannot be listed."""
        if node.kind in ("object_type", "interface_body"):
            yield from node.parts
        elif node.kind in ("intersection_type", "union_type", "parenthesized_type", "extends_type_clause"):
            for part in node.parts:
                yield from self._members(part, depth)
        elif node.kind == "type_identifier" and depth and (declaration := _type_named(node, self._modules)):
            parts = [it for it in declaration.parts if it.kind == "extends_type_clause"]
            for part in (*parts, declaration.get("body") or declaration["value"]):
                yield from self._members(part, depth - 1)
        else:
            yield None


def _type_named(name: Node, modules: Modules) -> Node | None:
    module, wanted = [*name.ancestors()][-1], name.code
    if (declared := declared_in(module).get(wanted)) and declared.imported:
        specifier, wanted = declared.imported
        path = modules.locate(specifier, name.script.source.path)
        if not (path and (loaded := modules.load(path))):
            return None
        module = loaded
    statements = (it.get("declaration") or it for it in module.parts)
    return next((it for it in statements if it.kind in TYPE_DECLARATIONS and it["name"].code == wanted), None)


def _names(declared: Node) -> tuple[dict[str, Node | None], bool]:
    """Of an array of names or an object, and whether these are all."""
    if (array := resolve(declared)).kind == "array":
        names = [key_text(it) for it in array.parts]
        return dict.fromkeys(filter(None, names)), None not in names
    record = record_of(declared)
    return dict(record.entries), not record.spreads


def _unwrapped(options: Node) -> Node:
    call = resolve(options, through_calls=True)
    is_wrapped = call.kind == "call_expression" and DEFINES.fullmatch(call["function"].code) and call.arguments
    return call.arguments[0] if is_wrapped else options


def _made(default: Node) -> Node:
    """A function in place of a default makes it."""
    function = resolve(default)
    return (
        (result_of(function, (), default) or unknown_named("default", default))
        if function.kind in FUNCTIONS
        else default
    )
