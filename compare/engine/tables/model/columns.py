"""What a column holds, from its header, its table's title and a sample of its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from compare.engine.tables.model.figures import DASHES, PERCENT, Figure, read_figure
from compare.engine.tables.model.labels import MONEY, Label, label_of
from compare.engine.tables.model.periods import Period, period_of
from compare.engine.tables.model.words import stem_set

SAMPLE = 300
MOSTLY = 0.6
BLANKS = {"", *DASHES, "n/a", "n / a", "na", "null", "tbd", "tbc", "?", "..", ":", "*"}
IDENTIFIER = re.compile(r"(?i:(?:\b|_)(?:id|no|code|ref|sku|urn|zip|postcode|phone)|#|\w number)\.?$|[a-z]I[Dd]$")
RATES = stem_set("rate ratio margin share growth churn uptime utilisation utilization occupancy proportion")
NOT_SUMMABLE = RATES | stem_set(
    "price average avg mean median per score rating grade band level age rank position index nps satisfaction year "
    "min max minimum maximum temperature percentile version latitude longitude"
)
TIME = stem_set("year quarter month date period week day season fy")


@dataclass(frozen=True)
class Derivation:
    """How a column follows from others, which are given by position."""

    operation: Literal["difference", "sum", "ratio", "growth", "product"]  # a − b; a + b + …; a ÷ b; (a − b) ÷ b; a × b
    operands: tuple[int, ...]


@dataclass(eq=False)
class ColumnModel:
    position: int
    header: str
    label: Label
    kind: Literal["measure", "period", "identifier", "text"]
    unit: str | None = None
    scale: float = 1
    summable: bool = False  # down its rows; not so percentages, prices, averages and grades
    decimal_comma: bool = False
    derived: Derivation | None = None  # set by TableModel

    @property
    def period(self) -> Period | None:
        return self.label.period

    def figure(self, cell: str) -> Figure | None:
        return read_figure(cell, self.unit, self.scale, self.decimal_comma)


def model_column(
    position: int, header: str, cells: Sequence[str], title: Label | None = None, decimal_comma: bool = False
) -> ColumnModel:
    """`title` gives the unit and the scale of money whose own header gives none."""
    label, title = label_of(header), title or Label()
    sample = [cell for cell in cells[:SAMPLE] if cell.lower() not in BLANKS]
    figures = [it for cell in sample if (it := read_figure(cell, decimal_comma=decimal_comma))]
    dated = sum(bool(period_of(cell, True)) for cell in sample)
    column = ColumnModel(position, header, label, "text", decimal_comma=decimal_comma)
    is_named_as_time = label.says(TIME) and not (label.unit or label.periods or label.says(MONEY))
    if dated > MOSTLY * len(sample) and (len(figures) < dated or is_named_as_time or not (header or position)):
        column.kind = "period"
    elif len(figures) > MOSTLY * len(sample):
        is_numbering = len(label.words) == 1 and header.lower() in ("week", "month", "quarter", "day", "period")
        column.kind = "identifier" if IDENTIFIER.search(header) or is_numbering else "measure"
    if column.kind != "measure":
        return column
    # A currency is often written only in the first row. A few percentages are only some of a statement's lines.
    units = [it.unit for it in figures if it.unit]
    is_rate = units.count(PERCENT) == len(figures) or (units.count(PERCENT) > MOSTLY * len(figures) and label.words)
    column.unit = label.unit or (PERCENT if is_rate else next((it for it in units if it != PERCENT), None))
    column.scale = label.scale
    if not column.unit and label.says(RATES) and all(abs(it.value) <= 1 for it in figures):
        column.unit, column.scale = PERCENT, 100
    elif not column.unit and title.unit == PERCENT and not label.words:
        column.unit = PERCENT
    # In "Pupils in Year 6" and "Spend this year", the word only says which.
    words = {word for word, after in pairwise([*label.words, "."]) if not after[0].isdigit()}
    words -= (
        {"year"} if len(label.words) > 1 and not label.says(TIME - {"year"}) and label.words[0] != "year" else set()
    )
    column.summable = column.unit != PERCENT and NOT_SUMMABLE.isdisjoint(words)
    if column.unit != PERCENT != title.unit and (column.unit or label.says(MONEY) or not label.words):
        column.unit = column.unit or title.unit
        column.scale = title.scale if column.scale == 1 and column.summable else column.scale
    return column
