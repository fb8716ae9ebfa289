"""Puts an app's own components in the places where a template uses them."""

import html
import re
from functools import partial

from audits.engine.errors import FileError
from audits.engine.markup.components.marks import ORIGIN
from audits.engine.markup.dialects.javascript.evaluation import key_text
from audits.engine.markup.dialects.javascript.outline import Part, Tag
from audits.engine.markup.dialects.javascript.styling import styling_of
from audits.engine.markup.dialects.javascript.syntax import Frame
from audits.engine.markup.dialects.javascript.synthetic import Record, Synthetic, place, unknown_named
from audits.engine.markup.dialects.vue.composition import Component, Composition
from audits.engine.markup.dialects.vue.instance import Instance, merge_all
from audits.engine.markup.dialects.vue.interface import camel_case
from audits.engine.markup.dialects.vue.placing import Slots
from audits.engine.markup.dialects.vue.reader import VueReader
from audits.engine.markup.dialects.vue.registry import passed_to, plain
from audits.engine.markup.dialects.vue.slots import COMPUTED, fillings_of
from audits.engine.markup.pieces import (
    Piece,
    Unreadable,
    every_piece,
    written_in,
)
from audits.engine.markup.vocabulary import words

PASSES_TO_ITS_CHILD = words("transition keepalive suspense template")
READS_SLOTS = re.compile(r"[sS]lots\b")


class ComponentReader(VueReader):
    def __init__(self, component: Component, composition: Composition, frame: Frame | None = None) -> None:
        blocks = component.blocks
        self.module = component.module.within(frame) if frame and component.module else component.module
        composition.stylesheets |= dict.fromkeys(blocks.stylesheets)
        styling = styling_of([*composition.stylesheets], composition.project)
        super().__init__(blocks, styling, self.module if blocks.has_setup else None, frame)
        self.component = component
        self.composition = composition
        self.model_name = "value" if component.lookup.app.is_vue_2 else "modelValue"
        self.roots = _roots(blocks.template.children, self) if blocks.template else set()
        self.slots: Slots | None = None  # None in the audited file, where they are unknown
        self.inherited: Record | None = None if frame else self._passed_by_callers()

    def tag(self, tag: Tag) -> list[Piece]:
        if tag.name == "slot":
            return self._slot(tag)
        inherited = self.inherited if tag in self.roots else None
        chosen = tag.attributes.get(":is") or tag.attributes.get("v-bind:is") or tag.attributes.get("is")
        is_dynamic = plain(tag.name) == "component" or self.component.lookup.app.is_vue_2  # otherwise `is` is a prop
        if chosen and is_dynamic:
            value = self.value_of(chosen, is_bound=chosen.name != "is")
            if key_text(value) in ("undefined", "null", "false"):
                return []
            target = self.component.lookup.value(value)
        else:
            target = self.component.lookup.tag(tag.name)
        source = self.composition.project.source(target.path) if target.path else None
        if source:
            given = self.given(tag).without(["is"] if is_dynamic else [])
            merge_all(given, inherited or Record(given))
            if (followed := self._follow(tag, self.composition.component(source), given)) is not None:
                return followed
        return self.written(tag, inherited, f' {ORIGIN}="{html.escape(target.origin)}"' if target.origin else "")

    def _follow(self, tag: Tag, component: Component, given: Record) -> list[Piece] | None:
        """None if the component must stay opaque."""
        composition, blocks = self.composition, component.blocks
        source, template, fillings = blocks.source, blocks.template, fillings_of(tag, self.source)
        if not (template and template.closing) or source.path == composition.path:
            return None
        if any(name.startswith(COMPUTED) for name in fillings):
            return None
        definition = source.span(template.opening.start, template.closing.end)
        if not (call := composition.budget.follow(tag.name, self.span_of(tag), definition, self.call)):
            return None
        around = composition.provided
        try:
            frame = Frame(next(composition.uses), call=call, contexts=around)
            reader = ComponentReader(component, composition, frame)
            instance = Instance(blocks, component.interface, frame, reader.module, component.lookup.app.is_vue_2)
            reader.inherited = instance.bind(given, fillings)
            instance.names |= {name: Synthetic("css_module", path, given) for name, path in blocks.css_modules.items()}
            reader.slots = slots = Slots(fillings, self, self.scope)
            composition.provided = {**around, **instance.provided()}
            pieces = reader.parts(template.children)
        except FileError:
            return None
        finally:
            composition.provided = around
        is_broken = any(isinstance(it, Unreadable) and it.span.path == source.path for it in every_piece(pieces))
        # A script that reads its slots, as a set of tabs does, may show them in its own way.
        is_hidden = fillings.keys() - slots.shown and READS_SLOTS.search(blocks.script_text)
        return None if is_broken or is_hidden else written_in(call, pieces)

    def _slot(self, tag: Tag) -> list[Piece]:
        if self.slots is None:
            return self.slot(tag)
        given = self.given(tag)
        props = Record(given, {camel_case(name): it for name, it in given.entries.items()}, given.spreads)
        name = key_text(props.entries["name"]) if "name" in props.entries else "default"
        fallback = partial(self.passed, tag.children)
        if name in self.slots.fillings:
            return self.slots.show(name or "", props.without(["name"]), fallback)
        if name is not None:
            return fallback()
        # Its name is known only at run time, so it may be any that has no <slot> of its own.
        others = [it for it in self.slots.fillings if it != "default" and f'name="{it}"' not in self.source.text]
        return [*self.slot(tag), *(piece for it in others for piece in self.slots.show(it, props, fallback))]

    def _passed_by_callers(self) -> Record | None:
        """By itself, a root element may get any attribute if some use of the component gives it a name."""
        project, interface = self.composition.project, self.component.interface
        passed = project.look_up(passed_to, self.source.path) if self.roots and interface.inherits_attributes else []
        # One such caller is read, so that an upload carries it.
        if not any(project.source(path) for name, path in passed if camel_case(name) not in interface.props):
            return None
        at = place(self.source, self.source.span(0, 0))
        return Record(at, spreads=[unknown_named("$attrs", at)])


def _roots(parts: list[Part], reader: VueReader) -> set[Tag]:
    """The tags that get the attributes which fall through: a single root, or each branch of one."""
    shown = [it for it in parts if not reader.is_blank(it)]
    tags = [it for it in shown if isinstance(it, Tag)]
    if len(tags) < len(shown) or any(it.value("v-else-if", "v-else") is None for it in tags[1:]):
        return set()
    inner = (_roots(it.children, reader) if plain(it.name) in PASSES_TO_ITS_CHILD else {it} for it in tags)
    return {root for roots in inner for root in roots if "v-for" not in root.attributes}
