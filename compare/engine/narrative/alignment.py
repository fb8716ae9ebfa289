"""Aligns two documents: equal passages first, then what is only cut differently, then moved and edited passages."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass

from compare.engine.narrative.furniture import Furniture, body_of, running_units
from compare.engine.narrative.records import Narrative
from compare.engine.narrative.recutting import is_split_row, merged, recut
from compare.engine.narrative.sequences import Pair, common, gaps, in_order
from compare.engine.narrative.similarity import edited_pairs
from compare.engine.narrative.units import Keying, Unit, keying, units_of


@dataclass
class Alignment:
    before: list[Unit]
    after: list[Unit]
    steady: list[Pair]  # in order on both sides
    displaced: list[Pair]


def align(source: Narrative, target: Narrative) -> list[Alignment]:
    """The bodies and, where both sides hold them in the same way, the headers and footers."""
    key = keying(source.engine, target.engine)
    sides = [units_of(body_of(source, target), key), units_of(body_of(target, source), key)]
    narratives = source, target
    for side in (1, 0) if target.engine == "pdf" else (0, 1):
        furniture = Furniture(narratives[side], narratives[1 - side], key)
        sides[side] = _cut_like(sides[side], sides[1 - side], furniture, key)
    alignments = [_matched(*_with_equal_gaps_merged(*sides))]
    if source.engine == target.engine:
        alignments.append(_matched(*running_units(source, target, key)))
    return alignments


def _cut_like(units: list[Unit], others: list[Unit], furniture: Furniture, key: Keying) -> list[Unit]:
    unmatched, wanted = _unmatched(units, others)
    units = recut(units, unmatched, [*wanted, *furniture.units], key)
    unmatched, wanted = _unmatched(units, others)
    awaited = {unit.key for unit in wanted}
    spare = {at for at in unmatched if units[at].key not in awaited and furniture.explains(units, at)}
    return [unit for at, unit in enumerate(units) if at not in spare]


def _unmatched(units: Sequence[Unit], others: Sequence[Unit]) -> tuple[set[int], list[Unit]]:
    between = list(gaps(_common(units, others), len(units), len(others)))
    return {i for own, _ in between for i in own}, [others[j] for _, other in between for j in other]


def _with_equal_gaps_merged(before: list[Unit], after: list[Unit]) -> tuple[list[Unit], list[Unit]]:
    for old, new in reversed(list(gaps(_common(before, after), len(before), len(after)))):
        olds, news = before[old.start : old.stop], after[new.start : new.stop]
        if olds and news:
            equal = "".join(unit.key for unit in olds) == "".join(unit.key for unit in news)
            if equal or is_split_row(olds, news) or is_split_row(news, olds):
                before[old.start : old.stop] = [merged(olds)]
                after[new.start : new.stop] = [Unit(merged(news).passage, before[old.start].key)]
    return before, after


def _matched(before: list[Unit], after: list[Unit]) -> Alignment:
    pairs = _common(before, after)
    between = list(gaps(pairs, len(before), len(after)))
    old = {i: before[i].passage.text for positions, _ in between for i in positions}
    new = {j: after[j].passage.text for _, positions in between for j in positions}
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for j in new:
        waiting[after[j].key].append(j)
    for i in list(old):
        if equals := waiting.get(before[i].key):
            pairs.append((i, equals.popleft()))
            del old[i], new[pairs[-1][1]]
    pairs = sorted(pairs + edited_pairs(old, new, between))
    # Notes stand wherever the format puts them, so they must not decide which passages moved.
    steady = in_order([(i, j) for i, j in pairs if "note" not in (before[i].passage.kind, after[j].passage.kind)])
    return Alignment(before, after, steady, sorted(set(pairs) - set(steady)))


def _common(before: Sequence[Unit], after: Sequence[Unit]) -> list[Pair]:
    return common([unit.key for unit in before], [unit.key for unit in after])
