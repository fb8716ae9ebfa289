"""Where the parser lost its way."""

import re

from audits.engine.markup.dialects.javascript.syntax import ELEMENTS, Node

AMPERSANDS = re.compile(r"&&[^<>{}]*")  # valid in text, though not to the grammar
BROKEN = "This JSX cannot be read."


def is_broken(element: Node) -> bool:
    """Whether its own tags are. The grammar does not check that they match."""
    if element.kind != "jsx_element":
        return element.raw.has_error
    opening, closing = element["open_tag"], element["close_tag"]
    names = [name.code if (name := it.get("name")) else "" for it in (opening, closing)]
    strays = (it for it in element.parts if it.kind == "ERROR" and is_error(it)) if element.raw.has_error else ()
    return names[0] != names[1] or opening.raw.has_error or closing.raw.has_error or any(strays)


def has_own_error(node: Node) -> bool:
    inside = node.walk(lambda it: it.raw.has_error and it.kind not in ELEMENTS)
    return node.raw.has_error and any(is_error(it) for it in inside)


def is_error(node: Node) -> bool:
    if node.kind != "ERROR":
        return node.raw.has_error and any(it.is_missing for it in node.raw.children)
    is_in_text = node.parent is not None and node.parent.kind == "jsx_element"
    return not (is_in_text and AMPERSANDS.fullmatch(node.code))
