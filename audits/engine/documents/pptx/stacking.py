"""Finds a reading order for a slide in which no shape comes to hide another."""

import math
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from audits.engine.documents.office.graphics import fill_of
from audits.engine.documents.office.survey import attribute, integer, local_name
from audits.engine.documents.pptx.shapes import Box, Shape
from studio.formats.ooxml import q

Pair = tuple[Shape, Shape]  # the first is to come before the second


def restacked(shapes: Sequence[Shape], wanted: Sequence[Pair]) -> list[Shape] | None:
    """As near to the present order as may be. None if a wanted pair would have to swap what lies on top."""
    hiding = [it for it in combinations(shapes, 2) if _overlap(*it) and any(map(_paints, it))]
    earlier: dict[Shape, list[Shape]] = {it: [] for it in shapes}
    for first, second in (*hiding, *wanted):
        earlier[second].append(first)
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError:
        return None
    order: dict[Shape, None] = {}

    def place(shape: Shape) -> None:
        for other in shapes:
            if other not in order and other in earlier[shape]:
                place(other)
        order[shape] = None

    for shape in shapes:
        if shape not in order:
            place(shape)
    return list(order)


def swaps_overlapping(shapes: Sequence[Shape], order: Sequence[Shape]) -> bool:
    positions = {it: number for number, it in enumerate(order)}
    return any(positions[one] > positions[two] and _overlap(one, two) for one, two in combinations(shapes, 2))


def _overlap(one: Shape, other: Shape) -> bool:
    first, second = _reach(one), _reach(other)
    if first is None or second is None:
        return True
    shared = first.within(second)
    is_line = not (first.area and second.area)
    return shared.left <= shared.right and shared.top <= shared.bottom if is_line else bool(shared.area)


def _reach(shape: Shape) -> Box | None:
    """A turned shape stays within the square around its diagonal."""
    box = shape.box
    if box is None or not shape.is_turned:
        return box
    radius = math.hypot(box.right - box.left, box.bottom - box.top) / 2
    across, down = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return Box(across - radius, down - radius, across + radius, down + radius)


def _paints(shape: Shape) -> bool:
    """Whether it is more than words on a clear ground."""
    if shape.kind != "sp" or shape.element.get("useBgFill"):
        return True
    for link in shape.chain:
        if (fill := fill_of(link.find(q("p:spPr")))) is not None:
            return local_name(fill) != "noFill"
        if integer(attribute(link, q("p:style/a:fillRef"), "idx")):
            return True
    return False
