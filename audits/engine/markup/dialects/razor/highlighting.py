from pygments.lexer import bygroups, inherit
from pygments.lexers.html import HtmlLexer
from pygments.token import Comment, Keyword, Operator, String, Text


class RazorLexer(HtmlLexer):
    """Pygments has none for Razor: this is HTML, with its comments and the start of each @ expression."""

    tokens = {
        "root": [
            (r"@\*.*?\*@", Comment),
            (r"(?<!\w)@(?:\w[\w.?]*|[({])", Keyword),
            (r"[^<&@]+|@", Text),
            inherit,
        ],
        "tag": [(r"(@[\w:-]+)(=)", bygroups(Keyword, Operator), "attr"), (r"@[\w:.-]+", Keyword), inherit],
        "attr": [(r'"(?>@\((?>[^()\n]|\([^()\n]*\))*+\)|[^"])*+"', String, "#pop"), inherit],  # quotes inside @(…)
    }


LEXER = RazorLexer()
