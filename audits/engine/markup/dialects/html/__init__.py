"""Finished markup. Chromium parses it and runs its scripts; the tree only says where each element was written."""

from html import escape

from audits.engine.markup.dialects.base import HTML_ENDINGS, Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling


class HtmlSpelling(Spelling):
    def text(self, words: str) -> str:
        return escape(words)


DIALECT = Dialect(
    name="html",
    title="HTML",
    menu_order=0,
    is_template=False,
    shared_endings=HTML_ENDINGS,
    precedence=-100,
    patterns=Patterns(comment_start=r"<!--|/\*", comment_end=r"-->|\*/"),
    spelling=HtmlSpelling(),
)
