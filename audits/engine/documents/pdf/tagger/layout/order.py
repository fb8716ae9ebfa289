"""The order in which a page's blocks are read."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from audits.engine.documents.pdf.tagger.layout.regions import Region, shared_height, shared_width

MOST_COMPARED = 500


def in_reading_order(regions: Sequence[Region]) -> list[Region]:
    """The order of drawing, which is usually the author's, except where the page plainly shows another."""
    drawn = sorted(regions, key=lambda it: it.first)
    if not 1 < len(drawn) <= MOST_COMPARED:
        return drawn
    later: list[list[int]] = [[] for _ in drawn]
    waits = [0] * len(drawn)
    for at, one in enumerate(drawn):
        for to, other in enumerate(drawn):
            if at != to and precedes(one, other, drawn):
                later[at].append(to)
                waits[to] += 1
    ready = [at for at, count in enumerate(waits) if not count]
    heapify(ready)
    left, found = set(range(len(drawn))), []
    while left:
        at = heappop(ready) if ready else min(left)
        if at in left:
            left.remove(at)
            found.append(drawn[at])
            for to in later[at]:
                waits[to] -= 1
                if not waits[to]:
                    heappush(ready, to)
    return found


def precedes(one: Region, other: Region, regions: Sequence[Region]) -> bool:
    if shared_width(one, other) > 2:
        return one.top < other.top and one.bottom < other.bottom and shared_height(one, other) < 6
    if one.left > other.left:
        return False
    if not (_is_column(one) and _is_column(other)):
        return False
    # The left column comes first, unless something that spans both stands between them.
    return not any(
        other.top < it.top < one.top and shared_width(it, one) > 2 and shared_width(it, other) > 2 for it in regions
    )


def _is_column(region: Region) -> bool:
    return len(region.lines) > 2 and region.lines[1].is_prose and region.role != "figure"
