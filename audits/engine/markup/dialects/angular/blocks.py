"""@if, @for, @switch, @defer and ICU messages as choices."""

import re
from collections.abc import Callable, Sequence

from audits.engine.markup.dialects.angular.expressions import first_expression
from audits.engine.markup.dialects.angular.outline import ICU, ICU_CASE
from audits.engine.markup.dialects.javascript.outline import Block, Part
from audits.engine.markup.dialects.javascript.values import bracketed, case_condition
from audits.engine.markup.pieces import Arm, Choice, Markup, Piece, Unreadable, Value
from audits.engine.source import Span

Read = Callable[[Sequence[Part]], list[Piece]]

FOLLOWERS = {"if": ("else if", "else"), "for": ("empty",), "defer": ("placeholder", "loading", "error")}
LOOP = re.compile(r"\s*[\w$]+\s+of\s+([^;]+)")


def continues(chain: Sequence[Block], block: Block) -> bool:
    return block.name in FOLLOWERS.get(chain[0].name, ()) and chain[-1].name not in ("else", "empty")


def read_chain(chain: Sequence[Block], span: Span, read: Read) -> list[Piece]:
    """A block together with those that continue it."""
    first, *rest = chain
    if first.name == "if":
        conditions = [None if it.name == "else" else first_expression(it.parameters) for it in chain]
        return [Choice([Arm(when, read(it.children)) for when, it in zip(conditions, chain, strict=True)], span)]
    if first.name == "switch":
        return _switch(first, span, read)
    if first.name == ICU:
        return _message(first, span, read)
    if first.name == "defer":
        arms = [*(Arm(f"@{it.name}", read(it.children)) for it in rest), Arm(None, read(first.children))]
    elif first.name == "for" and (loop := LOOP.match(first.parameters)):
        arms = [Arm(f"{bracketed(loop[1].strip())}.length", read(first.children))]
        arms += [Arm(None, read(it.children)) for it in rest]
    else:
        return [Unreadable(f"This @{first.name} cannot be read here.", span)]
    return [Choice(arms, span)] if rest else list(arms[0].body)


def _switch(block: Block, span: Span, read: Read) -> list[Piece]:
    arms, last, values = [], [], []
    for case in (it for it in block.children if isinstance(it, Block)):
        values.append(case.parameters)
        if case.name == "case":
            arms.append(Arm(case_condition(block.parameters, values), read(case.children)))
        elif case.name == "default":
            last = [Arm(None, read(case.children))]
        elif case.name == "never":
            last = [Arm(None, arms.pop().body)] if arms else []
        elif case.name != "shared case":
            return [Unreadable(f"A @switch cannot hold @{case.name}.", span)]
        values = values if case.name == "shared case" else []
    return [Choice([*arms, *last], span), *(it for it in block.children if isinstance(it, Unreadable))]


def _message(block: Block, span: Span, read: Read) -> list[Piece]:
    cases = [
        (it.parameters, read(it.children)) for it in block.children if isinstance(it, Block) and it.name == ICU_CASE
    ]
    pieces = [piece for _, body in cases for piece in body]
    if all(isinstance(it, Value) or (isinstance(it, Markup) and "<" not in it.text) for it in pieces):
        return [Value(block.parameters, span)]
    arms = [Arm(case_condition(block.parameters, [f"'{key.lstrip('=')}'"]), body) for key, body in cases[:-1]]
    return [Choice([*arms, Arm(None, cases[-1][1])], span)]
