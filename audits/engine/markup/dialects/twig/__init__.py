"""Twig, as Symfony and Drupal use it. It has Jinja's delimiters, so Jinja's scanner reads it."""

from audits.engine.markup.dialects.base import Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling


class TwigSpelling(Spelling):
    comment = "{{# {} #}}"
    translation_call = r"""(\{\{ ?)(["'])[^"']+\2( ?\| ?(?:t|trans) ?}})"""


DIALECT = Dialect(
    name="twig",
    title="Twig",
    endings=(".twig",),
    may_write_any_text=True,
    host_pages=("base.html.twig", "html.html.twig"),
    lexer_name="html+twig",
    patterns=Patterns(element_call=r"\{%[-~]?\s*embed\b|\{\{[-~]?\s*(?:include|link|form_(?:widget|row|label))\("),
    spelling=TwigSpelling(),
)
