import ast
from itertools import pairwise

from audits.engine.markup.dialects.answers import (
    Malformed,
    Names,
)
from audits.engine.markup.dialects.django.answers import DjangoExpressions
from audits.engine.markup.dialects.django.code import LEXEME, is_expression
from audits.engine.markup.vocabulary import words

JINJA_NODES = (
    *(ast.Expression, ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.Call, ast.keyword, ast.Constant),
    *(ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.List, ast.Tuple, ast.Dict),
    *(ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop),
)


class JinjaExpressions(DjangoExpressions):
    built_in_names = words("loop")

    def names_in(self, code: str) -> Names:
        """Jinja's expressions are Python's, but for `~`, any word as an attribute, and an `if` without `else`."""
        lexemes = LEXEME.findall(code)
        if not is_expression(code) or "#" in lexemes:
            raise Malformed
        python = "".join(
            "+" if it == "~" else "_" if before == "." and it.isidentifier() else it
            for before, it in pairwise(["", *lexemes])
        )
        nodes = list(
            ast.walk(ast.parse(python + " else 0" * (lexemes.count("if") > lexemes.count("else")), mode="eval"))
        )
        if not all(isinstance(it, JINJA_NODES) for it in nodes):
            raise Malformed
        marks = [it for it in lexemes if not it.isspace()]
        applied = [it for before, it in pairwise(marks) if before == "|"]
        if not all(map(str.isidentifier, applied)):
            raise Malformed
        tests = [it for before, it in pairwise(marks) if before in ("is", "not") and "is" in marks]
        return Names([it.id for it in nodes if isinstance(it, ast.Name) and it.id not in (*applied, *tests)], applied)


EXPRESSIONS = JinjaExpressions()
