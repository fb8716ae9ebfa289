"""Renders a template just often enough to show every arm of every choice once.

Each variant is steered to one arm that has not been seen, and takes every other unseen arm that it can on the way.
Independent conditions therefore share variants: fifty of them need two.
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from audits.engine.errors import FileError
from audits.engine.limits import MAX_TEMPLATE_DEPTH, MAX_TEMPLATE_PIECES
from audits.engine.markup.conditions import Facts, settle
from audits.engine.markup.pieces import Arm, Boundary, Call, Choice, Generated, Markup, Piece, Unreadable, Value
from audits.engine.markup.unknowns import unknown_markup, unknown_text
from audits.engine.source import Span

Leaf = Markup | Generated | Value | Unreadable

FRAME_MARK = re.compile(r"′\d+")  # tells the names of one use of a component from those of another


class Decision(NamedTuple):
    """The arm that a variant took, and the part of its text that came of it."""

    choice: Choice
    arm: int  # one past the last, for the implied empty arm
    start: int
    end: int

    @property
    def is_implied(self) -> bool:
        return self.arm == len(self.choice.arms)


@dataclass
class TemplateVariant:
    """One possible output of a template, which can trace each character back to the source."""

    text: str = ""
    decisions: list[Decision] = field(default_factory=list)
    leaves: list[Leaf] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    calls: list[Call | None] = field(default_factory=list)  # for each leaf, the component that wrote it
    forced: Choice | None = None  # it shows an arm that the conditions around it seem to rule out

    @property
    def identity(self) -> tuple[str, tuple[Span, ...]]:
        return self.text, tuple(leaf.span for leaf in self.leaves)

    def leaf_at(self, offset: int) -> Leaf:
        return self.leaves[bisect_right(self.starts, offset) - 1]

    def call_at(self, offset: int) -> Call | None:
        return self.calls[bisect_right(self.starts, offset) - 1] if self.calls else None

    def origin(self, start: int, end: int) -> Span:
        """The source that gave `text[start:end]`."""
        first, last = self._origin_of(start), self._origin_of(max(start, end - 1))
        continues = last.path == first.path and last.end > first.start
        return Span(first.path, first.start, last.end if continues else first.end)

    def _origin_of(self, offset: int) -> Span:
        index = bisect_right(self.starts, offset) - 1
        leaf = self.leaves[index]
        if not isinstance(leaf, Markup):
            return leaf.span
        at = leaf.span.start + offset - self.starts[index]
        return Span(leaf.span.path, at, at + 1)


@dataclass(eq=False)
class _Path:
    """An arm, at one of the places where its choice is used."""

    fork: "_Fork"
    index: int
    body: list["Leaf | Boundary | _Fork"] = field(default_factory=list)
    unseen: bool = False
    unseen_within: int = 0  # itself included

    def requirements(self) -> list[tuple[str, bool]]:
        arms = self.fork.choice.arms[: self.index + 1]
        return [(arm.condition, index == self.index) for index, arm in enumerate(arms) if arm.condition is not None]

    def lineage(self) -> Iterator["_Path"]:
        path: _Path | None = self
        while path:
            yield path
            path = path.fork.parent

    def mark(self, unseen: bool) -> None:
        if unseen != self.unseen:
            self.unseen = unseen
            for path in self.lineage():
                path.unseen_within += 1 if unseen else -1


@dataclass(eq=False)
class _Fork:
    choice: Choice
    parent: _Path | None
    calls: tuple[Span, ...]  # that lead to the component which has the choice
    paths: list[_Path] = field(default_factory=list)


def variants_of(
    pieces: Sequence[Piece], covered_elsewhere: Collection[str] = (), pinned: Mapping[int, int] | None = None
) -> Iterator[TemplateVariant]:
    """`covered_elsewhere` names files whose choices need not be explored.

    `pinned` gives, by the id of a choice, the arm that it takes wherever the conditions allow.
    """
    planner = _Planner(covered_elsewhere, pinned or {})
    plan = planner.plan(pieces, None, 0)
    texts: set[object] = set()
    for goal in planner.goals or [None]:
        if goal is None or goal.unseen:
            others = planner.goals if texts else []  # the first variant takes the first arms, as a reader expects
            variant = _Renderer(goal, planner.pins, others).render(plan)
            if (identity := variant.identity) not in texts:
                texts.add(identity)
                yield variant


class _Planner:
    def __init__(self, covered_elsewhere: Collection[str], pinned: Mapping[int, int]) -> None:
        self.pinned = pinned
        self.pins: list[_Path] = []
        self.covered_elsewhere = covered_elsewhere
        self.goals: list[_Path | None] = []
        self.size = 0
        self.calls: list[Call | None] = [None]
        self.copies: dict[object, object] = {}

    def plan(self, pieces: Sequence[Piece], parent: _Path | None, depth: int) -> list[Leaf | Boundary | _Fork]:
        self.size += len(pieces)
        if depth > MAX_TEMPLATE_DEPTH:
            raise FileError(f"Conditions are nested deeper than the limit of {MAX_TEMPLATE_DEPTH}.")
        if self.size > MAX_TEMPLATE_PIECES:
            raise FileError(f"With its includes, the template has more than {MAX_TEMPLATE_PIECES:,} parts.")
        plan: list[Leaf | Boundary | _Fork] = []
        for piece in pieces:
            if isinstance(piece, Boundary):
                self.calls = [*self.calls, piece.call] if piece.opens else self.calls[:-1]
            plan.append(self._fork(piece, parent, depth) if isinstance(piece, Choice) else piece)
        return plan

    def _fork(self, choice: Choice, parent: _Path | None, depth: int) -> _Fork:
        call = self.calls[-1]
        fork = _Fork(choice, parent, tuple(it.span for it in call.chain()) if call else ())
        is_copy = self._is_copy(fork)
        has_else = any(arm.condition is None for arm in choice.arms)
        for index, arm in enumerate([*choice.arms, *([] if has_else else [Arm(None, ())])]):
            path = _Path(fork, index)
            fork.paths.append(path)
            if id(choice) in self.pinned:
                self.pins += [path] if self.pinned[id(choice)] == index else []
            elif not is_copy and (choice.span.path not in self.covered_elsewhere or self._shows_own_markup(arm)):
                path.mark(unseen=True)
                self.goals.append(path)
            path.body = self.plan(arm.body, path, depth + 1)
        return fork

    def _is_copy(self, fork: _Fork) -> bool:
        """A component may show its children in several arms. Their own choices are explored in the first."""
        around = list(fork.parent.lineage()) if fork.parent else []
        others = [it for it in around if it.fork.calls != fork.calls[: len(it.fork.calls)]]
        if not others:
            return False
        own = tuple((it.fork.choice.span, it.index) for it in around if it not in others)
        conditions = tuple(FRAME_MARK.sub("", it.condition or "") for it in fork.choice.arms)
        first = self.copies.setdefault((fork.choice.span, fork.calls, own, conditions), others)
        return first != others

    def _shows_own_markup(self, arm: Arm) -> bool:
        """A layout's arm is still needed where it holds a block of the page."""
        return any(piece.span.path not in self.covered_elsewhere for piece in arm.body)


