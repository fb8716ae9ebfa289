"""Thymeleaf, with Spring's form fields and the Layout Dialect."""

from audits.engine.markup.dialects.base import HTML_ENDINGS, Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling


class ThymeleafSpelling(Spelling):
    comment = "<!--/* {} */-->"
    code_in_words = r"[$*#@]\{|\[\["


DIALECT = Dialect(
    name="thymeleaf",
    title="Thymeleaf",
    shared_endings=HTML_ENDINGS,
    precedence=50,
    patterns=Patterns(comment_start=r"<!--/\*", comment_end=r"\*/-->", loop_attribute=r"\bth:each\b"),
    spelling=ThymeleafSpelling(),
)
