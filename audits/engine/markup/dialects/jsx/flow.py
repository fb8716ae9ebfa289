"""The choice between a function's returns, or between a variable's values."""

from collections.abc import Callable, Iterable, Sequence

from audits.engine.markup.conditions import settle
from audits.engine.markup.dialects.javascript.evaluation import possible
from audits.engine.markup.dialects.javascript.statements import Outcome
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.values import bracketed, condition_of
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece, Unreadable, every_piece
from audits.engine.markup.tree import UNKNOWN_TAG
from audits.engine.source import Span


def choice_among(outcomes: Iterable[Outcome], render: Callable[[Node], list[Piece]], span: Span) -> list[Piece]:
    outcomes = list(possible(outcomes))
    conditions = [_all_of([_test(*test) for test in it.tests]) for it in outcomes]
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


def _test(condition: Node, truth: bool) -> str:
    return condition_of(condition) if truth else f"!{bracketed(condition_of(condition))}"


def _all_of(conditions: Sequence[str]) -> str | None:
    return conditions[0] if len(conditions) == 1 else " && ".join(map(bracketed, conditions)) or None


def has_tags(pieces: Sequence[Piece]) -> bool:
    return any(
        isinstance(it, Unreadable) or (isinstance(it, Markup | Generated) and it.text.startswith("<"))
        for it in every_piece(pieces)
    )


def set_apart(pieces: list[Piece], node: Node) -> list[Piece]:
    """Nobody knows what it is put into."""
    return [Generated(f"<{UNKNOWN_TAG}>", node.span), *pieces, Generated(f"</{UNKNOWN_TAG}>", node.span)]
