"""Vue's single-file components."""

import re

from audits.engine.markup.dialects.base import Dialect, Patterns
from audits.engine.markup.dialects.javascript import CLICK_HANDLER, USES_MOUSE_EVENT
from audits.engine.markup.dialects.spelling import Spelling


class VueSpelling(Spelling):
    allows_style_element = False
    needs_single_root = True

    def key_handlers(self, click_handler: str) -> list[str]:
        if not (found := re.fullmatch(rf"(@|v-on:)click{CLICK_HANDLER}", click_handler)):
            return []
        on, modifiers, code = found.groups()
        code = "$event.currentTarget.click()" if re.search(USES_MOUSE_EVENT, code) else code.strip()
        return [f'{on}keydown.enter.space{".stop" * (".stop" in modifiers)}.prevent="{code}"']


DIALECT = Dialect(
    name="vue",
    title="Vue",
    updates_in_place=True,
    menu_order=60,
    endings=(".vue",),
    is_single_file_component=True,
    lexer_name="vue",
    patterns=Patterns(
        binding="v-bind:|:",
        directive=r"v-(?:for|if|else|show)\b|:key=",
        new_scope=r"\bv-(?:for|slot)\b|<template\s+#",
        loop_attribute=r"\bv-for\b",
    ),
    spelling=VueSpelling(),
)
