"""An attribute whose value is an expression, class lists and style objects included."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.classes import Classes
from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.evaluation import entry_of, resolve
from audits.engine.markup.dialects.javascript.styling import Styling
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.unevaluated import unevaluated, unevaluated_if
from audits.engine.markup.dialects.javascript.values import (
    literal_of,
    may_be_blank,
    ternary,
    text_of,
)
from audits.engine.markup.pieces import ClosesClasses, Generated, OpensClasses, Piece
from audits.engine.markup.vocabulary import words

# Only for these is it worth a variant to see the element without them.
NAMING = words("alt aria-label aria-labelledby title")
SPELLS_FALSE = re.compile(r"aria-|data-|contenteditable|draggable|spellcheck")
COLOURS = words("color background background-color")
UNITLESS = re.compile(r"--|opacity|z-index|font-weight|line-height|flex(?:-grow|-shrink)?$|order|zoom|scale")
NUMBER = re.compile(r"-?[\d.]+")


class Binding(NamedTuple):
    name: str  # of the HTML attribute, in lower case
    before: Sequence[Piece]  # up to and with the opening quote
    after: Sequence[Piece]
    styling: Styling

    def to(self, node: Node) -> list[Piece]:
        """The whole attribute, or nothing where the framework leaves it out."""
        written, node = node, resolve(node)
        if node.kind in NULLS or (node.kind == "false" and not SPELLS_FALSE.match(self.name)):
            return []
        if self.name in NAMING and may_be_blank(node):
            return [ternary(node, self.to)]
        if self.name == "class":
            return self._classes(self._evaluator.of(written), lambda: unevaluated(written))
        return self.around(self._value(node))

    def around(self, value: Sequence[Piece]) -> list[Piece]:
        return [*self.before, *value, *self.after]

    def class_if(self, names: str, condition: Node) -> list[Piece]:
        """The whole attribute, for Angular's `[class.name]`."""
        return self._classes(self._evaluator.named_if(names, condition), lambda: unevaluated_if(names, condition))

    @property
    def _evaluator(self) -> Classes:
        return Classes(self.styling != Styling.NONE)

    def _classes(self, value: list[Piece], as_written: Callable[[], list[Piece]]) -> list[Piece]:
        if self.styling != Styling.BUILT or not value:
            return self.around(value)
        return self.around([OpensClasses(" ", value[0].span, as_written), *value, ClosesClasses(" ", value[-1].span)])

    def _value(self, node: Node) -> list[Piece]:
        if self.name == "style":
            return _style(node)
        return [Generated(node.kind, node.span)] if node.kind in ("true", "false") else text_of(node)


def declaration(name: str, value: Node, unit: str = "px") -> list[Piece]:
    """One property of a style. A bare number takes the unit."""
    name = name if name.startswith("--") else re.sub(r"[A-Z]", lambda it: f"-{it[0].lower()}", name)
    name = re.sub(r"[^\w-]", "", name)
    value = resolve(value)
    if value.kind in (*NULLS, "false"):
        return []
    if name in COLOURS and value.kind == "ternary_expression":
        return [ternary(value, lambda outcome: declaration(name, outcome))]
    has_unit = NUMBER.fullmatch(literal_of(value) or "") and not UNITLESS.match(name)
    return [Generated(f"{name}:", value.span), *text_of(value), Generated(f"{unit if has_unit else ''};", value.span)]


def _style(node: Node) -> list[Piece]:
    node = resolve(node)
    if node.kind in NULLS:
        return []
    if node.kind == "ternary_expression" and re.search("color|background", node.code, re.IGNORECASE):
        return [ternary(node, _style)]
    if node.kind in ("array", "spread_element"):
        return [piece for part in node.parts for piece in _style(part)]
    if node.kind == "object":
        return [piece for part in node.parts for piece in _style_entry(part)]
    return [*text_of(node), Generated(";", node.span)]


def _style_entry(part: Node) -> list[Piece]:
    if entry := entry_of(part):
        name, _, unit = entry[0].partition(".")  # Angular's 'font-size.px'
        return declaration(name, entry[1], unit if unit.isalpha() or unit == "%" else "px")
    return _style(part)
