"""Tables whose cells are drawn, with lines or with shading."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from audits.engine.documents.pdf.geometry import Box, area, transform
from audits.engine.documents.pdf.tagger.layout.clusters import distinct, spans_of, touching
from audits.engine.documents.pdf.tagger.layout.lines import lines_of, merged, rows_of
from audits.engine.documents.pdf.tagger.layout.regions import Region, Slot
from audits.engine.documents.pdf.tagger.pieces import Piece, Sheet, holds
from audits.engine.documents.table_headers import VALUE

THICKEST_RULE = 3.5  # points
REACH = 3
SHORTEST_RULE = 5
MOST_RULES, MOST_CELLS = 20_000, 20_000
PANEL_WORDS = 200
WHITE = (255, 255, 255)


@dataclass
class Rules:
    level: list[Box] = field(default_factory=list)  # those that are drawn as lines
    upright: list[Box] = field(default_factory=list)
    fills: list[tuple[Box, str]] = field(default_factory=list)

    @classmethod
    def of(cls, sheet: Sheet) -> "Rules":
        rules = cls()
        for shape in sheet.pieces:
            for part in shape.parts:
                box = left, top, right, bottom = transform(part, sheet.frame)
                if part[0] > part[2] or part[1] > part[3] or max(right - left, bottom - top) < SHORTEST_RULE:
                    continue
                if bottom - top <= THICKEST_RULE:
                    rules.level.append(box)
                elif right - left <= THICKEST_RULE:
                    rules.upright.append(box)
                elif shape.look.colour != WHITE and area(box) < 0.6 * sheet.width * sheet.height:
                    rules._add_fill(box, str(shape.look.colour))
        return rules if len(rules.level) + len(rules.upright) + len(rules.fills) < MOST_RULES else cls()

    def _add_fill(self, box: Box, colour: str) -> None:
        """Word shades a cell, and then each line in it again."""
        for outer, own in self.fills[-12:]:
            if own == colour and all(
                a - 1 <= b for a, b in zip((*outer[:2], *box[2:]), (*box[:2], *outer[2:]), strict=True)
            ):
                return
        self.fills.append((box, colour))

    def fill_edges(self) -> list[Box]:
        return [(box[0], y, box[2], y) for box, _ in self.fills for y in (box[1], box[3])]

    def fill_at(self, box: Box) -> str:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        return next((own for it, own in reversed(self.fills) if it[0] < x < it[2] and it[1] < y < it[3]), "")


def ruled_tables(rules: Rules, words: Sequence[Piece]) -> list[Region]:
    """The smaller come first and take their words, so that a frame around a table is not one itself."""
    edges = rules.level + rules.upright
    for (left, top, right, bottom), _ in rules.fills:
        edges += [
            (left, top, right, top),
            (left, bottom, right, bottom),
            (left, top, left, bottom),
            (right, top, right, bottom),
        ]
    groups = [[edges[it] for it in group] for group in touching(edges, REACH) if len(group) > 3]
    tables = []
    for group in sorted(groups, key=lambda it: area(_around(it))):
        box = _around(group)
        inside = [it for it in words if holds(box, it)]
        if inside and (table := _table(group, box, inside)):
            tables.append(table)
            taken = {word for slot in table.slots for word in slot.words}
            words = [it for it in words if it not in taken]
    return tables


def _around(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


class _Lines:
    """The grid's lines in one direction, and the stretches of each that are drawn."""

    def __init__(self, edges: list[tuple[float, float, float]], start: float, stop: float) -> None:
        self.places = distinct([start, stop, *(it[0] for it in edges)], REACH + 1)
        drawn = defaultdict(list)
        middles = [(a + b) / 2 for a, b in zip(self.places, self.places[1:], strict=False)]
        for place, first, last in edges:
            drawn[bisect(middles, place)].append((first, last))
        self._drawn = {at: spans_of(it, REACH) for at, it in drawn.items()}

    def divides(self, at: int, start: float, stop: float) -> bool:
        return any(min(stop, b) - max(start, a) > 0.7 * (stop - start) for a, b in self._drawn.get(at, ()))


