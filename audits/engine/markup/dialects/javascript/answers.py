"""Expressions as answers, in the languages that read as JavaScript."""

import html
import re
from collections.abc import Iterator

from audits.engine.markup.dialects.answers import (
    NAME,
    BadExpression,
    Code,
    Expressions,
    Local,
    Malformed,
    Names,
    Parts,
    closing_brace,
    declared_names,
)
from audits.engine.markup.dialects.javascript.modules import module_of
from audits.engine.markup.dialects.javascript.outline import Outliner, every_tag
from audits.engine.markup.dialects.javascript.syntax import NAMES, Node, parse_expression
from audits.engine.markup.dialects.literals import STRING
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText, decode
from audits.engine.workspace import Workspace

# By attribute: the part of `name=value` that declares names.
DIRECTIVES = re.compile(
    r"^v-for=(.*?)\s(?:in|of)\s|^(?:v-slot|#|slot-scope)[^=]*=(.*)|^let-([\w$]+)|(?:\blet|\sas)\s+([\w$]+)", re.DOTALL
)
BRACED_LOOP = re.compile(
    r"(?:@for|\bforeach|\bfor)\s*\(\s*(?:[\w.<>\[\]?]+\s+)?(\w+|\([^()]*\))\s*(?:\sof\s|\sin\s|=)[^{]*\{"
)
CLIENT_CODE = re.compile(
    r"""\{\{.*?\}\}|\s(?:#|let-)[\w-]+(?!=)\b|\s(?:[\[(:@*#]|v-|let-)[^\s=>]*=(?:"[^"]*"|'[^']*')"""
    r"|@(?:if|else if|for|let|switch)\b[^{<]*|<script\b.*?</script>",
    re.DOTALL,
)
SCRIPT_GLOBALS = words("Math Date JSON Number String Intl encodeURIComponent parseInt parseFloat")
SCRIPT_NODES = NAMES | words(
    """this property_identifier member_expression subscript_expression optional_chain call_expression arguments string
    string_fragment template_string template_substitution number true false null undefined binary_expression
    unary_expression ternary_expression parenthesized_expression non_null_expression object pair array"""
)


class ScriptExpressions(Expressions):
    def names_in(self, code: str) -> Names:
        return script_names(code)

    def locals_in(self, source: SourceText) -> list[Local]:
        """Those of Vue's and Angular's directives, and of Angular's and Razor's loops."""
        text = source.text
        found = [
            Local(name, loop.start() - 1, closing_brace(text, loop.end()))
            for loop in BRACED_LOOP.finditer(text)
            for name in NAME.findall(loop[1])
        ]
        for tag in every_tag(Outliner(source).read()):
            written = (
                f"{it.name}={it.value or ''}"
                for it in tag.opening.attributes
                if re.match(r"[*#]|v-|let-|slot-", it.name)
            )
            names = [name for it in written for name in declared_names(DIRECTIVES.finditer(it))]
            found += [Local(it, tag.opening.start, tag.end_in(text)) for it in names]
        return found

    def code_in(self, source: SourceText) -> Iterator[tuple[int, str]]:
        return ((it.start() + 1, it[0]) for it in CLIENT_CODE.finditer(source.text))


def script_names(code: str, readable: str | None = None) -> Names:
    """`readable` is the code as JavaScript, of the same length."""
    readable = readable or code
    expression = parse_expression(readable, decode(f" {code} ".encode()), 1)
    if expression is None or re.search(r"//|/\*", re.sub(rf"{STRING}|`[^`]*`", "", readable)):
        raise Malformed
    nodes = list(expression.walk())
    if expression.kind in ("object", "array") or any(
        it.kind not in SCRIPT_NODES or it.operator in ("delete", "void") for it in nodes
    ):
        raise Malformed
    names = [it for it in nodes if it.kind in NAMES and readable[it.start - 1 : it.end - 1] == it.code]
    return Names([it.code for it in names], [])


def node_at(source: SourceText, offset: int, workspace: Workspace) -> Node:
    """The innermost piece of a script's syntax at an offset."""
    around = workspace.scan(source, module_of).walk(lambda it: it.start <= offset <= it.end)
    return [it for it in around if it.start <= offset <= it.end][-1]


def template_literal(parts: Parts, quote: str = "") -> str:
    """`quote` is that of the HTML attribute which holds it, if one does."""

    def text(words: str) -> str:
        words = re.sub(r"[`\\]", r"\\\g<0>", words)
        return html.escape(words, quote=False).replace(quote, f"&#{ord(quote)};") if quote else words

    return "`" + "".join(f"${{{it.text}}}" if isinstance(it, Code) else text(it) for it in parts) + "`"


def all_requoted(parts: Parts, quote: str) -> Parts:
    return [Code(requoted(it.text, quote)) if isinstance(it, Code) else it for it in parts]


def requoted(code: str, quote: str) -> str:
    """With its strings in the other kind of quotes than the attribute's."""
    other = "'" if quote == '"' else '"'
    code = re.sub(STRING, lambda it: it[0] if other in it[0][1:-1] else f"{other}{it[0][1:-1]}{other}", code)
    if quote in code:
        raise BadExpression(f"The {quote} in “{code}” would end the attribute. Put those words outside the expression.")
    return code
