"""Razor views and pages. The scanner and the expansion here serve Blazor too."""

from audits.engine.markup.dialects.base import Dialect, Patterns
from audits.engine.markup.dialects.javascript import BRACED_LOOP
from audits.engine.markup.dialects.spelling import Spelling


class RazorSpelling(Spelling):
    comment = "@* {} *@"
    code_in_words = r"(?<!\w)@(?:\(|\w+(?:\??\.[A-Z]|[\[(]))|^@\w+$"


DIALECT = Dialect(
    name="razor",
    title="Razor",
    menu_order=10,
    endings=(".cshtml",),
    host_pages=("_Host.cshtml", "_Layout.cshtml"),
    has_scoped_sheets=True,
    lexer_name="razor.highlighting",
    patterns=Patterns(
        comment_start=r"@\*",
        comment_end=r"\*@",
        element_call=r"@(?:await\s+)?(?:Html|Component)\.",
        new_scope=r"@(?:for|while)|\bvar\s",
        loop_bracket=BRACED_LOOP,
    ),
    spelling=RazorSpelling(),
)
