"""What a sentence asserts: each figure, rise, fall, extreme and count, with the mentions that bear on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Literal

from compare.engine.claims.clauses import COMPARERS, TIME_CUES, Clause, clauses_of, cued, figure_in, is_measure
from compare.engine.claims.index import Index
from compare.engine.claims.mentions import Mention
from compare.engine.claims.quantities import ORDINALS, POINTS, TIMES, Quantity
from compare.engine.claims.vocabulary import BREAKS, DIRECTIONS, EXTREMES
from compare.engine.tables.model.figures import PERCENT
from compare.engine.tables.model.words import stems

# These belong to their own clause. Another that leaves out its subject or its measure does not take them over.
NOT_LENT = {*DIRECTIONS, *EXTREMES, *COMPARERS, *TIME_CUES, "gap", "only", "relative", "not"}
ASIDES = {stems(it) for it in ("including", "after", "before", "most", "some", "part")}


@dataclass
class Assertion:
    kind: Literal["level", "change", "direction", "rank", "count", "row"]
    anchor: Mention
    stated: Quantity
    own: Clause
    borrowed: Clause = field(default_factory=list)  # what it leaves out, from the clauses around it
    offered: Clause = field(default_factory=list)  # what it may use, and need not
    direction: Mention | None = None
    is_base: bool = False  # “from £2m”, “against £2m”
    is_elliptic: bool = False  # its kind is only that of the figure before it
    test: "Assertion | None" = None  # what a count's rows must bear out

    @property
    def mentions(self) -> Clause:
        return [*self.own, *self.borrowed, *self.offered]

    def cued(self, *cues: str) -> Clause:
        return cued([*self.own, *self.borrowed], *cues)


def assertions_of(mentions: Sequence[Mention], index: Index, is_linked: set[Mention]) -> list[Assertion]:
    """`is_linked` holds the mentions that are part of some row's name."""
    clauses = clauses_of(mentions, index, is_linked)
    found: list[Assertion] = []
    for at, clause in enumerate(clauses):
        earlier = next((it for it in reversed(found) if it.anchor.kind == "figure"), None)
        asserted = list(_asserted(clause, earlier, found, index, is_linked))
        for assertion in asserted:
            _borrow(assertion, clauses[:at], clauses[at + 1 :], index, is_linked)
        found += _counted(clause, asserted) or _of_a_row(clause, clauses[:at], index)
    if cued(mentions, "respectively"):
        _pair_off(found, mentions)
    return found


def _asserted(
    clause: Clause, earlier: Assertion | None, found: Sequence[Assertion], index: Index, is_linked: set[Mention]
) -> Iterator[Assertion]:
    directions, extremes = cued(clause, *DIRECTIONS), cued(clause, *EXTREMES)
    figure = figure_in(clause)
    if figure and figure.quantity and not (figure.quantity.is_ordinal and extremes):
        assertion = _of_figure(figure, figure.quantity, clause, earlier)
        directions = [it for it in directions if it is not assertion.direction]
        yield assertion
    is_about_table = any(it in is_linked or is_measure(it, index) for it in clause)
    is_plain = all(it.cue or it.period or it in is_linked or is_measure(it, index) for it in clause)
    if not (figure or is_plain or cued(clause, "next") or (is_about_table and not cued(clause[:1], "cause"))):
        return
    for extreme in extremes:
        before = clause[clause.index(extreme) - 1]
        place = (
            before.quantity.value
            if before.quantity and before.quantity.is_ordinal
            else ORDINALS.get(before.text.lower())
        )
        rank = Assertion(
            "rank", extreme, Quantity(place or 1, 1), clause, direction=next(iter(cued(clause, *DIRECTIONS)), None)
        )
        if rank.direction and any(rank.direction.start < it.start < extreme.start for it in cued(clause, "to")):
            rank.direction = None  # “fell to a low of”
        before.cue = "light" if place else before.cue
        if extreme.cue == "next" and (first := next((it for it in reversed(found) if it.kind == "rank"), None)):
            rank.stated, rank.direction, extreme.cue = (
                Quantity(first.stated.value + 1, 1),
                first.direction,
                first.anchor.cue,
            )
        yield rank
    for direction in directions if not extremes else ():
        bound = {1: "above", -1: "below", 0: None}[abs(DIRECTIONS[direction.cue or ""])]
        yield Assertion("direction", direction, Quantity(0, bound=bound), clause, direction=direction)


