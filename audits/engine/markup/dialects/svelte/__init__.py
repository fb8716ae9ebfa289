"""Svelte's components, with runes or without, and SvelteKit's page template."""

from audits.engine.markup.dialects.base import HTML_ENDINGS, Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling


class SvelteSpelling(Spelling):
    allows_style_element = False
    code_in_words = r"\{\s*[\w$`][^{}]*\}"


DIALECT = Dialect(
    name="svelte",
    title="Svelte",
    updates_in_place=True,
    menu_order=70,
    endings=(".svelte",),
    shared_endings=HTML_ENDINGS,
    precedence=60,
    is_single_file_component=True,
    patterns=Patterns(new_scope=r"\{#(?:each|await|snippet)\b", loop_start=r"\{#each\b", loop_end=r"\{/each\}"),
    spelling=SvelteSpelling(),
)
