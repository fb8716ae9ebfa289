"""Jinja, which shares its scanner with Django."""

from audits.engine.markup.dialects.base import HTML_ENDINGS, Dialect
from audits.engine.markup.dialects.django import DIALECT as DJANGO

DIALECT = Dialect(
    name="jinja",
    title="Jinja",
    menu_order=50,
    endings=(".j2", ".jinja", ".jinja2"),
    shared_endings=HTML_ENDINGS,
    precedence=20,
    may_write_any_text=True,
    lexer_name="html+jinja",
    patterns=DJANGO.patterns,
    spelling=DJANGO.spelling,
)
