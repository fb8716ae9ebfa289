"""Recognises click handlers that only stop the click. They leave a keyboard nothing to do."""

from collections.abc import Callable
from contextlib import suppress

from audits.engine.errors import FileError
from audits.engine.markup.dialects.javascript.evaluation import resolve
from audits.engine.markup.dialects.javascript.scopes import declared_in
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node, parse_module
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText

HALTING = "event.stopPropagation()"  # what a dialect writes in place of such a handler
HALTS = words("stopPropagation stopImmediatePropagation preventDefault")
GROUPS = words("program statement_block expression_statement return_statement sequence_expression else_clause")
IDLE = words("true false undefined empty_statement")
MAX_CALLS = 3

Lookup = Callable[[str], Node | None]


def only_halts(handler: Node, function_named: Lookup = lambda _: None) -> bool:
    """`handler` is a function, its name or a call of it. `function_named` finds those that its own file lacks."""
    return bool(_halts(handler, function_named, MAX_CALLS))


def code_only_halts(code: str, function_named: Lookup = lambda _: None) -> bool:
    with suppress(FileError, RecursionError):
        program = parse_module(SourceText(code), with_jsx=False)
        return not program.raw.has_error and only_halts(program, function_named)
    return False


def functions_in(script: str) -> Lookup:
    """Those at the top of a script, and its methods. It is parsed only if it could hold a handler that halts."""

    def function_named(name: str) -> Node | None:
        if name not in script or not any(it in script for it in HALTS):
            return None
        program = parse_module(SourceText(script), with_jsx=False)
        if (declared := declared_in(program).get(name)) and declared.value and not declared.steps:
            return program.child(declared.value)
        return next((it for it in program.walk() if it.kind == "method_definition" and it["name"].code == name), None)

    return function_named


def _halts(node: Node, function_named: Lookup, calls_left: int) -> int | None:
    """How often it halts the event. None if it does anything else."""
    node = node.bare
    if node.kind in IDLE:
        return 0
    if node.kind == "call_expression":
        callee = node["function"].bare
        if callee.kind == "member_expression" and callee["property"].code in HALTS:
            return 1
        passes_event = all(it.bare.kind in ("identifier", "this") for it in node.arguments)
        return _halts(callee, function_named, calls_left) if passes_event else None
    if node.kind in ("identifier", "member_expression"):
        target = resolve(node)
        function = function_named(node.code.removeprefix("this.")) if target.kind == node.kind else target
        return _halts(function, function_named, calls_left - 1) if function and calls_left else None
    if node.kind in FUNCTIONS:
        parts = [node["body"]]
    elif node.kind == "if_statement" and not any(it.kind == "call_expression" for it in node["condition"].walk()):
        parts = node.parts[1:]
    elif node.kind in GROUPS:
        parts = node.parts
    else:
        return None
    counts = [_halts(it, function_named, calls_left) for it in parts]
    return None if None in counts else sum(filter(None, counts))
