"""Whether code is one expression of a template language that only gives a value, and which names it needs."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from audits.engine.edits.patching import PatchError
from audits.engine.errors import FileError
from audits.engine.markup.dialects import DIALECT_TITLES
from audits.engine.markup.dialects.angular.expressions import without_pipe_arguments
from audits.engine.markup.dialects.django.code import LEXEME, STRING, filters, is_expression, split
from audits.engine.markup.dialects.javascript.scopes import NAMES
from audits.engine.markup.dialects.javascript.syntax import parse_expression
from audits.engine.markup.dialects.razor import csharp
from audits.engine.markup.vocabulary import words
from audits.engine.source import decode

DJANGO_VALUE = rf"(?:{STRING}|_\((?:{STRING})\)|\d+(?:\.\d+)?|[^\W\d_]\w*(?:\.[^\W_]\w*)*)"
DJANGO_EXPRESSION = re.compile(rf"{DJANGO_VALUE}(?:\s*\|\s*\w+(?::{DJANGO_VALUE})?)*")
JINJA_NODES = (
    *(ast.Expression, ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.Call, ast.keyword, ast.Constant),
    *(ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.List, ast.Tuple, ast.Dict),
    *(ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop),
)
SCRIPT_NODES = NAMES | words(
    """this property_identifier member_expression subscript_expression optional_chain call_expression arguments string
    string_fragment template_string template_substitution number true false null undefined binary_expression
    unary_expression ternary_expression parenthesized_expression non_null_expression object pair array"""
)
CONSTANTS = words("_ True False None true false none null")
UNESCAPED = re.compile(r"\|\s*safe(?:seq)?\b|\b(?:Html\.Raw|Markup|MarkupString|HtmlString)\s*\(")


class Names(NamedTuple):
    variables: list[str]
    filters: list[str]  # or Angular's pipes


class Malformed(Exception):
    pass


def names_in(code: str, dialect: str) -> Names:
    """Raises PatchError if it is not an expression of the dialect."""
    if UNESCAPED.search(code):
        raise PatchError(
            f"“{code}” turns off escaping, so its value could break out of its place. Leave that part out."
        )
    read = {"django": _django, "jinja": _jinja, "angular": _angular, "razor": _csharp, "blazor": _csharp}
    try:
        variables, applied = read.get(dialect, _script)(code)
    except (Malformed, csharp.Broken, FileError, SyntaxError, ValueError, RecursionError):
        raise PatchError(f"“{code}” is not an expression that {DIALECT_TITLES[dialect]} can show.") from None
    return Names([it for it in dict.fromkeys(variables) if it not in CONSTANTS], applied)


def _django(code: str) -> Names:
    if not DJANGO_EXPRESSION.fullmatch(code):
        raise Malformed
    subject, applied = filters(code)
    values = (re.match(r"[^\W\d]\w*", it) for it in (subject, *(it.argument for it in applied)))
    return Names([it[0] for it in values if it], [it.name for it in applied])


def _jinja(code: str) -> Names:
    """Jinja's expressions are Python's, but for `~`, any word as an attribute, and an `if` without `else`."""
    lexemes = LEXEME.findall(code)
    if not is_expression(code) or "#" in lexemes:
        raise Malformed
    python = "".join(
        "+" if it == "~" else "_" if before == "." and it.isidentifier() else it
        for before, it in pairwise(["", *lexemes])
    )
    nodes = list(ast.walk(ast.parse(python + " else 0" * (lexemes.count("if") > lexemes.count("else")), mode="eval")))
    if not all(isinstance(it, JINJA_NODES) for it in nodes):
        raise Malformed
    marks = [it for it in lexemes if not it.isspace()]
    applied = [it for before, it in pairwise(marks) if before == "|"]
    if not all(map(str.isidentifier, applied)):
        raise Malformed
    tests = [it for before, it in pairwise(marks) if before in ("is", "not") and "is" in marks]
    return Names([it.id for it in nodes if isinstance(it, ast.Name) and it.id not in (*applied, *tests)], applied)


def _script(code: str, readable: str | None = None) -> Names:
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


def _angular(code: str) -> Names:
    readable = without_pipe_arguments(code)
    variables, pipes = _script(code, readable)
    for blanked in re.finditer(r"(?<!\|)\|(_+)", readable):
        for pipe in split(code[blanked.start(1) : blanked.end()], "|"):
            name, *arguments = split(pipe, ":")
            if not name.isidentifier() or not all(arguments):
                raise Malformed
            pipes.append(name)
            variables += _script(f"_({', '.join(arguments)})").variables
    return Names(variables, pipes)


def _csharp(code: str) -> Names:
    """Without its strings, as much of C# as gives a value reads as TypeScript."""
    plain = re.sub(r"\bawait\s", "", "".join(_without_strings(code)))
    if re.search(r"['`$@]|[=!]==", plain):
        raise Malformed
    return _script(plain.translate(str.maketrans("[]", "()")))  # an indexer takes several arguments


def _without_strings(code: str) -> Iterator[str]:
    position = 0
    while lexeme := csharp.LEXEME.search(code, position):
        end = csharp.end_of_lexeme(code, lexeme)
        written = code[lexeme.start() : end]
        yield code[position : lexeme.start()]
        if (parts := csharp.string_parts(written)) is not None:
            holes = (csharp.split(it.code, ":")[0] for it in parts if isinstance(it, csharp.Hole))
            yield "(" + " + ".join(['""', *("".join(_without_strings(it)) for it in holes)]) + ")"
        else:
            yield '""' if re.fullmatch(r"'.'", written) else written
        position = end
    yield code[position:]
