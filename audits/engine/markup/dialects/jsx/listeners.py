"""The value of an event's attribute: enough of the handler's code for the rules to tell what it does."""

import html

from audits.engine.markup.dialects.javascript.bindings import Binding
from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.evaluation import resolve, truth_of
from audits.engine.markup.dialects.javascript.handlers import HALTING, only_halts
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.values import unknown
from audits.engine.markup.dialects.jsx.guesses import last_name
from audits.engine.markup.pieces import Generated, Piece
from audits.engine.markup.vocabulary import words

MAX_HANDLER_LENGTH = 200
FINDS_AN_ELEMENT = words("closest contains matches querySelector getElementById")
EFFECTS = words(
    "call_expression new_expression assignment_expression augmented_assignment_expression update_expression"
)
NAMED = ("identifier", "member_expression")


def handler_of(value: Node, binding: Binding) -> list[Piece]:
    written, handler = value.bare, resolve(value)
    if handler.kind == "given":
        return handler_of(handler["value"], binding)
    if handler.kind in (*NULLS, "false") or (handler.kind in FUNCTIONS and _is_idle(handler)):
        return []
    if binding.name == "onclick" and only_halts(value):
        code = HALTING
    elif handler.kind in FUNCTIONS and _only_moves_focus(handler):
        code = "focus()"
    elif handler.kind in FUNCTIONS and handler.end - handler.start < MAX_HANDLER_LENGTH:
        code = handler.code
    elif written.kind in NAMED:  # a name such as `onClose` says what the handler does
        code = handler.code if handler.kind in NAMED and handler.frame is not written.frame else written.code
    else:
        return binding.around([unknown(written)])
    return binding.around([Generated(html.escape(code), value.span)])


def _is_idle(function: Node) -> bool:
    """It only passes the event on to a prop that this use lacks, as in `(event) => onClick?.(event)`."""
    if not (function.frame and function.frame.call) or function.end - function.start > 5 * MAX_HANDLER_LENGTH:
        return False
    effects = [it for it in function["body"].walk(lambda it: not _is_skipped(it)) if it.kind in EFFECTS]
    return all(_is_skipped(it) for it in effects)


def _is_skipped(node: Node) -> bool:
    if node.kind == "call_expression" and resolve(node["function"]).kind in NULLS:
        return True
    parent = node.parent
    if parent and parent.kind == "if_statement" and node.id == parent["consequence"].id:
        return truth_of(parent["condition"]) is False
    is_guarded = parent and parent.operator == "&&" and node.id == parent["right"].id
    return bool(parent and is_guarded and truth_of(parent["left"]) is False)


def _only_moves_focus(function: Node) -> bool:
    """As the frame around a field does, so that a click beside the text reaches it."""
    if ".focus(" not in function.code:
        return False
    effects = (it for it in function.walk() if it.kind in EFFECTS)
    names = {last_name(it["function"]) if it.kind == "call_expression" else "" for it in effects}
    return names - FINDS_AN_ELEMENT == {"focus"}
