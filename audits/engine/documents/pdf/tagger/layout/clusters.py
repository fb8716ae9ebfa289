"""Groups boxes that touch, and numbers that are nearly equal."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from audits.engine.documents.pdf.geometry import Box

TILE = 40  # points
MOST_TILES = 400  # along one side
CROWD = 60  # in a tile, each box is compared with this many others at most


def touching(boxes: Sequence[Box], reach: float) -> list[list[int]]:
    leaders = list(range(len(boxes)))

    def leader(at: int) -> int:
        while leaders[at] != at:
            leaders[at] = leaders[leaders[at]]
            at = leaders[at]
        return at

    tiles: dict[tuple[int, int], list[int]] = defaultdict(list)
    for at, (left, top, right, bottom) in enumerate(boxes):
        near: set[int] = set()
        left, top, right, bottom = left - reach, top - reach, right + reach, bottom + reach
        for x in range(int(left // TILE), int(right // TILE) + 1)[:MOST_TILES]:
            for y in range(int(top // TILE), int(bottom // TILE) + 1)[:MOST_TILES]:
                near.update(tiles[x, y][-CROWD:])
                tiles[x, y].append(at)
        for other in near:
            box = boxes[other]
            if box[0] <= right and left <= box[2] and box[1] <= bottom and top <= box[3]:
                leaders[leader(other)] = leader(at)
    groups = defaultdict(list)
    for at in range(len(boxes)):
        groups[leader(at)].append(at)
    return list(groups.values())


def distinct(values: Iterable[float], reach: float) -> list[float]:
    groups: list[list[float]] = []
    for value in sorted(values):
        if groups and value - groups[-1][0] <= reach:
            groups[-1].append(value)
        else:
            groups.append([value])
    return [(it[0] + it[-1]) / 2 for it in groups]


def spans_of(ranges: Iterable[tuple[float, float]], reach: float) -> list[tuple[float, float]]:
    """Ranges that overlap, or lie within reach of each other, become one."""
    found: list[tuple[float, float]] = []
    for start, stop in sorted(ranges):
        if found and start <= found[-1][1] + reach:
            found[-1] = found[-1][0], max(stop, found[-1][1])
        else:
            found.append((start, stop))
    return found
