"""One use of a component: what its props, `$attrs` and `$slots` are there."""

import re
from collections.abc import Collection
from functools import cached_property

from audits.engine.markup.dialects.javascript.constants import TYPES
from audits.engine.markup.dialects.javascript.evaluation import (
    as_given,
    key_text,
    record_of,
    resolve,
    result_of,
    with_default,
)
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Frame, Node
from audits.engine.markup.dialects.javascript.synthetic import (
    Record,
    Synthetic,
    absent,
    constant,
    property_of,
    unknown_named,
)
from audits.engine.markup.dialects.vue.blocks import Blocks
from audits.engine.markup.dialects.vue.interface import Interface, Prop, camel_case, macro_calls, options_of, section

ADD_UP = ("class", "style")
SELDOM_A_PROP = re.compile(r"class$|style$|id$|role$|tabindex$|aria-|data-")
SAME_NAME = re.compile(r"""\s:([\w-]+)=["'](\w+)["']""")
SHOWN = re.compile(
    r"""(?:\{\{|\s(?::(?:alt|title|aria-label)|v-text|v-html)=")\s*(?:\$?t\()?(?:props\.)?(\w+)\b(?!\??\.)"""
)
OWN_MEMBER = re.compile(r"\bthis\.(\w+)")
LISTENER = re.compile(r"on[A-Z]")


class Listener(Synthetic):
    """`@click="…"` on a component, which may fall through to an element."""

    __slots__ = ("modifiers",)

    def __init__(self, handler: str, modifiers: str, at: Node) -> None:
        super().__init__("true", handler, at)
        self.modifiers = modifiers


def merge(into: Record, name: str, value: Node) -> None:
    """Classes and styles add up. Otherwise the later value wins."""
    earlier = into.entries.get(name) if name in ADD_UP else None
    into.put(name, Synthetic("array", value.code, value, [earlier, value]) if earlier else value)


def merge_all(into: Record, other: Record) -> None:
    into.spreads += other.spreads
    for name, value in other.entries.items():
        merge(into, name, value)


def _cast(value: Node) -> Node:
    """An attribute with no value is meant as `true`, also where the prop's type cannot be read."""
    written = value.script.source.text[value.start : value.end]
    is_bare = isinstance(value, Synthetic) and value.code == '""' and "=" not in written
    return constant(True, value) if is_bare else value


class Instance:
    """It fills in `frame`. `module` is the component's script, within that frame."""

    def __init__(self, blocks: Blocks, interface: Interface, frame: Frame, module: Node | None, is_vue_2: bool) -> None:
        self.blocks = blocks
        self.interface = interface
        self.frame = frame
        self.module = module
        self.is_vue_2 = is_vue_2
        self.names: dict[str, Node] = {}
        frame.names = self.names

    def bind(self, given: Record, slots: Collection[str]) -> Record:
        """Returns what falls through to the root element."""
        interface, names = self.interface, self.names
        props, attributes, listeners = Record(given), Record(given, spreads=given.spreads), Record(given)
        to_root = Record(given)
        for name, value in given.entries.items():
            if camel_case(name) in interface.props:
                props.put(camel_case(name), _cast(value))
            elif name.startswith("v-"):
                to_root.put(name, value)
            elif LISTENER.match(name):
                event = name[2].lower() + name[3:]
                if not self.is_vue_2:
                    if interface.has_all_events and event not in interface.events:
                        attributes.put(name, value)
                else:
                    is_native = isinstance(value, Listener) and ".native" in value.modifiers
                    to_root.put(name, value) if is_native else listeners.put(event, value)
            else:
                (to_root if self.is_vue_2 and name in ADD_UP else attributes).put(name, value)
                if not interface.has_all_props and self._may_be_prop(name):
                    props.put(camel_case(name), _cast(value))
        for name, prop in self._declared().items():
            props.put(name, self._value(name, prop, props.entries.get(name), given))
        props.spreads = [] if interface.has_all_props else given.spreads

        filled = Record(given, {name: Synthetic("children", name, given) for name in slots})
        names |= {name: self._unknown(name, given) for name in OWN_MEMBER.findall(self.blocks.script_text)}
        names |= {"$props": props, "defineProps(…)": props, "withDefaults(…)": props, **props.entries}
        names |= {"$attrs": attributes, "useAttrs()": attributes, "$listeners": listeners}
        names |= dict.fromkeys(("$slots", "$scopedSlots", "useSlots()", "defineSlots()"), filled)
        self._bind_options(
            props, Record(given, {"attrs": attributes, "slots": filled}, [self._unknown("context", given)])
        )
        if interface.inherits_attributes:
            merge_all(to_root, attributes)
        return to_root

    def provided(self) -> dict[int, Node]:
        """By the id of each key's declaration."""
        calls = macro_calls(self.module) if self.module and "provide" in self.blocks.script_text else ()
        pairs = (call.arguments for name, call in calls if name == "provide" and len(call.arguments) == 2)
        return {resolve(key, through_calls=True).id: value for key, value in pairs}

    @cached_property
    def _shown(self) -> list[str]:
        return SHOWN.findall(self.blocks.source.text)

    def _declared(self) -> dict[str, Prop]:
        """Where a package has the props' type, `:as-child="asChild"` in `<script setup>` shows one of them."""
        if self.interface.has_all_props or not (self.blocks.has_setup and self.module):
            return self.interface.props
        pairs = SAME_NAME.findall(self.blocks.source.text)
        return {name: Prop() for written, name in pairs if camel_case(written) == name} | self.interface.props

    def _may_be_prop(self, name: str) -> bool:
        used = rf"""(?:=["']|props\.|this\.){re.escape(camel_case(name))}\b"""
        return not SELDOM_A_PROP.match(name) or (name not in ADD_UP and bool(re.search(used, self.blocks.source.text)))

    def _value(self, name: str, prop: Prop, value: Node | None, given: Record) -> Node:
        if prop.is_model:
            return self._unknown(name, given)
        if value is None and given.spreads:
            return property_of(given.spreads[-1], name, given)
        if value is not None and prop.is_boolean and key_text(value) == "":
            return constant(True, value)
        if value is not None and not prop.is_boolean and name in self._shown:
            value = as_given(value)
        if prop.default is None:
            return value or (constant(False, given) if prop.is_boolean else absent(given))
        is_known = resolve(prop.default).kind in TYPES
        return with_default(value or absent(given), prop.default if is_known else self._unknown(name, given))

    def _bind_options(self, props: Record, context: Record) -> None:
        options = options_of(self.module) if self.module else None
        self.names |= section(options, "methods")
        for name, getter in section(options, "computed").items():
            if getter.kind in FUNCTIONS:
                arguments = Synthetic("arguments", "", getter)
                self.names[name] = Synthetic("call_expression", name, getter, function=getter, arguments=arguments)
        setup = record_of(options).entries.get("setup") if options else None
        if setup and (result := result_of(resolve(setup), [props, context], setup)):
            self.names |= record_of(result).entries

    def _unknown(self, name: str, at: Node) -> Node:
        return unknown_named(f"{name}′{self.frame.mark}", at)
