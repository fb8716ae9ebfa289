"""Django's template language. Jinja is so close to it that this package reads both."""

from audits.engine.markup.dialects.base import HTML_ENDINGS, Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling


class DjangoSpelling(Spelling):
    comment = "{{# {} #}}"
    translation_call = r"""(\{% trans(?:late)? |\{\{ ?(?:_|gettext)\()(["'])[^"']+\2( %}|\) ?}})"""


TRANSLATED = r"(?:blocktrans(?:late)?\b|trans(?=\s*-?%}|\s+(?:trimmed|\w+=)))"
DIALECT = Dialect(
    name="django",
    title="Django",
    menu_order=40,
    endings=(".djhtml", ".dtl"),
    shared_endings=HTML_ENDINGS,
    precedence=10,
    host_pages=("base.html",),
    lexer_name="html+django",
    patterns=Patterns(
        comment_start=r"\{\#-?|\{%-?\s*comment\s*-?%\}",
        comment_end=r"-?\#\}|\{%-?\s*endcomment\s*-?%\}",
        element_call=r"\{%-?\s*(?:include|render_field)\b|\{\{-?\s*\w*form\b",
        new_scope=r"\{%-?\s*(?:end)?(?:for|with|macro|set|call)\b",
        translated_start=rf"\{{%-?\s*{TRANSLATED}",
        translated_end=rf"\{{%-?\s*end{TRANSLATED}",
        loop_start=r"\{%-?\s*(?:for|macro)\b",
        loop_end=r"\{%-?\s*end(?:for|macro)\b",
    ),
    spelling=DjangoSpelling(),
)
