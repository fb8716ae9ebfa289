"""The pieces that a JSX expression renders."""

import re
from collections.abc import Sequence

from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.directives import stand_in_attributes
from audits.engine.markup.dialects.javascript.evaluation import follow, resolve
from audits.engine.markup.dialects.javascript.scopes import declaration_of
from audits.engine.markup.dialects.javascript.statements import assignments_to, returns_of
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.values import may_be_blank, only_if, spelled, ternary, text_of
from audits.engine.markup.dialects.javascript.values import unknown as unknown_value
from audits.engine.markup.dialects.jsx.attributes import named_attributes, read_attribute
from audits.engine.markup.dialects.jsx.errors import BROKEN, ELEMENTS, has_own_error, is_broken
from audits.engine.markup.dialects.jsx.flow import choice_among, never_empty
from audits.engine.markup.dialects.jsx.guesses import last_name, may_be_markup
from audits.engine.markup.dialects.jsx.imports import Imports, Rendering
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece, Unreadable, Value, every_piece, markup
from audits.engine.markup.tree import UNKNOWN_TAG
from audits.engine.markup.vocabulary import VOID_ELEMENTS

RENDERS_ITS_CHILDREN = re.compile(r"(?:React\.)?(?:Fragment|StrictMode|Suspense)|\w+Context\.Provider|")
NAMES_AN_ICON = frozenset(("title", "titleAccess", "alt"))
HOLDS_FIELD = re.compile(r"<(?:input|select|textarea|label)\b")


