"""Weighs an assertion's candidates. A verdict needs a clear best one; otherwise a person is shown the likeliest."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from compare.engine.claims.assertions import Assertion
from compare.engine.claims.candidates import Candidate
from compare.engine.claims.index import Index
from compare.engine.claims.links import NO_ROW, SLIGHT, SOFT, STRONG, VETO, Doubt
from compare.engine.claims.mentions import Mention
from compare.engine.claims.precision import bears_out, digits_shared
from compare.engine.claims.quantities import POINTS, TIMES, Quantity
from compare.engine.claims.queries import NoValue, Query, Value, evaluate
from compare.engine.tables.model.figures import PERCENT, same_unit
from compare.engine.tables.model.labels import MONEY

MAX_EVALUATED = 150
BORNE_OUT = 1.15  # as many digits as it is worth that the sentence's other figures agree with the same cells
TIE = 0.45  # readings whose doubts differ by no more are equally good
PLAUSIBLE = 1.5  # one that is within this of the best, and gives the figure, rules a contradiction out
# How many matching digits outweigh how much doubt.
ALLOWANCES = ((2.4, STRONG + SOFT), (1.8, STRONG), (1.15, 2 * SOFT), (-math.inf, SOFT))
# A figure that misses by such a factor is likelier to be about something else: with a sure link, and with a looser one.
FAR_OFF, RATHER_FAR_OFF = 3, 1.5
OTHER_SCALE = 2  # in powers of ten


@dataclass
class Reading:
    """A candidate, worked out."""

    candidate: Candidate
    index: Index
    value: Value
    doubts: list[Doubt]
    is_borne_out: bool = False  # another figure of the sentence agrees with its cells

    @property
    def unknown_words(self) -> list[Doubt]:
        """No number of matching digits outweighs these: “refunded £2,688” is not “collected £2,688”."""
        return [it for it in self.doubts if it.needs_person]

    @cached_property
    def weight(self) -> float:
        """Further unknown words add little to the first."""
        soft = sum(it.weight == SOFT for it in self.unknown_words)
        return round(sum(it.weight for it in self.doubts) - (SOFT - SLIGHT) * max(0, soft - 1), 6)

    @property
    def number(self) -> float:
        sign = self.candidate.sign
        return abs(self.value.number) if sign is None else sign * self.value.number

    @cached_property
    def holds(self) -> bool | None:
        stated, number, slack = self.candidate.stated, self.number, self.value.slack
        is_cell = not self.value.arithmetic
        found = bears_out(stated, number, slack if is_cell else 0)
        if (
            found is False
            and stated.value
            and any(bears_out(stated, number + it) is not False for it in (-slack, slack))
        ):
            return None  # the table's own rounding may account for it
        if found is False and is_cell and number < 0 < stated.value and not self.index.table.is_statement:
            return None if bears_out(stated, -number) else False
        return found

    @property
    def cells(self) -> tuple[Index, Query]:
        """Those of the figure itself, and not of what it is set against."""
        return self.index, next(self.candidate.query.leaves())

    @property
    def digits(self) -> float:
        if self.candidate.query.operation == "rows" and self.candidate.query.rows and not self.candidate.stated.value:
            return 0.5 * len(self.candidate.query.names)  # each cell that is named is evidence of its own
        return max(digits_shared(self.candidate.stated, self.number), BORNE_OUT * self.is_borne_out)

    @property
    def distance(self) -> float:
        """How far the figure is from the stated one, in powers of ten."""
        stated = self.candidate.stated
        is_place = self.candidate.query.operation in ("rank", "count", "rows")
        return 0 if is_place or not stated.value else abs(math.log10(abs(self.number / stated.value) or 1e-3))

    @property
    def unlikelihood(self) -> float:
        """For a person's list, numbers count as well as words."""
        if not self.holds:
            return self.weight - self.is_borne_out + 3 * min(self.distance, 2)
        is_only_link = Doubt(VETO, NO_ROW) in self.doubts and not any(it.names for it in self.candidate.link.used)
        return self.weight - self.is_borne_out - 2 * is_only_link - 0.5 - 0.6 * min(self.digits, 3)