class _Renderer:
    def __init__(self, goal: _Path | None, pins: list[_Path], others: list[_Path | None]) -> None:
        self.variant = TemplateVariant()
        self.parts: list[str] = []
        self.length = 0
        self.calls: list[Call | None] = [None]
        lineage = list(goal.lineage()) if goal else []
        self.forced = {path.fork: path for path in lineage}
        # Where the goal contradicts itself, a variable changed on the way; it is shown all the same.
        facts = settle([need for path in lineage for need in path.requirements()], {})
        self.facts = dict(facts or {})
        self.variant.forced = goal.fork.choice if goal and facts is None else None
        for pin in pins:
            if pin.fork not in self.forced and (added := settle(pin.requirements(), self.facts)) is not None:
                self.facts.update(added)
                self.forced[pin.fork] = pin
        self.wished = self._facts_that_suit([it for it in others if it and it.unseen])

    def _facts_that_suit(self, goals: list[_Path]) -> Facts:
        """Under which as many of these as possible are shown too."""
        facts, taken = dict(self.facts), dict(self.forced)
        for goal in goals:
            if all(taken.get(it.fork, it) is it for it in goal.lineage()):
                added = settle([need for it in goal.lineage() for need in it.requirements()], facts)
                if added is not None:
                    facts.update(added)
                    taken |= {it.fork: it for it in goal.lineage()}
        return facts

    def render(self, plan: list[Leaf | Boundary | _Fork]) -> TemplateVariant:
        self._emit(plan)
        self.variant.text = "".join(self.parts)
        return self.variant

    def _emit(self, plan: list[Leaf | Boundary | _Fork]) -> None:
        for step in plan:
            if isinstance(step, _Fork):
                path, start = self._choose(step), self.length
                path.mark(unseen=False)
                self._emit(path.body)
                self.variant.decisions.append(Decision(step.choice, path.index, start, self.length))
            elif isinstance(step, Boundary):
                self.calls = [*self.calls, step.call] if step.opens else self.calls[:-1]
            elif text := _text_of(step):
                self.variant.calls.append(self.calls[-1])
                self.variant.leaves.append(step)
                self.variant.starts.append(self.length)
                self.parts.append(text)
                self.length += len(text)

    def _choose(self, fork: _Fork) -> _Path:
        if fork in self.forced:
            return self.forced[fork]

        # An arm with nothing new must not rule out one that comes later, as when a label and its field test one type.
        def rank(path: _Path) -> tuple[bool, bool]:
            return not path.unseen_within, not path.unseen_within and settle(path.requirements(), self.wished) is None

        for path in sorted(fork.paths, key=rank):
            added = settle(path.requirements(), self.facts)
            if added is not None:
                self.facts.update(added)
                return path
        return fork.paths[0]


def _text_of(leaf: Leaf) -> str:
    if isinstance(leaf, Value):
        return unknown_markup(leaf.code) if leaf.may_be_markup else unknown_text(leaf.code)
    return unknown_markup(f"{leaf.span}") if isinstance(leaf, Unreadable) else leaf.text
