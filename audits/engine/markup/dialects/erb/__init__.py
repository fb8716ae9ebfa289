"""ERB, with the helpers, partials and layouts of Rails."""

from audits.engine.markup.dialects.base import Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling


class ErbSpelling(Spelling):
    comment = "<%# {} %>"
    code_region = r"<%.*?(?:%>|\Z)"
    code_in_words = r"<%|\#\{"


DIALECT = Dialect(
    name="erb",
    title="ERB",
    endings=(".erb", ".rhtml"),
    may_write_any_text=True,
    host_pages=("application.html.erb",),
    lexer_name="html+erb",
    patterns=Patterns(
        comment_start=r"<%-?\s*\#",
        comment_end=r"-?%>",
        element_call=r"<%=\s*(?:render|link_to|button_to|tag\.|\w+_tag|\w+\.(?:\w+_(?:field|area|box|button|select)|select))\b",
        new_scope=r"\bdo\s*\|",
    ),
    spelling=ErbSpelling(),
)