def _table(edges: list[Box], box: Box, words: list[Piece]) -> Region | None:
    level = [((it[1] + it[3]) / 2, it[0], it[2]) for it in edges if it[2] - it[0] > it[3] - it[1]]
    upright = [((it[0] + it[2]) / 2, it[1], it[3]) for it in edges if it[2] - it[0] <= it[3] - it[1]]
    # An underline that nearly touches a border is no edge of a cell: it does not reach from side to side.
    sides = sorted({box[0], box[2], *(it[0] for it in upright)})
    level = [
        it for it in level if all(_is_near(end, sides) for end in it[1:]) or it[2] - it[1] > 0.5 * (box[2] - box[0])
    ]
    across, down = _Lines(level, box[1], box[3]), _Lines(upright, box[0], box[2])
    xs, ys = down.places, across.places
    if len(xs) < 3 or len(ys) < 2 or len(xs) * len(ys) > MOST_CELLS:
        return None
    owners: dict[tuple[int, int], Slot] = {}
    slots = []
    for row in range(len(ys) - 1):
        for column in range(len(xs) - 1):
            if (row, column) in owners:
                continue
            right, bottom = column + 1, row + 1
            while right < len(xs) - 1 and (row, right) not in owners and not down.divides(right, ys[row], ys[row + 1]):
                right += 1
            while bottom < len(ys) - 1 and not any(
                across.divides(bottom, xs[it], xs[it + 1])
                or (it > column and down.divides(it, ys[bottom], ys[bottom + 1]))
                for it in range(column, right)
            ):
                bottom += 1
            slots.append(Slot(row, column, bottom - row, right - column, (xs[column], ys[row], xs[right], ys[bottom])))
            owners |= {(y, x): slots[-1] for y in range(row, bottom) for x in range(column, right)}
    for word in words:
        row = bisect(ys, (word.top + word.bottom) / 2, 1, len(ys) - 1) - 1
        owners[row, bisect(xs, (word.left + word.right) / 2, 1, len(xs) - 1) - 1].words.append(word)
    slots = _without_slivers(slots, xs, ys)
    return Region("table", *box, slots=_with_undrawn_rows(slots)) if _is_table(slots) else None


def _with_undrawn_rows(slots: list[Slot]) -> list[Slot]:
    """Between two lines there may be many rows, which shows where cells side by side each hold a stack of values."""
    found, added = [], 0
    if any(it.rows > 1 and it.row for it in slots):
        return slots
    for _, group in groupby(slots, lambda it: it.row):
        row = list(group)
        stacks = [[merged(it) for it in rows_of(lines_of(slot.words))] for slot in row if len(slot.words) > 1]
        values = [it for it in stacks if len(it) > 1 and all(VALUE.fullmatch(line.text) for line in it)]
        tallest = max(values, key=len, default=[])
        is_stacked = sum(len(it) == len(tallest) for it in values) > (len(tallest) < 4) and row[0].rows == 1
        cuts = [it.top for it in tallest[1:]] if is_stacked else []
        for at, (top, bottom) in enumerate(pairwise([row[0].box[1], *cuts, row[0].box[3]])):
            for slot in row:
                words = [it for it in slot.words if bisect(cuts, (it.top + it.bottom) / 2) == at]
                box = (slot.box[0], top, slot.box[2], bottom) if cuts else slot.box
                found.append(Slot(slot.row + added + at, slot.column, slot.rows, slot.columns, box, words))
        added += len(cuts)
    return found


def _is_near(value: float, places: list[float]) -> bool:
    at = bisect(places, value)
    return any(abs(it - value) <= REACH for it in places[max(0, at - 1) : at + 1])


def _without_slivers(slots: list[Slot], xs: list[float], ys: list[float]) -> list[Slot]:
    """Padding and double borders make rows and columns too narrow to hold anything."""
    filled = [it for it in slots if it.words]
    rows = [
        n for n in range(len(ys) - 1) if ys[n + 1] - ys[n] > 7 or any(it.row == n and it.rows == 1 for it in filled)
    ]
    columns = [
        n
        for n in range(len(xs) - 1)
        if xs[n + 1] - xs[n] > 9 or any(it.column == n and it.columns == 1 for it in filled)
    ]
    kept = []
    for slot in slots:
        top, bottom = bisect(rows, slot.row - 1), bisect(rows, slot.row + slot.rows - 1)
        left, right = bisect(columns, slot.column - 1), bisect(columns, slot.column + slot.columns - 1)
        if top < bottom and left < right:
            slot.row, slot.rows, slot.column, slot.columns = top, bottom - top, left, right - left
            kept.append(slot)
    return kept


def _is_table(slots: list[Slot]) -> bool:
    filled = [it for it in slots if it.words]
    rows, columns = {it.row for it in slots}, {it.column for it in slots}
    if len(filled) < 2 or len(columns) < 2 or (len(rows) < 2 and len(filled) < 3 and len(filled) < len(slots)):
        return False
    if (
        3 * sum(it.rows > 1 or it.columns > 1 for it in filled) > len(filled)
        and max(len(it.words) for it in filled) > PANEL_WORDS
    ):
        return False  # the panels of a newsletter
    words = [(it, word) for it in filled for word in it.words]
    cut = sum(word.left < it.box[0] - 2 or word.right > it.box[2] + 2 for it, word in words)
    side_by_side = len(filled) > len({it.row for it in filled}) or len(slots) == len(rows) * len(columns)
    return side_by_side and cut < 0.15 * len(words) and len(filled) > 0.1 * len(slots)
