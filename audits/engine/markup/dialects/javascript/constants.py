"""What JavaScript makes of values that are known. Every node here is resolved already."""

import html
import re

from audits.engine.markup.dialects.javascript.syntax import CLASSES, ELEMENTS, FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.synthetic import Synthetic

STRINGS = ("string", "template_string")
NULLS = ("null", "undefined")
CONTROL_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "", "f": "", "v": "", "0": "", "\n": "", "\r": ""}
CODE_POINT = re.compile(r"\\[xu]\{?([0-9a-fA-F]+)")
DECIMAL = re.compile(r"-?\d{1,15}(?:\.\d+)?")
TYPES = {
    **dict.fromkeys((*STRINGS, "text"), "string"),
    **dict.fromkeys(("true", "false"), "boolean"),
    **dict.fromkeys((*FUNCTIONS, *CLASSES), "function"),
    **dict.fromkeys(("null", "object", "record", "array", "children", *ELEMENTS), "object"),
    "number": "number",
    "undefined": "undefined",
}
# `children` and `text` are a JSX element's content, `extended` is a component with members, and `given` is an unknown
# value that counts as text.
ALWAYS_TRUE = {
    "true",
    "object",
    "record",
    "array",
    "children",
    "text",
    "given",
    "extended",
    *ELEMENTS,
    *FUNCTIONS,
    *CLASSES,
}
ORDERS = {"<": float.__lt__, "<=": float.__le__, ">": float.__gt__, ">=": float.__ge__}


def characters_of(part: Node) -> str:
    """Of a string's fragment or escape sequence."""
    code = part.code
    if part.kind == "escape_sequence":
        point = CODE_POINT.match(code)
        return html.unescape(f"&#x{point[1][:8]};") if point else CONTROL_ESCAPES.get(code[1], code[1])
    if "&" in code and not isinstance(part, Synthetic) and (string := part.parent) and string.parent:
        return html.unescape(code) if string.parent.kind == "jsx_attribute" else code
    return code


def number_of(node: Node) -> float | None:
    return float(node.code) if node.kind in ("number", "unary_expression") and DECIMAL.fullmatch(node.code) else None


def plain_text(node: Node) -> str | None:
    """Of a string without substitutions, or of a number or a boolean that is used as a key."""
    if node.kind in STRINGS and all(it.kind != "template_substitution" for it in node.parts):
        return "".join(map(characters_of, node.parts))
    return node.code if node.kind in ("true", "false", *NULLS) or number_of(node) is not None else None


def plain_truth(node: Node) -> bool | None:
    kind = node.kind
    if kind in ALWAYS_TRUE or kind in (*NULLS, "false"):
        return kind in ALWAYS_TRUE
    if kind in STRINGS:
        return any(it.kind != "template_substitution" for it in node.parts) or (None if node.parts else False)
    return None if (number := number_of(node)) is None else number != 0


def is_present(node: Node) -> bool:
    """Whether it is known to be neither null nor undefined."""
    return node.kind not in NULLS and (node.kind in TYPES or node.kind in ALWAYS_TRUE)


def compared(left: Node, operator: str, right: Node) -> bool | None:
    first, second = number_of(left), number_of(right)
    if operator in ORDERS:
        if "undefined" in (left.kind, right.kind):
            return False
        return None if first is None or second is None else ORDERS[operator](first, second)
    equal = first == second if None not in (first, second) else _equal(left, right, is_strict=len(operator) == 3)
    return None if equal is None else equal != operator.startswith("!")


def _equal(left: Node, right: Node, is_strict: bool) -> bool | None:
    if left.kind in NULLS and right.kind in NULLS:
        return left.kind == right.kind or not is_strict
    if left.kind in NULLS or right.kind in NULLS:
        return False if is_present(left) or is_present(right) else None
    if left.kind not in TYPES or right.kind not in TYPES:
        return None
    if TYPES[left.kind] != TYPES[right.kind]:
        return False if is_strict else None
    first, second = plain_text(left), plain_text(right)
    return None if first is None or second is None else first == second
