"""What a figure may be set against: an earlier period, another column, another row, or a whole."""

from collections.abc import Callable, Iterator
from typing import Any

from compare.engine.claims import links
from compare.engine.claims.assertions import Assertion
from compare.engine.claims.clauses import cued
from compare.engine.claims.index import Index, Measure, Selection
from compare.engine.claims.links import SLIGHT, SOFT, STRONG, VETO, Link, link
from compare.engine.tables.model.words import stem_set

VARIANCES = stem_set("variance adverse favourable favorable unfavourable unfavorable")

Shift = Callable[[Selection], Selection | None]  # from a figure to its base


def moved(**changes: Any) -> Shift:
    return lambda selection: selection._replace(**changes)


class Bases:
    def __init__(self, assertion: Assertion, index: Index) -> None:
        self.assertion, self.index = assertion, index
        self.mentions = [it for it in assertion.mentions if it.is_base]
        self._variances = [it for it in assertion.cued("gap", "better", "worse") if it.stems[0] in VARIANCES]

    def of_a_share(self, selection: Selection) -> Iterator[tuple[Shift, Link]]:
        yield from self.wholes(selection)
        yield from self.other_measures(selection)
        yield from self.other_rows(selection)

    def all(self, selection: Selection) -> Iterator[tuple[Shift, Link]]:
        yield from self.earlier(selection)
        yield from self.other_measures(selection)
        yield from self.other_rows(selection)
        if whole := cued(self.mentions, "mean", "sum", "we"):
            is_rate = not selection.measure.column.summable
            yield moved(rows=None), link(whole, SLIGHT if is_rate else VETO)

    def earlier(self, selection: Selection) -> Iterator[tuple[Shift, Link]]:
        axis = self.index.axis(selection.measure)
        for mention in self.mentions:
            if named := links.periods_named(mention, axis):
                yield moved(periods=named[0]), named[1]
        is_dated = any(it.period for it in self.mentions)
        cues = cued(self.assertion.mentions, "last_year", "last_period")
        is_in_time = cues or not (self.assertion.cued("over", "under", "against") or self._variances)
        for at, (_, how) in enumerate(links.periods_before(selection.periods, axis, cues)):

            def shift(it: Selection, at: int = at) -> Selection | None:
                earlier = list(links.periods_before(it.periods, axis, cues))
                return it._replace(periods=earlier[at][0]) if at < len(earlier) else None

            yield shift, how + link((), SOFT if is_dated or not is_in_time else 0)

    def other_measures(self, selection: Selection) -> Iterator[tuple[Shift, Link]]:
        own = selection.measure
        for measure in self.index.measures:
            found = links.measure_link(measure, self.mentions, self.index) if measure is not own else None
            is_variance = self.assertion.cued("gap", "better", "worse") and measure.is_a("plan") and measure is not own
            if is_variance and not found:
                found = link(self._variances, 0 if self._variances else SOFT)
            if found and self._is_for_another_span(measure, own):
                found += link((), SOFT, "The two columns do not cover the same part of the year.")
            if found and (measure.column.derived is None or measure.column.derived.operation == "sum"):
                dated = [it for base in self.mentions if (it := links.periods_named(base, self.index.axis(measure)))]
                for periods, how in dated or [((), Link())]:
                    is_lent = found.used and found.used.isdisjoint([*self.assertion.own, *self.assertion.borrowed])
                    how += link((), 2 * SLIGHT * bool(is_lent))
                    if len(measure.columns) == len(own.columns) == 1:  # “Spend to Q2” against “Budget 2025/26”
                        periods = periods or tuple(it for it in measure.columns if it)
                    if not (periods or selection.periods) and len(measure.columns) > 1:
                        continue
                    yield (
                        moved(measure=measure, periods=periods) if periods else moved(measure=measure),
                        found + how,
                    )

    def _is_for_another_span(self, plan: Measure, own: Measure) -> bool:
        """As the annual budget is for spending to date, where the table has a budget to date and neither is named."""
        said = {word for it in self.mentions for word in it.stems}
        plans = {it.is_a("to_date") for it in self.index.measures if it.is_a("plan")}
        is_unlike = plan.is_a("plan") and plan.is_a("to_date") != own.is_a("to_date") and len(plans) > 1
        return is_unlike and not (len(plan.words) > 1 and said.issuperset(plan.words))

    def other_rows(self, selection: Selection) -> Iterator[tuple[Shift, Link]]:
        named = links.names_in([it for it in self.assertion.mentions if not it.is_base], self.index)
        for name, found in links.names_in(self.mentions, self.index):
            kept = [
                it.rows for it, _ in named if it.column != name.column and it.rows > name.rows & it.rows > frozenset()
            ]
            rows = name.rows.intersection(*kept) if not name.rows >= (selection.rows or frozenset()) else name.rows
            yield moved(rows=rows), found

    def wholes(self, selection: Selection) -> Iterator[tuple[Shift, Link]]:
        """What the figure may be a part of: its column's total, a subtotal, or all of the periods."""
        table = self.index.table
        is_own = link((), SOFT if cued(self.mentions, "pronoun") else 0)  # “75% of its budget”
        if selection.rows is not None:
            yield moved(rows=None), is_own + link((), STRONG * table.is_statement)
            for row, total in table.totals.items():
                if selection.rows <= set(total.parts) and row != table.grand_total and not total.less:
                    yield moved(rows=frozenset([row])), link((), 2 * SLIGHT)
        for measure in self.index.measures:
            sums = [it.derived for it in measure.columns.values() if it.derived and it.derived.operation == "sum"]
            if any(selection.measure.column.position in it.operands for it in sums):
                yield moved(measure=measure), link((), SLIGHT)
        if selection.periods and selection.periods[0].months < 12:
            yield moved(periods=()), link((), SLIGHT if selection.rows is None else SOFT)
