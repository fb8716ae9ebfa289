"""A rise or a fall over time: its direction, its size, and the figures that it ran from and to."""

from dataclasses import dataclass, field, replace

from compare.engine.claims.checks.amounts import figure_for
from compare.engine.claims.checks.differences import check_direction, check_gap
from compare.engine.claims.clause import CHANGES, COMPARISONS, EARLIER, FILLING, Clause
from compare.engine.claims.figures import figure_of, finding_on, judged
from compare.engine.claims.findings import Finding, Unsettled, agreed, together
from compare.engine.claims.language.periods import Period
from compare.engine.claims.language.quantities import PERCENT, POINTS, TIMES, Quantity
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import Measure, measure_of, scope_of
from compare.engine.claims.selection import periods_of
from compare.engine.claims.table import Table

SIGNS = {"up": 1, "more": 1, "double": 1, "triple": 1, "down": -1, "less": -1, "halve": -1, "flat": 0, "level": 0}
MULTIPLES = {"double": (2, TIMES), "triple": (3, TIMES), "halve": (50, PERCENT)}
STEPS = {"year_before": 12, "quarter_before": 3, "month_before": 1}
MOVEMENTS = CHANGES | COMPARISONS
PASSING = ("above", "below", "past", "under", "beyond")
TAKING_AN_OBJECT = ("rais", "cut", "gain", "trim", "slash", "lift")  # to raise $2m is not to rise by it
STARTS = ("from", "base", "than", "between")


@dataclass
class _Stated:
    start: list[Mention] = field(default_factory=list)
    end: list[Mention] = field(default_factory=list)
    size: list[Quantity] = field(default_factory=list)


def check_change(clause: Clause, table: Table) -> Finding:
    measure = measure_of(clause, table)
    sign, stated = direction_of(clause, measure), _sort_quantities(clause, measure, table)
    scope = scope_of(clause.of("cell"), table)
    if len(periods_of(measure, table)) < 2:
        return _from_change_column(clause, table, measure, sign, stated)
    readings = []
    for start, end in spans_of(clause, measure, table, stated.start):
        before, after = (figure_for(clause, table, measure, scope, period) for period in (start, end))
        findings = [check_gap(after, before, sign or 0, size) for size in stated.size]
        findings += [check_direction(after, before, sign)] if sign is not None and not findings else []
        findings += [judged(it.quantity, before) for it in stated.start] + [
            judged(it.quantity, after) for it in stated.end
        ]
        if not findings:
            raise Unsettled("The sentence gives the change neither a direction nor a size.")
        readings.append(together(findings))
    return agreed(readings, "The answer depends on which periods are compared, and the sentence does not say.")


def direction_of(clause: Clause, measure: Measure) -> int | None:
    signs = {SIGNS[mention.role] for mention in clause if mention.role in SIGNS}
    for mention in clause.of("better", "worse"):
        signs.add(polarity_of(clause, measure) * (1 if mention.role == "better" else -1))
    nouns = [it for it in clause.of(CHANGES) if it.word in ("growth", "decline", "increase")]
    if len(signs) > 1 or (nouns and any(clause.before(it) in nouns for it in clause.of(CHANGES, COMPARISONS))):
        raise Unsettled("The sentence speaks of more than one movement.")
    return signs.pop() if signs else None


def polarity_of(clause: Clause, measure: Measure) -> int:
    """A column that is headed only by its period takes its meaning from the row's name."""
    words = set(measure[0].words) or {token.lemma for cell in clause.of("cell") for token in cell.tokens}
    is_duration = (words | measure[0].asides) & MEASURES["duration"]
    if words & MEASURES["better_when_lower"] or (is_duration and words & MEASURES["waiting"]):
        return -1
    if words & MEASURES["better_when_higher"] and not words & MEASURES["cost"]:
        return 1
    raise Unsettled(f"The table does not say whether more or less of {measure[0].header} is better.")


