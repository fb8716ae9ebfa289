"""Whether a value from elsewhere is text or elements."""

import re

from audits.engine.markup.dialects.javascript.evaluation import resolve
from audits.engine.markup.dialects.javascript.scopes import declaration_of
from audits.engine.markup.dialects.javascript.syntax import ELEMENTS, Node

# Any value may be an element, but to assume so would put every verdict in doubt. Its name is the best guide.
NAMES_MARKUP = re.compile(
    r"""(?:child(?:ren)?|contents?|icon|slot|elements?|nodes?|component|header|footer|actions?|buttons?|controls?|
        links?|inputs?|fields?|prefix|suffix|adornment|addon|extra|trigger|menu|toolbar|markup|jsx|(?-i:El))$|
        ^(?:render|map$|flatMap$|cloneElement|createElement|createPortal|flexRender)""",
    re.IGNORECASE | re.VERBOSE,
)
# The properties of data, unlike props, are mostly text.
NAMES_MARKUP_IN_DATA = re.compile(r"(?:children|icon|element|node|component)$|^render|^map$|^flatMap$", re.IGNORECASE)
KEEPS_ITEMS = ("filter", "slice", "sort", "toSorted", "reverse")
MAX_STEPS = 4
HOLDS_PROPS = re.compile(r"(?:this\.)?props|slots|React|ReactDOM|this")


def may_be_markup(node: Node, depth: int = 0) -> bool:
    if depth < MAX_STEPS and (node.kind in ("call_expression", "subscript_expression")):
        source = node.get("function") or node["object"]
        if node.kind == "subscript_expression" and "/>" in resolve(source).code:
            return True
        if source.kind == "member_expression" and source["property"].code in KEEPS_ITEMS:
            source = source["object"]
        sources = {source, resolve(source, through_calls=True)}
        return any(may_be_markup(it, depth + 1) for it in sources) or any(map(_holds_markup, node.arguments))
    declaration = declaration_of(node) if node.kind == "identifier" else None
    if declaration and declaration.value and declaration.value.kind == "array":  # it is filled later
        return True
    if node.kind == "subscript_expression":
        return may_be_markup(node["object"]) or "/>" in resolve(node["object"]).code
    is_data = node.kind == "member_expression" and not HOLDS_PROPS.fullmatch(node["object"].code)
    return (NAMES_MARKUP_IN_DATA if is_data else NAMES_MARKUP).search(last_name(node)) is not None


def _holds_markup(argument: Node) -> bool:
    value = resolve(argument)
    return value.kind in (*ELEMENTS, "children") or "<" in argument.code or last_name(argument) == "children"


def last_name(node: Node) -> str:
    node = node.bare
    return node["property"].code if node.kind == "member_expression" else node.code if node.kind == "identifier" else ""