def readings_of(
    candidates: Iterable[Candidate], leftovers: Mapping[Mention, Doubt], index: Index
) -> tuple[list[Reading], Doubt | None]:
    """Also why the best candidate has no value, if it has none."""

    def doubts_of(candidate: Candidate) -> list[Doubt]:
        return [*candidate.link.doubts, *(doubt for it, doubt in leftovers.items() if it not in candidate.link.used)]

    weighed = sorted(((doubts_of(it), it) for it in candidates), key=lambda it: sum(doubt.weight for doubt in it[0]))
    readings: dict[object, Reading] = {}
    obstacle = None
    for doubts, candidate in weighed:
        if (key := (candidate.query, candidate.sign)) in readings:
            continue
        try:
            value = evaluate(candidate.query, index.table)
        except NoValue as error:
            if candidate.query.operation not in ("share", "growth", "ratio") and "units" not in str(error):
                obstacle = obstacle or Doubt(sum(it.weight for it in doubts), str(error))
            continue
        if unit_doubt := _unit_doubt(candidate, value, index):
            readings[key] = Reading(candidate, index, value, [*doubts, unit_doubt])
        if len(readings) == MAX_EVALUATED:
            break
    return list(readings.values()), obstacle


def _unit_doubt(candidate: Candidate, value: Value, index: Index) -> Doubt | None:
    """None where the value cannot be what the sentence states."""
    stated: Quantity = candidate.stated
    reason = "The figure and the table may be in different units."
    if (not stated.value and not stated.unit) or candidate.query.operation in ("rank", "count", "rows"):
        return Doubt(0)
    column = index.table.columns[next(candidate.query.leaves()).columns[0]]
    if value.unit in (PERCENT, POINTS, TIMES):
        weights: dict[tuple[str | None, str | None], float]
        weights = {(PERCENT, POINTS): SLIGHT, (None, POINTS): SOFT, (None, PERCENT): STRONG, (None, TIMES): 0.0}
        weights[stated.unit, stated.unit] = SLIGHT * (candidate.query.operation == "growth" and column.unit == PERCENT)
        return Doubt(weights[stated.unit, value.unit], reason) if (stated.unit, value.unit) in weights else None
    if stated.unit in (PERCENT, POINTS):
        is_possible = not value.unit and stated.step and (abs(value.number) <= 100 or stated.unit == POINTS)
        return Doubt(SOFT if column.summable else 2 * SLIGHT, reason) if is_possible else None
    if stated.is_money and value.unit:
        return Doubt(0 if same_unit(stated.unit, value.unit) else VETO, "The table is in another currency.")
    if stated.is_money:
        is_money = column.label.says(MONEY) or not column.label.words or candidate.query.operation == "ratio"
        return Doubt(
            0 if is_money else VETO if any(it.unit for it in index.table.measures if it.summable) else SOFT, reason
        )
    return (
        None if stated.unit else Doubt(2 * SLIGHT if value.unit and stated.scaled else SOFT * bool(value.unit), reason)
    )


def decide(assertion: Assertion, readings: Sequence[Reading], obstacle: Doubt | None) -> Reading | str:
    """The reading that settles it, or why none does. `readings` are in order of weight."""
    if not readings or (obstacle and obstacle.weight <= readings[0].weight + TIE):
        return obstacle.reason if obstacle else "Nothing in the table gives such a figure."
    best = readings[0]
    tied = [it for it in readings if it.weight <= best.weight + TIE]
    if any(it.holds for it in tied) and any(
        (not it.holds and it.index is not best.index) or (it.index is not best.index and not best.holds) for it in tied
    ):
        return "Several tables fit, and they do not give the same answer."
    for reading in (it for it in tied if it.holds):
        allowed = next(weight for digits, weight in ALLOWANCES if reading.digits >= digits)
        is_rivalled = any(not it.holds and it.weight < reading.weight + SLIGHT for it in tied)
        if reading.weight < allowed and not reading.unknown_words and not (is_rivalled and reading.digits < 1):
            return reading
    is_far_off = assertion.kind == "level" and best.distance > math.log10(
        FAR_OFF if best.weight < 0.5 else RATHER_FAR_OFF
    )
    is_far_off |= assertion.kind == "change" and best.weight >= 0.5 and best.distance > math.log10(2)
    is_far_off &= not assertion.stated.is_limit or best.weight >= 0.5
    # The table may be in thousands without saying so.
    is_far_off |= bool(best.number) and best.value.unit not in (PERCENT, POINTS) and best.distance > OTHER_SCALE
    # Any comparison is true of some cells, so there only a close reading counts against a contradiction.
    reach = PLAUSIBLE if assertion.stated.value and not assertion.stated.is_limit else SOFT + 0.05
    is_given = any(it.holds for it in readings if it.weight <= best.weight + reach)
    if best.weight < SOFT and all(it.holds is False for it in tied) and not is_given and not is_far_off:
        return best
    if best.weight >= SOFT:
        return max(best.doubts).reason
    if best.holds is None:
        return "The figure is too close to call, given its rounding."
    return Doubt(0).reason if is_given else "The figure is so far from the table's that it may be about something else."
