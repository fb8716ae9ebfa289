"""Sorts the content of a component's tag by the slot that it is for."""

import re
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.outline import Part, Tag
from audits.engine.markup.tokenizer import Attribute, Text
from audits.engine.source import SourceText

NAMES_A_SLOT = re.compile(r"(?:v-slot:?|#)(.*)")
COMPUTED = "["  # how the name of a slot begins that is known only at run time


class Filling(NamedTuple):
    parts: list[Part]
    pattern: Attribute | None = None  # names the slot's props
    template: Tag | None = None  # whose `v-if` decides whether the slot is filled


def slot_name(tag: Tag) -> str | None:
    """That of `#name`, `v-slot:name` or Vue 2's `slot="name"`."""
    written = next((found for it in tag.attributes if (found := NAMES_A_SLOT.fullmatch(it))), None)
    if written:
        return written[1] or "default"
    if tag.value(":slot", "v-bind:slot"):
        return COMPUTED
    return tag.value("slot") or ("default" if "slot-scope" in tag.attributes else None)


def pattern_of(tag: Tag) -> Attribute | None:
    patterns = (it for name, it in tag.attributes.items() if name == "slot-scope" or NAMES_A_SLOT.fullmatch(name))
    return next((it for it in patterns if it.value), None)


def fillings_of(tag: Tag, source: SourceText) -> dict[str, list[Filling]]:
    if any(map(NAMES_A_SLOT.fullmatch, tag.attributes)):
        return {slot_name(tag) or "default": [Filling(tag.children, pattern_of(tag))]}
    fillings: dict[str, list[Filling]] = {}
    loose: list[Part] = []
    for child in tag.children:
        name = slot_name(child) if isinstance(child, Tag) else None
        if not isinstance(child, Tag) or name is None or (child.name != "template" and "slot" not in child.attributes):
            loose.append(child)
        else:
            parts: list[Part] = child.children if child.name == "template" else [child]
            fillings.setdefault(name, []).append(Filling(parts, pattern_of(child), child))
    if any(not isinstance(it, Text) or source.text[it.start : it.end].strip() for it in loose):
        fillings.setdefault("default", []).append(Filling(loose))
    return fillings
