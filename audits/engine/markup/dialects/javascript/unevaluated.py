"""A bound class list as version 1 of a fingerprint spells it: the literal names, and a stand-in for each other part.

Released fingerprints rest on this, so it must not learn anything. `classes.py` works out what the page shows.
"""

import re

from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.evaluation import entry_of, resolve
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.values import text_of, unknown
from audits.engine.markup.pieces import Generated, Piece
from audits.engine.markup.vocabulary import words

JOINS = words("clsx cn cx classNames classnames twMerge twJoin")


def unevaluated(written: Node) -> list[Piece]:
    node = resolve(written)
    if node.kind in (*NULLS, "false"):
        return []
    if node.kind == "array" or (node.kind == "call_expression" and node["function"].code in JOINS):
        items = node.parts if node.kind == "array" else node.arguments
        return [piece for item in items for piece in (Generated(" ", item.span), *unevaluated(item))]
    if node.kind == "object":
        return [piece for part in node.parts for piece in _entry(part)]
    return text_of(node, unevaluated)


def unevaluated_if(names: str, condition: Node) -> list[Piece]:
    if (kind := resolve(condition).kind) in ("true", "false"):
        return [Generated(" " + re.sub(r"""["'&]""", "", names) + " ", condition.span)] if kind == "true" else []
    return [Generated(" ", condition.span), unknown(condition)]


def _entry(part: Node) -> list[Piece]:
    entry = entry_of(part)
    return unevaluated_if(*entry) if entry else [Generated(" ", part.span), unknown(part)]
