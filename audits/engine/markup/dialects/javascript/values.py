"""The text that an expression yields: what is known of it, and stand-ins for the rest."""

import html
import re
from collections.abc import Callable, Sequence

from audits.engine.markup.dialects.javascript.constants import NULLS, STRINGS, characters_of
from audits.engine.markup.dialects.javascript.evaluation import resolve, truth_of
from audits.engine.markup.dialects.javascript.scopes import declaration_of
from audits.engine.markup.dialects.javascript.syntax import ELEMENTS, FUNCTIONS, NAMES, Frame, Node
from audits.engine.markup.dialects.javascript.synthetic import Synthetic
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece, Value
from audits.engine.source import Span

Render = Callable[[Node], list[Piece]]

MAX_CONDITION_LENGTH = 200
MAX_CALL_LENGTH = 40  # a longer one is hardly written twice, so its names are not worth translating
LOOSER = {"&&": re.compile(r"\|\||\?[^.]"), "||": re.compile(r"\?[^.]")}
SIMPLE = re.compile(r"!*[\w$.?′]+(?:\(\))?")


def spelled(node: Node, inner: Render | None = None) -> list[Piece]:
    """Literals, concatenation and template strings, as the characters that they give. `inner` renders their parts."""
    node, inner = resolve(node), inner or spelled
    if node.kind in STRINGS:
        return [piece for part in node.parts for piece in _string_part(part, inner)]
    if node.kind == "number" or (node.kind == "unary_expression" and re.fullmatch(r"-\d+", node.code)):
        return [_written(node.code, node)]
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
    subject = code_of(node["condition"]).lstrip("!")
    if any(
        it.kind != "string" and re.search(rf"(?<![\w$.'\"]){re.escape(subject)}(?![\w$])", code_of(it))
        for it in outcomes
    ):
        return False
    return any(it.kind in NULLS or literal_of(it) == "" or may_be_blank(it) for it in outcomes)


def ternary(node: Node, render: Render) -> Choice:
    """Of a resolved ternary, whose condition is therefore open."""
    arms, rest = [], node
    while rest.kind == "ternary_expression" and truth_of(rest["condition"]) is None:
        arms.append(Arm(condition_of(rest["condition"]), render(rest["consequence"])))
        rest = rest["alternative"].bare
    return Choice([*arms, Arm(None, render(rest))], node.span)


def only_if(condition: Node, body: Sequence[Piece]) -> Choice:
    return Choice([Arm(condition_of(condition), body)], condition.span)


def choose(arms: Sequence[tuple[Node | None, Callable[[], list[Piece]]]], span: Span) -> list[Piece]:
    """if / else if / else, where None is `else`. An arm that cannot be taken is not rendered."""
    kept: list[Arm] = []
    for condition, render in arms:
        truth = True if condition is None else truth_of(condition)
        if truth:
            return [Choice([*kept, Arm(None, render())], span)] if kept else render()
        if condition and truth is None:
            kept.append(Arm(condition_of(condition), render()))
    return [Choice(kept, span)] if kept else []


def condition_of(node: Node) -> str:
    """With constants such as `const isWide = !isNarrow` spelled out, so that related conditions are tied."""
    written, node = node.bare, resolve(node)
    if node.kind == "unary_expression" and node.operator == "!":
        return f"!{bracketed(condition_of(node['argument']))}"
    if node.kind == "binary_expression" and len(node.code) <= MAX_CONDITION_LENGTH:
        if node.operator not in ("&&", "||"):
            return code_of(node)
        if truth_of(node["right"]) is (node.operator == "&&"):
            return condition_of(node["left"])
        sides = (condition_of(node[side]) for side in ("left", "right"))
        return f" {node.operator} ".join(f"({it})" if LOOSER[node.operator].search(it) else it for it in sides)
    return code_of(node if node.frame is not written.frame or node.kind in NAMES else written)


def unknown(node: Node, may_be_markup: bool = False) -> Value:
    return Value(code_of(node).replace("?.", "."), node.span, may_be_markup)


def code_of(node: Node) -> str:
    """Code by which two unknown values are matched. A prop is the caller's code, and a local name is marked."""
    node = node.bare
    if isinstance(node, Synthetic):
        if node.kind == "given":
            return code_of(resolve(node["value"]))
        if node.kind == "member_expression":
            return f"{_inner_code(node['object'])}.{node['property'].code}"
        if node.kind == "binary_expression":
            return f"{_inner_code(node['left'])} {node.operator} {_inner_code(node['right'])}"
        return _marked(node.code, node.frame) if node.parts and node.kind != "string" else node.code
    if node.frame is None:
        return node.code
    if (value := resolve(node)) is not node:
        return code_of(value)
    if node.kind in NAMES or node.kind == "this":
        frame = declaration.scope.frame if (declaration := declaration_of(node)) else node.frame
        return node.code if node.code[0].isupper() else _marked(node.code, frame)
    longest = MAX_CALL_LENGTH if node.kind == "call_expression" else MAX_CONDITION_LENGTH
    if node.end - node.start > longest or node.kind in (*FUNCTIONS, *ELEMENTS, "object", "array"):
        return _marked(node.code, node.frame)
    text, position, code = node.script.source.text, node.start, ""
    for part in node.parts:
        code += text[position : part.start] + _inner_code(part)
        position = part.end
    return code + text[position : node.end]


def _marked(code: str, frame: Frame | None) -> str:
    return f"{bracketed(code)}′{frame.mark}" if frame and frame.mark else code


def _inner_code(node: Node) -> str:
    code = code_of(node)
    is_compound = (resolve(node) if node.frame else node.bare).kind in ("binary_expression", "ternary_expression")
    return f"({code})" if is_compound else code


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
    return [_written(characters_of(part), part)]


def _written(text: str, node: Node) -> Piece:
    return (Markup if text == node.script.source.text[node.start : node.end] else Generated)(text, node.span)


def _escaped(piece: Piece) -> Piece:
    if isinstance(piece, Markup | Generated) and (safe := html.escape(piece.text)) != piece.text:
        return Generated(safe, piece.span)
    return piece