def _sort_quantities(clause: Clause, measure: Measure, table: Table) -> _Stated:
    stated = _Stated()
    is_rate = measure[0].unit == PERCENT or measure[0].is_a("ratio")
    for row in (
        row for cell in clause.of("cell") for row in cell.places.get(table.lines or 0, ()) if table.rows_are_measures
    ):
        number = measure[0].numbers[row]
        is_rate |= PERCENT in (number and number.unit, table.line_label(row).unit)
    is_stock = measure[0].is_a("counted") and not (measure[0].is_a("flow") or measure[0].is_a("qualifier"))
    for mention in clause.of("quantity"):
        before = clause.before(mention, FILLING | EARLIER | {"period", "sum"}).role
        unit = mention.quantity.unit
        is_relative = unit in (POINTS, TIMES) or (unit == PERCENT and not is_rate)
        leads = clause.after(mention, FILLING | EARLIER | {"column"}).role in MOVEMENTS
        if is_relative and (before in ("from", "to", "base") or clause.after(mention).role == "of"):
            raise Unsettled("The sentence compares rates of change or shares, which is not worked out.")
        if before in STARTS:
            stated.start.append(mention)
        elif is_relative or before == "by":
            stated.size.append(mention.quantity)
        elif before in ("to", "at") or not (leads or clause.up_to(mention).of(MOVEMENTS)):
            stated.end.append(mention)
        elif (
            before in CHANGES
            and clause.before(mention).lemma in TAKING_AN_OBJECT
            and not (clause.measures and is_stock)
        ):
            raise Unsettled("The figure may be a change, or simply an amount.")
        elif mention.tokens[0].text not in PASSING and (leads or before in CHANGES | {"of", "column"}):
            stated.size.append(mention.quantity)
        else:
            raise Unsettled("The figure may be the size of the change or the level that it reached.")
    for word in clause.of(set(MULTIPLES)):
        value, unit = MULTIPLES[word.role]
        stated.size.append(Quantity(value, 0, unit, bound=word.quantity.bound or "fraction"))
    return stated


def spans_of(clause: Clause, measure: Measure, table: Table, starts: list[Mention]) -> list[tuple[Period, Period]]:
    """Each pair of periods that the clause may be comparing."""
    known = periods_of(measure, table)
    first = [it.period for it in clause.of("period") if _is_start(it, clause, starts)]
    last = [it.period for it in clause.of("period") if not _is_start(it, clause, starts)]
    if len(clause.periods) == 2 and (len(first) == 1 or clause.of("to", "between", "level", "flat")):
        start, end = (first[0], last[0]) if len(first) == 1 else sorted(clause.periods)
        if start.months == end.months:
            return [(start._replace(year=start.year or end.year), end._replace(year=end.year or start.year))]
    elif len(first) == 1 and not last:
        meant = [it for it in known if it == first[0] or (not first[0].year and it[1:] == first[0][1:])]
        later = [it for it in known if len(meant) == 1 and it > meant[0] and it.months == meant[0].months]
        if len(later) == 1 or (later and clause.says("since")):
            return [(meant[0], later[-1])]
    elif len(ends := last or known[1:]) == 1 and not first and not ends[0].day:
        return [(start, ends[0]) for start in _periods_before(ends[0], known, clause)]
    raise Unsettled("The sentence does not say which periods it compares.")


def _periods_before(end: Period, known: list[Period], clause: Clause) -> list[Period]:
    """A quarter may be held against the one before it, or against itself a year earlier."""
    steps = {STEPS.get(mention.role, end.months) for mention in clause.of(EARLIER)} or {end.months, 12}
    end = end._replace(year=end.year or max((it.year for it in known if end.holds(it)), default=0))
    starts = [
        end.shifted(-step) for step in sorted(steps) if step >= end.months and (end.year or step < end.first_month)
    ]
    if held := [start for start in starts if any(start.holds(it) for it in known)]:
        return held
    raise Unsettled(f"The table has no period before {end} to compare it with.")


def _is_start(period: Mention, clause: Clause, starts: list[Mention]) -> bool:
    before = clause.before(period, FILLING | {"column"})
    is_up_on = before.role in CHANGES | {"quantity"} and clause.just_before(period).word == "on"
    is_compared = before.role in COMPARISONS and before.word in ("over", "above", "below", "ahead of", "exceeded")
    return before.role in STARTS or before in starts or is_compared or (is_up_on and not period.period.day)


def _from_change_column(clause: Clause, table: Table, measure: Measure, sign: int | None, stated: _Stated) -> Finding:
    """The table may hold the change itself, as "Growth (%)" beside the one measure that it can be about."""
    rates = [it for it in table.measures if it[0].is_a("change") and it[0].unit == PERCENT]
    others = [it for it in table.measures if not it[0].is_a("change")]
    rates = [it for it in rates if set(measure[0].words) <= set(it[0].words) or len(others) == 1]
    if (
        len(rates) != 1
        or sign is None
        or stated.start
        or clause.of("period")
        or any(it.unit != PERCENT for it in stated.size)
    ):
        raise Unsettled(f"The table gives {measure[0].header} for no two periods to compare.")
    scope = scope_of(clause.of("cell"), table)
    rate = figure_of(table, rates[0], scope, None)
    holds = (rate.value > 0) - (rate.value < 0) == sign
    holds = holds and all(judged(size, replace(rate, value=abs(rate.value))).holds for size in stated.size)
    levels = [judged(it.quantity, figure_of(table, measure, scope, None)) for it in stated.end]
    return together([finding_on(rate, holds), *levels])
