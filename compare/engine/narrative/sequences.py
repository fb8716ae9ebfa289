"""Matches equal items of two sequences, in order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

Pair = tuple[int, int]
MAX_EXACT_CELLS = 400_000_000  # a bit each


def common(before: Sequence[str], after: Sequence[str]) -> list[Pair]:
    """Items that are unique on both sides anchor the rest, which keeps the time near linear."""
    counts_before, counts_after = Counter(before), Counter(after)
    place = {key: position for position, key in enumerate(after) if counts_after[key] == 1}
    anchors = in_order([(i, place[key]) for i, key in enumerate(before) if counts_before[key] == 1 and key in place])
    pairs = list(anchors)
    for old, new in gaps(anchors, len(before), len(after)):
        if 0 < len(old) * len(new) <= MAX_EXACT_CELLS:
            for i, j, size in Indel.editops(
                before[old.start : old.stop], after[new.start : new.stop]
            ).as_matching_blocks():
                pairs += [(old.start + i + step, new.start + j + step) for step in range(size)]
    return sorted(pairs)


def in_order(pairs: Sequence[Pair]) -> list[Pair]:
    """Of pairs sorted by their first item, the longest run whose second items rise too."""
    tails: list[int] = []
    last_of_length: list[int] = []
    previous: list[int] = []
    for position, (_, second) in enumerate(pairs):
        length = bisect_left(tails, second)
        previous.append(last_of_length[length - 1] if length else -1)
        tails[length : length + 1] = [second]
        last_of_length[length : length + 1] = [position]
    run, position = [], last_of_length[-1] if pairs else -1
    while position >= 0:
        run.append(pairs[position])
        position = previous[position]
    return run[::-1]


def gaps(pairs: Sequence[Pair], length_before: int, length_after: int) -> Iterator[tuple[range, range]]:
    """What lies unmatched between pairs that are in order."""
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *pairs, (length_before, length_after)]):
        if next_i > i + 1 or next_j > j + 1:
            yield range(i + 1, next_i), range(j + 1, next_j)
