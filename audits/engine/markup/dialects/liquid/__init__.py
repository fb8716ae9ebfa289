"""Liquid, as Shopify, Jekyll and Eleventy use it."""

from audits.engine.markup.dialects.base import HTML_ENDINGS, Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling


class LiquidSpelling(Spelling):
    comment = "{{% comment %}}{}{{% endcomment %}}"
    code_region = r"\{%.*?(?:%\}|\Z)"


DIALECT = Dialect(
    name="liquid",
    title="Liquid",
    endings=(".liquid",),
    shared_endings=HTML_ENDINGS,
    precedence=30,
    may_write_any_text=True,
    host_pages=("theme.liquid",),
    lexer_name="html+django",
    patterns=Patterns(
        comment_start=r"\{%-?\s*\#",
        comment_end=r"-?%\}",
        element_call=r"\{%-?\s*render\b|\{\{(?=[^{}]{0,400}\|\s*(?:image_tag|link_to)\b)",
        new_scope=r"\{%-?\s*(?:assign|capture|liquid)\b",
    ),
    spelling=LiquidSpelling(),
)
