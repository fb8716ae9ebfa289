"""The text that an expression yields: what is known of it, and stand-ins for the rest."""

import html
import re
from collections.abc import Callable, Sequence

from audits.engine.markup.dialects.javascript.scopes import resolve
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece, Value

Render = Callable[[Node], list[Piece]]

STRINGS = ("string", "template_string")
NULLS = ("null", "undefined")
CONTROL_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "", "f": "", "v": "", "0": "", "\n": "", "\r": ""}
CODE_POINT = re.compile(r"\\[xu]\{?([0-9a-fA-F]+)")
MAX_CONDITION_LENGTH = 200
LOOSER = {"&&": re.compile(r"\|\||\?[^.]"), "||": re.compile(r"\?[^.]")}
SIMPLE = re.compile(r"!*[\w$.?]+(?:\(\))?")


def spelled(node: Node, inner: Render | None = None) -> list[Piece]:
    """Literals, concatenation and template strings, as the characters that they give. `inner` renders their parts."""
    node, inner = resolve(node), inner or spelled
    if node.kind in STRINGS:
        return [piece for part in node.parts for piece in _string_part(part, inner)]
    if node.kind == "number" or (node.kind == "unary_expression" and re.fullmatch(r"-\d+", node.code)):
        return [Markup(node.code, node.span)]
    if node.kind == "binary_expression" and node.operator == "+":
        terms = [resolve(it) for it in _terms(node)]
        if any(term.kind in STRINGS for term in terms):
            return [piece for term in terms for piece in (spelled if term.kind == "string" else inner)(term)]
    return [unknown(node)]


def text_of(node: Node, inner: Render | None = None) -> list[Piece]:
    """As `spelled`, but safe in markup, between any quotes."""
    return [_escaped(piece) for piece in spelled(node, inner)]


def literal_of(node: Node) -> str | None:
    pieces = spelled(node)
    known = [piece.text for piece in pieces if isinstance(piece, Markup | Generated)]
    return "".join(known) if len(known) == len(pieces) else None


def content_of(node: Node) -> list[Piece]:
    """An interpolation. It is a choice only where one outcome is no text."""
    node = resolve(node)
    if node.kind in NULLS:
        return []
    return [ternary(node, content_of)] if may_be_blank(node) else text_of(node)


def may_be_blank(node: Node) -> bool:
    """Whether it is a ternary with nothing as one outcome. `name ? name : null` says no more than `name` does."""
    if node.kind != "ternary_expression":
        return False
    outcomes = [resolve(node["consequence"]), resolve(node["alternative"])]
    subject = node["condition"].bare.code.lstrip("!")
    if any(
        it.kind != "string" and re.search(rf"(?<![\w$.'\"]){re.escape(subject)}(?![\w$])", it.code) for it in outcomes
    ):
        return False
    return any(it.kind in NULLS or literal_of(it) == "" or may_be_blank(it) for it in outcomes)


def ternary(node: Node, render: Render) -> Choice:
    arms, rest = [], node
    while rest.kind == "ternary_expression":
        arms.append(Arm(condition_of(rest["condition"]), render(rest["consequence"])))
        rest = rest["alternative"].bare
    return Choice([*arms, Arm(None, render(rest))], node.span)


def only_if(condition: Node, body: Sequence[Piece]) -> Choice:
    return Choice([Arm(condition_of(condition), body)], condition.span)


def condition_of(node: Node) -> str:
    """With constants such as `const isWide = !isNarrow` spelled out, so that related conditions are tied."""
    written, node = node.bare, resolve(node)
    if node.kind == "unary_expression" and node.operator == "!":
        return f"!{bracketed(condition_of(node['argument']))}"
    if node.kind == "binary_expression" and len(node.code) <= MAX_CONDITION_LENGTH:
        if node.operator not in ("&&", "||"):
            return node.code
        sides = (condition_of(node[side]) for side in ("left", "right"))
        return f" {node.operator} ".join(f"({it})" if LOOSER[node.operator].search(it) else it for it in sides)
    return written.code


def unknown(node: Node, may_be_markup: bool = False) -> Value:
    return Value(node.code.replace("?.", "."), node.span, may_be_markup)


def bracketed(code: str) -> str:
    return code if SIMPLE.fullmatch(code) else f"({code})"


def case_condition(subject: str, cases: Sequence[str]) -> str:
    subject = subject.strip()
    return " || ".join(it if subject == "true" else f"{bracketed(subject)} === {it.strip()}" for it in cases)


def _terms(node: Node) -> list[Node]:
    terms = []
    while node.kind == "binary_expression" and node.operator == "+":
        terms.append(node["right"])
        node = node["left"]
    return [node, *reversed(terms)]


def _string_part(part: Node, render: Render) -> list[Piece]:
    if part.kind == "template_substitution":
        return [piece for inner in part.parts for piece in render(inner)]
    if part.kind != "escape_sequence":
        return [Markup(part.code, part.span)]
    if point := CODE_POINT.match(part.code):
        return [Generated(html.unescape(f"&#x{point[1][:8]};"), part.span)]
    return [Generated(CONTROL_ESCAPES.get(part.code[1], part.code[1]), part.span)]


def _escaped(piece: Piece) -> Piece:
    if isinstance(piece, Markup | Generated) and (safe := html.escape(piece.text)) != piece.text:
        return Generated(safe, piece.span)
    return piece
