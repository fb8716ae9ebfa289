"""Nunjucks, as GOV.UK's design system and Eleventy use it."""

from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.dialects.spelling import Spelling


class NunjucksSpelling(Spelling):
    comment = "{{# {} #}}"


DIALECT = Dialect(
    name="nunjucks",
    title="Nunjucks",
    endings=(".njk", ".nunjucks"),
    may_write_any_text=True,
    lexer_name="html+jinja",
    spelling=NunjucksSpelling(),
)