class Renderer:
    def __init__(self, imports: Imports, is_styled: bool) -> None:
        self.imports = imports
        self.is_styled = is_styled
        self.rendered: set[int] = set()  # elements and functions, by their nodes' ids

    def render(self, node: Node) -> list[Piece]:
        written, node = node.bare, resolve(node, through_calls=True)
        kind = node.kind
        if kind in ELEMENTS:
            return self.element(node)
        if kind in (*NULLS, "true", "false", "jsx_expression"):
            return []
        if kind in FUNCTIONS and (pieces := self.result_of(node)) and has_tags(pieces):
            return pieces
        if kind == "ternary_expression":
            choice = ternary(node, self.render)
            return [choice] if has_tags([choice]) or may_be_blank(node) else [self._unknown(written, [choice])]
        if kind == "binary_expression" and node.operator in ("&&", "||", "??"):
            return self._logical(node)
        if kind == "array" and node.parts:
            return [piece for part in node.parts for piece in self.render(part)]
        if kind == "call_expression":
            return self._call(node) or [self._unknown(written, is_markup=may_be_markup(node))]
        if kind == "identifier" and (assigned := self._variable(node)):
            return assigned
        if kind in ("string", "template_string", "number", "binary_expression"):
            return text_of(node)
        return [
            self._unknown(node, is_markup=kind in ("array", "spread_element", *FUNCTIONS) or may_be_markup(written))
        ]

    def result_of(self, function: Node) -> list[Piece]:
        self.rendered.add(function.raw.id)
        return choice_among(returns_of(function), self.render, function.span)

    def element(self, node: Node, filling: Sequence[Piece] = ()) -> list[Piece]:
        """`filling` is its content if it has none."""
        self.rendered.add(node.raw.id)
        opening, closing = node.get("open_tag") or node, node.get("close_tag")
        if is_broken(node):
            return [Unreadable(BROKEN, node.span)]
        name, attributes = opening.get("name"), named_attributes(opening)
        if name is None or RENDERS_ITS_CHILDREN.fullmatch(name.code):
            return self._children(node)

        rendering = self._rendering(name, node, attributes)
        tag = (
            rendering.tag if rendering else name.code if name.code[0].isalpha() and name.code.isascii() else UNKNOWN_TAG
        )
        content = self._content(node, tag, attributes) or ([] if tag in VOID_ELEMENTS else list(filling))
        source = node.script.source
        pieces: list[Piece] = [_as_written(f"<{tag}", node, node.start, name.end)]
        for attribute in opening.parts:
            if attribute.kind in ("jsx_attribute", "jsx_expression"):
                pieces += read_attribute(attribute, self.is_styled)
        pieces += stand_in_attributes(source, opening.start, opening.end)
        if rendering:
            pieces += _implied_attributes(rendering, name)
        if closing is None and not content:
            return [*pieces, Generated(" ", opening.span), _as_written("/>", node, node.end - 2, node.end)]
        end = closing or node
        pieces += [markup(source, opening.end - 1, opening.end), *content]
        return [*pieces, _as_written(f"</{tag}>", node, end.start, end.end)]

    def _rendering(self, name: Node, node: Node, attributes: dict[str, Node | None]) -> Rendering | None:
        rendering = self.imports.rendering_of(name)
        if rendering is None or not {"as", "component", "legacyBehavior", "passHref", "asChild"}.isdisjoint(attributes):
            return None
        if rendering.tag == "svg" and not NAMES_AN_ICON.isdisjoint(attributes):
            return None
        # Next's Link used to hand its address to the <a> in it.
        wraps_link = rendering.tag == "a" and any(re.match(r"<a[\s>]", it.code[:3]) for it in node.parts[1:])
        return None if wraps_link else rendering

    def _content(self, node: Node, tag: str, attributes: dict[str, Node | None]) -> list[Piece]:
        if tag == "style":
            return [piece for it in node.parts[1:-1] if it.kind == "jsx_expression" for piece in spelled(it)]
        if raw := attributes.get("dangerouslySetInnerHTML"):
            return [unknown_value(raw, may_be_markup=True)]
        pieces = self._children(node)
        if tag == "html":  # React moves a <title> to the head from anywhere, and frameworks add their own
            pieces.insert(0, Value("head", node.span, may_be_markup=True))
        for name, value in attributes.items():
            # Other JSX in props is judged apart; a field needs the component around it, which may label it.
            if value and (name == "children" or (value.kind != "string" and HOLDS_FIELD.search(value.code))):
                pieces += [] if name.startswith("on") or _is_handed_over(value) else self.render(value)
        return pieces

    def _children(self, node: Node) -> list[Piece]:
        if node.kind != "jsx_element":
            return []
        source = node.script.source
        opening, *children = node.parts
        pieces: list[Piece] = []
        position = opening.end
        for child in children:
            if child.kind in ("jsx_text", "html_character_reference", "ERROR"):
                continue
            if child.start > position:
                pieces.append(markup(source, position, child.start))
            if child.kind == "jsx_expression" and has_own_error(child):
                pieces.append(Unreadable(BROKEN, child.span))
            elif child.kind != "jsx_closing_element":
                pieces += self.render(child)
            position = child.end
        return pieces

    def _logical(self, node: Node) -> list[Piece]:
        left, right = node["left"], self.render(node["right"])
        if node.operator == "&&":
            return [only_if(left, right)]
        first = self.render(left)
        if not has_tags(first + right):
            return [self._unknown(node, first + right)]
        if len(first) == 1 and isinstance(first[0], Choice):
            arms = first[0].arms
            if arms[-1].condition is not None:  # (a && <A/>) || <B/>
                return [Choice([*arms, Arm(None, right)], node.span)]
            if not all(arm.body for arm in arms):  # (a ? <A/> : null) || <B/>
                return [Choice([Arm(arm.condition, arm.body or right) for arm in arms], node.span)]
        return [Choice([Arm(left.bare.code, first), Arm(None, right)], node.span)]

    def _call(self, call: Node) -> list[Piece] | None:
        """What a loop, a memo or a function of this file gives, if that has tags."""
        callee, arguments = call["function"], call.arguments
        name = last_name(callee)
        is_loop = name in ("map", "flatMap", "from", "times")
        function = arguments[0] if arguments and name in ("useMemo", "useCallback") else callee
        if is_loop:
            function = next((it for it in arguments if resolve(it).kind in FUNCTIONS), (arguments or [callee])[0])
        function = resolve(function, through_calls=True)
        if function.kind == "call_expression" and last_name(function["function"]) == "useCallback":
            function = (function.arguments or [function])[0]
        if function.kind not in FUNCTIONS:
            return None
        pieces = self.result_of(function)
        if not has_tags(pieces):
            return None
        return never_empty(pieces) if is_loop else pieces

    def _variable(self, name: Node) -> list[Piece] | None:
        declaration = declaration_of(name)
        if not declaration or not declaration.declared.is_variable:
            return None
        name.script.allowance -= (declaration.scope.end - declaration.scope.start) // 10
        if name.script.allowance < 0:
            return [unknown_value(name, may_be_markup=True)]

        def render(value: Node) -> list[Piece]:
            followed = follow(name, value)
            return self.render(followed) if followed else [unknown_value(name, may_be_markup=True)]

        outcomes = assignments_to(name.code, declaration, before=name.start)
        pieces = choice_among(outcomes, render, name.span)
        return pieces if has_tags(pieces) else None

    def _unknown(self, node: Node, outcomes: Sequence[Piece] = (), is_markup: bool = False) -> Value:
        is_markup = is_markup or any(isinstance(it, Value) and it.may_be_markup for it in every_piece(outcomes))
        return unknown_value(node, is_markup)


def _is_handed_over(value: Node) -> bool:
    """An empty label, which the component fills."""
    return value.bare.kind == "jsx_self_closing_element" and value.bare.code.startswith("<label")


def has_tags(pieces: Sequence[Piece]) -> bool:
    return any(
        isinstance(it, Unreadable) or (isinstance(it, Markup | Generated) and it.text.startswith("<"))
        for it in every_piece(pieces)
    )


def _implied_attributes(rendering: Rendering, name: Node) -> list[Piece]:
    """They come last, so that one which is written wins."""
    if rendering.is_painted:
        # The component's name says what the element is for, as a class would.
        return [Generated(f' class="{name.code} ', name.span), unknown_value(name), Generated('"', name.span)]
    return [Generated(" href=", name.span), unknown_value(name)] if rendering.tag == "a" else []


def _as_written(text: str, node: Node, start: int, end: int) -> Piece:
    written = markup(node.script.source, start, end)
    return written if written.text == text else Generated(text, written.span)