def _of_figure(figure: Mention, quantity: Quantity, clause: Clause, earlier: Assertion | None) -> Assertion:
    """Whether the figure is a level (“rose to 5”) or a change (“rose by 5”, “5 higher”, “a rise of 5”)."""
    at = clause.index(figure)
    lead = next((it.cue for it in reversed(clause[:at]) if it.cue not in ("light", *EXTREMES)), None)
    before = next(iter(cued(reversed(clause[:at]), *DIRECTIONS)), None)
    after = next(
        iter(cued([it for it in clause[at + 1 : at + 4] if it.cue and it.cue != "light"][:1], *DIRECTIONS)), None
    )
    level = Assertion("level", figure, quantity, clause, is_base=figure.is_base and lead != "to")
    change = replace(level, kind="change", is_base=False)
    if quantity.unit == TIMES:
        return replace(level, direction=before or after)
    if after and not level.is_base and (lead != "at" or quantity.unit in (PERCENT, POINTS)):
        return replace(change, direction=after)
    lead = None if lead == "at" and before and before.is_implied else lead  # “the overspend stands at”
    is_level = level.is_base or lead in ("to", "at") or figure.text.lower().startswith(("above", "below"))
    if (lead == "by" or (not is_level and (before or cued(clause, "gap")))) and not cued(clause, "flat"):
        inherited = earlier.direction if earlier and lead == "by" and not cued(clause, "gap") else None
        return replace(change, direction=before or inherited, is_elliptic=lead == "up" and not quantity.unit)
    if (
        earlier
        and earlier.kind == "change"
        and lead not in ("to", "from")
        and _is_like(earlier, quantity, clause, lead)
    ):
        is_base = level.is_base and (quantity.unit == PERCENT) == (earlier.stated.unit == PERCENT)
        return replace(change, direction=earlier.direction, is_elliptic=True, is_base=is_base)
    if quantity.unit == POINTS and not level.is_base and not cued(clause, "be"):
        return replace(change, is_elliptic=True)
    return level


def _is_like(change: Assertion, quantity: Quantity, clause: Clause, lead: str | None) -> bool:
    """Whether a figure restates the change before it (“by £5m, or 2%”), or is another such (“and 3% in Vale”)."""
    is_bare = all(it.kind != "word" or it.cue for it in clause)
    if (quantity.unit == PERCENT) == (change.stated.unit == PERCENT):
        return is_bare and not cued(clause, "share", "be")
    return (
        (quantity.unit == PERCENT or is_bare) and lead != "at" and (clause[0].cue == "joint" or not cued(clause, "be"))
    )


def _borrow(
    assertion: Assertion, before: Sequence[Clause], after: Sequence[Clause], index: Index, is_linked: set[Mention]
) -> None:
    """Takes a missing row, measure or period from the nearest clause that has one."""
    is_level = assertion.kind == "level"
    own = [it for it in assertion.own if not it.is_base or assertion.is_base]
    ahead = list(takewhile(_goes_on, after[:2]))
    donors = [[it for it in clause if not it.is_base] for clause in (*reversed(before), *ahead)]
    borrowed: Clause = []
    has_measure = any(is_measure(it, index) and not it.is_implied for it in own)
    has_row = any(it in is_linked for it in own)
    has_period = any(it.period or it.cue in TIME_CUES for it in own)
    for at, donor in enumerate(donors):
        words = [
            it for it in donor if it.kind == "word" and it.cue not in NOT_LENT and not (it.is_implied and is_level)
        ]
        columns = {name.column for it in (*own, *borrowed) for name in it.names}
        names = [it for it in donor if it.names and columns.isdisjoint(name.column for name in it.names)]
        gives_row = not has_row and any(it in is_linked for it in donor)
        if gives_row or (names and has_row and at < len(before)):
            borrowed += names
        if not has_measure and any(is_measure(it, index) for it in words):
            borrowed += [it for it in words if not (has_row and it in is_linked and not is_measure(it, index))]
            has_measure = True
        elif gives_row or (at < len(before) and not has_row and not has_measure):
            borrowed += [it for it in words if not is_measure(it, index) or it in is_linked]
        has_row |= gives_row
        if not has_period and (periods := [it for it in donor if it.period or it.cue == "this_year"]):
            borrowed += periods
            has_period = True
    for clause in before:  # “Excluding Metro,” and “In Geneva,” bear on all that follows
        opener = next((it for it in clause if it.cue not in BREAKS), clause[0])
        if not figure_in(clause) and not cued(clause[:1], "cause"):
            words = [it for it in clause if it.kind == "word" and it.cue not in NOT_LENT]
            borrowed += cued(clause, "relative") if len(clause) < 3 else []
            borrowed += (
                words if opener.cue in ("preposition", "limit", "at", "unreal") else cued(clause, "unreal", "sum")
            )
    for clause in after[:1]:  # and “, excluding Metro” on what went before
        borrowed += [
            it for it in cued(clause[1:2], "limit", "unreal") if it.stems not in ASIDES and not figure_in(clause)
        ]
    if not has_measure and after and after[0][0].text == "and" and [it.kind for it in after[0][1:2]] == ["figure"]:
        borrowed += [it for it in after[0] if it.kind == "word" and it.cue not in NOT_LENT]  # “14 and 11 shops”
    shared = next((it for it in reversed(before) if figure_in(it)), [])
    if (
        is_level
        and assertion.stated.unit == PERCENT
        and cued(shared, "share")
        and all(it.kind != "word" or it.is_filler for it in assertion.own)
    ):
        borrowed += [
            it
            for it in shared
            if it.kind != "figure" and (it.is_base or it.is_implied or it.cue == "share") and not it.period
        ]
    if assertion.direction and assertion.direction not in assertion.own:
        home = next(it for it in before if assertion.direction in it)
        borrowed += (
            [it for it in home if it.is_base or it.cue in TIME_CUES]
            if not any(it.is_base and not it.is_filler and not it.quantity for it in assertion.own) or assertion.is_base
            else []
        )
    if not is_level:
        near = [it for it in (*after[:2], *before[-1:]) if not cued(it, *DIRECTIONS)]
        assertion.offered = [it for clause in near for it in clause if it.is_base or it.cue in TIME_CUES]
    borrowed += cued(after[-1], "unreal")[-1:] if after and after[-1][-1].text == "?" else []
    assertion.borrowed = [it for it in dict.fromkeys(borrowed) if it not in assertion.own]


