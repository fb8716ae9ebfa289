"""Respells a PHP expression as Jinja's, as far as anything can be known of it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from audits.engine.markup.dialects.django.code import literal, quoted
from audits.engine.markup.dialects.grammars import Syntax, tree_of
from audits.engine.markup.vocabulary import words

if TYPE_CHECKING:
    import tree_sitter

OPERATORS = {".": "~", "&&": "and", "||": "or", "??": "or", "===": "==", "!==": "!=", "<>": "!="}
MEMBERS = words("member_access_expression nullsafe_member_access_expression")
METHODS = words("member_call_expression nullsafe_member_call_expression scoped_call_expression")
STRINGS = words("string encapsed_string heredoc nowdoc")
SEE_THROUGH = words("parenthesized_expression argument cast_expression error_suppression_expression")
TEXT = words("string_content nowdoc_string escape_sequence")
ESCAPES = {"\\n": "\n", "\\t": "\t", "\\r": "\r"}
OPENING = "<?php "


@cache
def grammar() -> "tree_sitter.Language":
    import tree_sitter_php
    from tree_sitter import Language

    return Language(tree_sitter_php.language_php())


def parse_code(text: str, start: int, end: int, before: str = "", after: str = ";") -> Syntax:
    """Code that stands in a template with no PHP tags around it."""
    return Syntax(
        tree_of(f"{OPENING}{before}{text[start:end]}\n{after}", grammar()), text, start - len(OPENING + before)
    )


def bare(node: Syntax) -> Syntax:
    while node.kind in SEE_THROUGH and node.parts:
        node = node.parts[-1]
    return node


def callee_of(node: Syntax) -> str:
    return node.code_of("function").lstrip("\\") if node.kind == "function_call_expression" else ""


def arguments_of(node: Syntax) -> list[Syntax]:
    return [bare(it) for it in given.parts] if (given := node.get("arguments")) else []


def string_parts(node: Syntax) -> Iterator[tuple[Syntax, str | None]]:
    """Each part of a string, with its text unless it is an interpolation."""
    for part in node.parts:
        if part.kind in ("heredoc_body", "nowdoc_body"):
            for inner in string_parts(part):
                yield from (inner, *[(inner[0], "\n")] * (part.text[inner[0].end : inner[0].end + 1] in "\r\n"))
        elif part.kind == "escape_sequence":
            yield part, ESCAPES.get(part.code, part.code[1:])
        elif not part.kind.startswith("heredoc_"):
            yield part, part.code if part.kind in TEXT else None


def as_jinja(node: Syntax | None) -> str:
    if node is None:
        return "None"
    node = bare(node)
    kind, parts = node.kind, node.parts
    if kind in STRINGS:
        return _string(node)
    if kind == "variable_name":
        return node.code[1:]
    if kind in ("boolean", "null"):
        return "None" if kind == "null" else node.code.lower()
    if kind == "array_creation_expression":
        return _array(parts)
    if kind in MEMBERS or (kind == "subscript_expression" and len(parts) == 2):
        key = parts[-1].code if kind in MEMBERS else as_jinja(parts[1])
        name = key if kind in MEMBERS else literal(key) or ""
        return f"{_operand(parts[0])}.{name}" if name.isidentifier() else f"{_operand(parts[0])}[{key}]"
    if kind in METHODS or kind == "function_call_expression":
        return _call(node)
    return _operation(node)


def _operation(node: Syntax) -> str:
    if node.kind == "binary_expression":
        operator = node.code_of("operator").lower()
        left, right = (node.get(it) for it in ("left", "right"))
        is_chain = left is not None and left.code_of("operator").lower() == operator
        return f"{as_jinja(left) if is_chain else _operand(left)} {OPERATORS.get(operator, operator)} {_operand(right)}"
    if node.kind == "unary_op_expression" and node.code.startswith("!"):
        return f"not {_operand(node.parts[-1])}"
    if node.kind == "conditional_expression":
        condition, other = _operand(node.get("condition")), _operand(node.get("alternative"))
        return (
            f"{_operand(body)} if {condition} else {other}" if (body := node.get("body")) else f"{condition} or {other}"
        )
    if node.kind == "assignment_expression":
        return as_jinja(node.get("right"))
    return re.sub(r"\W+", "_", node.code[:80]) or "None"


def _operand(node: Syntax | None) -> str:
    code = as_jinja(node)
    is_compound = node is not None and bare(node).kind in ("binary_expression", "conditional_expression")
    return f"({code})" if is_compound or code.startswith("not ") else code


def _string(node: Syntax) -> str:
    parts: list[str] = []
    text = ""
    for part, known in string_parts(node):
        if known is None:
            parts, text = [*parts, quoted(text), _operand(part)], ""
        else:
            text += known
    return f"({' ~ '.join([*parts, quoted(text)])})" if parts else quoted(text)


def _array(items: list[Syntax]) -> str:
    pairs = [it.parts for it in items if it.parts]
    if all(len(it) == 1 for it in pairs):
        return f"[{', '.join(as_jinja(it[0]) for it in pairs)}]"
    return "{" + ", ".join(": ".join(map(_operand, it)) for it in pairs) + "}"


def _call(node: Syntax) -> str:
    given, name = list(map(as_jinja, arguments_of(node))), callee_of(node)
    if name == "isset" and given:
        return f"({' and '.join(f'{it} is defined' for it in given)})"
    if name == "empty" and given:
        return f"not ({given[0]})"
    if node.kind in METHODS:
        name = f"{_operand(node.get('object') or node.get('scope'))}.{node.code_of('name')}"
    elif not name.isidentifier():
        name = re.sub(r"\W+", "_", name)
    return f"{name}({', '.join(given)})"
