"""A figure in a report against one in the data: the report is held to its own precision and scale."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from compare.engine.options import Tolerance
from compare.engine.tables.model.columns import BLANKS, ColumnModel
from compare.engine.tables.model.figures import EPSILON, PERCENT, Figure, same_unit

NOTE_MARK = re.compile(r"(?<=[\d%)a-z])\s?(?:[⁰¹²³⁴-⁹*†‡]+|\^\(\w\))$")
UNSTATED_SCALES = (1e3, 1e6, 1e9)


@dataclass(frozen=True)
class Rounding:
    shown: ColumnModel
    data: ColumnModel
    tolerance: Tolerance | None = None
    factor: float = 1  # for the data's values, where one side states no scale, or the signs are turned
    costs: frozenset[str] = frozenset()  # the data's cells that the report shows with the other sign

    def in_report(self, cell: str) -> Figure | None:
        return self.shown.figure(NOTE_MARK.sub("", cell.strip()))

    def in_data(self, cell: str) -> Figure | None:
        if not (found := self.data.figure(cell.strip())):
            return None
        # Data in thousands has been rounded too. Other data is exact, however few digits it has.
        step = found.step * abs(self.factor) if self.data.scale > 1 and found.unit != PERCENT else 0
        return Figure(found.value * self.factor * (-1 if cell.strip() in self.costs else 1), step, found.unit)

    def agree(self, shown: Figure, data: Figure) -> bool:
        if shown.unit and data.unit and not same_unit(shown.unit, data.unit):
            return False
        allowed = 0.0
        if self.tolerance:
            allowed = float(self.tolerance.amount) * (
                abs(data.value) / 100 if self.tolerance.relative else self.shown.scale
            )
        # A float's own error, which would otherwise turn a figure that lies halfway.
        slack = max(shown.step, data.step) / 2 * (1 + EPSILON) + abs(data.value) * 1e-15
        return abs(shown.value - data.value) <= max(slack, allowed)

    def holds(self, shown_cell: str, data_cell: str) -> bool | None:
        """None unless both are figures."""
        if shown_cell.strip() in BLANKS and not data_cell.strip():  # a report leaves no cell empty
            return True
        shown, data = self.in_report(shown_cell), self.in_data(data_cell)
        return self.agree(shown, data) if shown and data else None

    def matches(self, cells: Iterable[tuple[str, str]]) -> int:
        return sum(bool(self.holds(*it)) and any(digit in it[0] for digit in "123456789") for it in cells)

    def fitted(self, cells: Sequence[tuple[str, str]], costs: frozenset[str]) -> "Rounding":
        """With the factor that one side leaves open, if most of these cells, as (shown, data), bear one out.

        `costs` are those that the data holds as negatives. A report may turn the sign of all of them, or of none.
        """
        shown = [it for it in cells if it[1].strip() in costs]
        plain = self._scaled(cells)
        turned = replace(self, costs=costs)._scaled(cells) if shown else plain
        return turned if turned.factor > 0 and turned.matches(shown) > len(shown) / 2 else plain

    def _scaled(self, cells: Sequence[tuple[str, str]]) -> "Rounding":
        factors: list[float] = []
        for column, other, power in ((self.data, self.shown, 1), (self.shown, self.data, -1)):
            if column.scale == 1 and not column.unit:
                scales = (100,) if other.unit == PERCENT else UNSTATED_SCALES if other.scale > 1 else ()
                factors += [it**power for it in scales]
        best = max([self, *(replace(self, factor=it) for it in factors)], key=lambda it: it.matches(cells))
        best = best if best.matches(cells) > len(cells) / 2 else self
        turned = replace(best, factor=-best.factor)
        is_turned = turned.matches(cells) > 1 and all(turned.holds(*it) is not False for it in cells)
        return turned if is_turned and not best.matches(cells) else best
