"""Boxes are left, bottom, right and top, in the page's own points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from audits.engine.documents.pdf.objects import inherited, integer, numbers

Box = tuple[float, float, float, float]
Matrix = tuple[float, float, float, float, float, float]

IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
LETTER: Box = (0, 0, 612, 792)
EVERYWHERE: Box = (-1e9, -1e9, 1e9, 1e9)


class Spot(NamedTuple):
    page: int  # from 1
    box: Box | None = None


@dataclass(slots=True)
class Page:
    number: int
    source: Any
    box: Box
    rotation: int

    @classmethod
    def read(cls, number: int, source: Any) -> "Page":
        media = rectangle(inherited(source, "/MediaBox")) or LETTER
        crop = intersection(media, rectangle(inherited(source, "/CropBox")) or media)
        box = next(it for it in (crop, media, LETTER) if area(it))
        return cls(number, source, box, integer(inherited(source, "/Rotate")) // 90 % 4)

    def shares(self, box: Box) -> list[float] | None:
        """Left, top, right and bottom as shares of the page, turned as a viewer shows it."""
        x0, y0, x1, y1 = intersection(box, self.box)
        if x0 > x1 or y0 > y1:
            return None
        x, y, width, height = self.box[0], self.box[3], self.box[2] - self.box[0], self.box[3] - self.box[1]
        left, top, right, bottom = (x0 - x) / width, (y - y1) / height, (x1 - x) / width, (y - y0) / height
        for _ in range(self.rotation):
            left, top, right, bottom = 1 - bottom, left, 1 - top, right
        return [round(it, 4) for it in (left, top, right, bottom)]


def rectangle(value: Any) -> Box | None:
    corners = numbers(value)
    return around(corners) if len(corners) == 4 else None


def around(points: Sequence[float]) -> Box:
    xs, ys = points[::2], points[1::2]
    return min(xs), min(ys), max(xs), max(ys)


def multiply(first: Sequence[float], then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


def transform(box: Box, matrix: Matrix) -> Box:
    x0, y0, x1, y1 = box
    a, b, c, d, e, f = matrix
    left, right = (a * x0, a * x1) if a * x0 < a * x1 else (a * x1, a * x0)
    bottom, top = (d * y0, d * y1) if d * y0 < d * y1 else (d * y1, d * y0)
    if b or c:
        left, right = left + min(c * y0, c * y1), right + max(c * y0, c * y1)
        bottom, top = bottom + min(b * x0, b * x1), top + max(b * x0, b * x1)
    return left + e, bottom + f, right + e, top + f


def union(one: Box | None, other: Box) -> Box:
    if one is None:
        return other
    return min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3])


def intersection(one: Box, other: Box) -> Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def overlaps(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def area(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def gathered(spots: Iterable[Spot]) -> Spot | None:
    """The first page that any is on, and the box around all that are on it."""
    page, box = None, None
    for spot in spots:
        page = page or spot.page
        if spot.page == page and spot.box:
            box = union(box, spot.box)
    return Spot(page, box) if page else None
