"""PHP files that write HTML, as WordPress themes do. The expressions and statements here serve Blade too."""

from audits.engine.markup.dialects.base import Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling


class PhpSpelling(Spelling):
    comment = "<?php /* {} */ ?>"
    code_region = r"<\?.*?(?:\?>|\Z)"
    code_in_words = r"<\?|(?<!\w)\$[A-Za-z_]\w*->"


DIALECT = Dialect(
    name="php",
    title="PHP",
    endings=(".php", ".phtml"),
    may_write_any_text=True,
    host_pages=("header.php",),
    lexer_name="html+php",
    patterns=Patterns(
        element_call=r"\b(?:get_template_part|the_post_thumbnail|get_search_form)\s*\(",
        loop_start=r"\b(?:foreach|while)\s*\([^\n]*\)\s*:",
        loop_end=r"\bend(?:foreach|while)\b",
    ),
    spelling=PhpSpelling(),
)
