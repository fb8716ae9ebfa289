"""Which value a function returns, or a variable holds, under which conditions."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from audits.engine.markup.conditions import settle
from audits.engine.markup.dialects.javascript.scopes import Declaration
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.values import bracketed, case_condition, condition_of
from audits.engine.markup.pieces import Arm, Choice, Piece
from audits.engine.source import Span

LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement")
ENDS = ("return_statement", "throw_statement")


class Outcome(NamedTuple):
    conditions: tuple[str, ...]
    value: Node | None


def returns_of(function: Node) -> list[Outcome]:
    """The first whose conditions hold is the result."""
    body = function.get("body")
    if body is None or body.kind != "statement_block":
        return [Outcome((), body)]
    statements = _statements(body, (), stops_at_return=True)
    return [Outcome(when, next(iter(it.parts), None)) for when, it in statements if it.kind == "return_statement"]


def assignments_to(name: str, declaration: Declaration, before: int) -> list[Outcome]:
    """The latest first, ending with the initial value."""
    outcomes = [Outcome((), declaration.value)]
    for when, statement in _statements(declaration.scope, (), stops_at_return=False):
        if statement.kind == "expression_statement" and statement.end <= before and statement.parts:
            change = statement.parts[0]
            if change.kind == "assignment_expression" and change["left"].code == name:
                outcomes.append(Outcome(when, change["right"]))
    return outcomes[::-1]


def choice_among(outcomes: Sequence[Outcome], render: Callable[[Node], list[Piece]], span: Span) -> list[Piece]:
    conditions: list[str | None] = []
    for outcome in outcomes:
        conditions.append(_all_of(outcome.conditions))
        if not outcome.conditions:
            break
    tested = [it for it in conditions if it is not None]
    if tested and settle([(it, False) for it in tested], {}) is None:
        conditions = [*tested[:-1], None]  # they leave no other case
    arms = [Arm(when, render(it.value) if it.value else []) for when, it in zip(conditions, outcomes, strict=False)]
    if len(arms) == 1 and arms[0].condition is None:
        return list(arms[0].body)
    return [Choice(arms, span)] if any(arm.body for arm in arms) else []


def never_empty(pieces: list[Piece]) -> list[Piece]:
    """For a loop's body, which may skip some items but hardly all."""
    if len(pieces) != 1 or not isinstance(choice := pieces[0], Choice):
        return pieces
    arms = [Arm(arm.condition, never_empty(list(arm.body))) for arm in choice.arms if arm.body]
    if len(arms) < 2:
        return [piece for arm in arms for piece in arm.body]
    return [Choice([*arms[:-1], Arm(None, arms[-1].body)], choice.span)]


def _statements(node: Node, when: tuple[str, ...], stops_at_return: bool) -> Iterator[tuple[tuple[str, ...], Node]]:
    if node.kind == "if_statement":
        condition, consequence = condition_of(node["condition"]), node["consequence"]
        yield from _statements(consequence, (*when, condition), stops_at_return)
        if alternative := node.get("alternative"):
            is_implied = stops_at_return and _ends(consequence)
            yield from _statements(alternative, when if is_implied else (*when, _not(condition)), stops_at_return)
    elif node.kind == "switch_statement":
        for condition, case in _cases(node):
            yield from _statements(case, (*when, condition), stops_at_return)
    elif node.kind in ("program", "statement_block", "else_clause", "switch_case", "switch_default", "try_statement"):
        for part in node.parts:
            yield from _statements(part, when, stops_at_return)
    elif node.kind in LOOPS:
        yield from _statements(node["body"], when, stops_at_return)
    else:
        yield when, node


def _cases(switch: Node) -> Iterator[tuple[str, Node]]:
    subject = switch["value"].bare.code
    cases = [it for it in switch["body"].parts if it.kind in ("switch_case", "switch_default")]
    values: list[str] = []
    tested: list[str] = []
    for case in (it for it in cases if it.kind == "switch_case"):
        values.append(case["value"].code)
        if case.get("body"):
            tested.append(case_condition(subject, values))
            yield tested[-1], case
            values = []
    for case in (it for it in cases if it.kind == "switch_default"):
        yield _not(" || ".join(tested) or "false"), case


def _ends(statement: Node) -> bool:
    return any(it.kind in ENDS for it in (statement, *statement.parts[-1:])) and statement.kind != "if_statement"


def _not(condition: str) -> str:
    return f"!{bracketed(condition)}"


def _all_of(conditions: Sequence[str]) -> str | None:
    return conditions[0] if len(conditions) == 1 else " && ".join(map(bracketed, conditions)) or None