def _goes_on(clause: Clause) -> bool:
    """Whether it completes the clause before it, as “to £3m in 2025” does, and starts no statement of its own."""
    if cued(clause[:1], "turn", "cause") or clause[0].text in ("and", "with"):
        return False
    return not figure_in(clause) or clause[0].cue in ("to", "at", "be", "by", "of")


def _counted(clause: Clause, asserted: list[Assertion]) -> list[Assertion]:
    """In “two services overspent”, what the clause asserts is the test by which its rows are counted."""
    counts = [it for it in clause if it.kind == "count"]
    test = next((it for it in asserted if it.kind == "direction" or it.stated.is_limit), None)
    found = []
    for count in counts:
        at = clause.index(count)
        lead = clause[at - 1] if at else None
        if count.quantity and lead and (lead.cue in ("of", "sum", "we", "pronoun", "every") or lead.stems == ("the",)):
            noun = next(it for it in clause[at + 1 :] if it.kind == "word")
            if noun.cue != "span" and noun.stems != ("year",):
                found.append(Assertion("count", count, count.quantity, clause[at - 1 : clause.index(noun) + 1]))
        elif count.quantity or test or not asserted:
            stated = count.quantity or Quantity(0, 1)
            found.append(Assertion("count", count, stated, clause, test.borrowed if test else [], test=test))
            asserted = [it for it in asserted if it is not test]
    for only in cued(clause, "only") if test in asserted else ():
        if clause[clause.index(only) + 1 :][:1] != [figure_in(clause)]:
            found.append(Assertion("count", only, Quantity(1, 1), clause, test.borrowed if test else [], test=test))
    return sorted([*asserted, *found], key=lambda it: it.anchor.start)


def _of_a_row(clause: Clause, before: Sequence[Clause], index: Index) -> list[Assertion]:
    """“Invoice 1042 is overdue” names cells of two columns, and says that one row has both."""

    def columns_of(mention: Mention) -> frozenset[int]:
        return frozenset([-1] if mention.period and index.row_axis else [it.column for it in mention.names])

    own = [it for it in clause if columns_of(it)]
    taken, borrowed = {columns_of(it) for it in own}, []
    for earlier in reversed(before):
        named = [it for it in earlier if columns_of(it) and columns_of(it) not in taken]
        borrowed += [it for it in earlier if it in named or (it.kind == "word" and it.cue != "not")] if named else []
        taken |= {columns_of(it) for it in named}
    return [Assertion("row", own[-1], Quantity(0, bound="above"), clause, borrowed)] if own and len(taken) > 1 else []


def _pair_off(found: Sequence[Assertion], mentions: Sequence[Mention]) -> None:
    """“Hill and Vale had 14 and 11, respectively.”"""
    figures = [it for it in found if it.anchor.kind == "figure"]
    for kind in ("name", "period"):
        listed = [it for it in mentions if it.kind == kind]
        for assertion, kept in zip(figures, listed, strict=False) if len(listed) == len(figures) else ():
            assertion.own = [it for it in assertion.own if it not in listed] + [kept]
            assertion.borrowed = [it for it in assertion.borrowed if it not in listed]
