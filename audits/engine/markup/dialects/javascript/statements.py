"""Which value a function returns, or a variable holds, under which tests."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.scopes import Declaration
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.synthetic import operation

LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement")
ENDS = ("return_statement", "throw_statement")
SEQUENCES = ("program", "statement_block", "else_clause", "switch_case", "switch_default", "try_statement")

Tests = tuple[tuple[Node, bool], ...]  # conditions, each with the truth that it must have


class Outcome(NamedTuple):
    tests: Tests
    value: Node | None
    is_certain: bool = True  # false in a loop or a `try`, where the tests do not tell whether it is reached


def returns_of(function: Node) -> Iterator[Outcome]:
    """The first whose tests hold is the result."""
    body = function.get("body")
    if body is None or body.kind != "statement_block":
        yield Outcome((), body)
        return
    for tests, statement, is_certain in _statements(body, (), stops_at_return=True):
        if statement.kind == "return_statement":
            yield Outcome(tests, next(iter(statement.parts), None), is_certain)


def assignments_to(name: str, declaration: Declaration, before: int) -> list[Outcome]:
    """The latest first, ending with the initial value."""
    outcomes = [Outcome((), declaration.value)]
    for tests, statement, is_certain in _statements(declaration.scope, (), stops_at_return=False):
        if statement.kind == "expression_statement" and statement.end <= before and statement.parts:
            change = statement.parts[0]
            if change.kind == "assignment_expression" and change["left"].code == name:
                outcomes.append(Outcome(tests, change["right"], is_certain))
    return outcomes[::-1]


def _statements(
    node: Node, tests: Tests, stops_at_return: bool, is_certain: bool = True
) -> Iterator[tuple[Tests, Node, bool]]:
    if node.kind == "if_statement":
        condition, consequence = node["condition"], node["consequence"]
        yield from _statements(consequence, (*tests, (condition, True)), stops_at_return, is_certain)
        if alternative := node.get("alternative"):
            is_implied = stops_at_return and _ends(consequence)
            otherwise = tests if is_implied else (*tests, (condition, False))
            yield from _statements(alternative, otherwise, stops_at_return, is_certain)
    elif node.kind == "switch_statement":
        for own, case in _cases(node):
            yield from _statements(case, (*tests, *own), stops_at_return, is_certain)
    elif node.kind in SEQUENCES:
        for part in node.parts:
            yield from _statements(part, tests, stops_at_return, is_certain and node.kind != "try_statement")
    elif node.kind in LOOPS:
        yield from _statements(node["body"], tests, stops_at_return, False)
    else:
        yield tests, node, is_certain


def _cases(switch: Node) -> Iterator[tuple[Tests, Node]]:
    subject = switch["value"].bare
    cases = [it for it in switch["body"].parts if it.kind in ("switch_case", "switch_default")]
    matches: list[Node] = []
    tested: list[Node] = []
    for case in cases:
        if case.kind == "switch_default":
            matches = []
            continue
        matches.append(case["value"] if subject.kind == "true" else operation(subject, "===", case["value"]))
        if case.get("body"):
            tested.append(reduce(lambda left, right: operation(left, "||", right), matches))
            yield ((tested[-1], True),), case
            matches = []
    for case in (it for it in cases if it.kind == "switch_default"):
        yield tuple((it, False) for it in tested), case


def _ends(statement: Node) -> bool:
    return any(it.kind in ENDS for it in (statement, *statement.parts[-1:])) and statement.kind != "if_statement"
