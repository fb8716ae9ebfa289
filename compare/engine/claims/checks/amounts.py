"""A figure, a total or a mean."""

from compare.engine.claims.clause import Clause
from compare.engine.claims.figures import Figure, derived, figure_of, judged
from compare.engine.claims.findings import Finding, Unsettled, together
from compare.engine.claims.language.periods import Period
from compare.engine.claims.language.quantities import Quantity
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.precision import bears_out
from compare.engine.claims.scope import Measure, Scope, measure_of, scope_of
from compare.engine.claims.selection import periods_of, spans_periods
from compare.engine.claims.table import Table

WHICH_PERIOD = "The sentence names no period, and the answer depends on it."


def check_amount(clause: Clause, stated: Quantity, table: Table) -> Finding:
    measure, scope = measure_of(clause, table), scope_of(clause.of("cell"), table)
    periods: list[Period | None] = [*clause.periods] or [None]
    figures = [figure_for(clause, table, measure, scope, period) for period in periods]
    if len(figures) > 1:
        return _over_periods(clause, stated, figures)
    (figure,) = figures
    nouns = [it for mention in clause.of("column") for it in mention.columns if not it.is_numeric and not it.is_time]
    if clause.of("mean") and any(1 < len(table.groups(it.position, scope.rows)) < len(figure.parts) for it in nouns):
        raise Unsettled("The mean may be over the rows or over their groups.")
    finding = judged(stated, figure)
    if len(figure.parts) > 1 and not clause.of("sum", "mean") and _may_be_one_rows(stated, figure, finding, scope):
        raise Unsettled("The figure may be one row's or the total, and the sentence does not say which.")
    return finding


def _may_be_one_rows(stated: Quantity, total: Figure, finding: Finding, scope: Scope) -> bool:
    fits = [bears_out(stated, part.value) for part in total.parts]
    if not finding.holds:
        return any(fits) and bool(scope.name or not stated.is_limit)
    return stated.is_limit and bool(scope.name) and not all(fits) and not total.columns[0].is_a("flow")


def figure_for(clause: Clause, table: Table, measure: Measure, scope: Scope, period: Period | None) -> Figure:
    column = measure[0]
    is_mean = bool(clause.of("mean")) and not column.is_a("mean")
    is_over_time = spans_periods(table, measure, scope, period)
    if is_over_time and not is_mean and not _adds_up_over_time(clause, table, measure, period):
        raise Unsettled(f"The table gives {column.header} for several periods, and it is not clear which is meant.")
    figure = figure_of(table, measure, scope, period, is_mean)
    if is_mean and len(figure.parts) == 1:
        raise Unsettled("The sentence gives a mean where the table has a single figure.")
    if is_mean and is_over_time:
        known = [it for it in periods_of(measure, table) if not period or period.holds(it)]
        if not known[0].day and len(figure.parts) > len(known):
            raise Unsettled("The mean may be over the rows or over the periods.")
    return figure


def _adds_up_over_time(clause: Clause, table: Table, measure: Measure, period: Period | None) -> bool:
    """Only what flows does, as revenue does and headcount does not, and only if the clause asks for it."""
    column, known = measure[0], periods_of(measure, table)
    are_records = bool(known[0].day)
    words = set(column.words) or table.topic | {token.lemma for cell in clause.of("cell") for token in cell.tokens}
    flows = not MEASURES["flow"].isdisjoint(words) and MEASURES["not_additive"].isdisjoint(words)
    flows |= are_records and bool(clause.of("sum")) and column.is_a("money") and not column.is_a("stock")
    is_one_year = len({it.year for it in known}) == 1 and known[0].months < 12
    return flows and bool(period or are_records or (is_one_year and clause.of("sum", "span")))


def _over_periods(clause: Clause, stated: Quantity, figures: list[Figure]) -> Finding:
    if clause.of("each"):
        return together([judged(stated, figure) for figure in figures])
    first, second = figures[:2]
    if len(figures) > 2 or not clause.of("sum") or clause.of("mean") or not first.columns[0].is_a("flow"):
        raise Unsettled("The sentence names several periods for one figure.")
    name = f"{first.name} plus {second.name}"
    return judged(stated, derived(first, second, first.value + second.value, first.unit, name, "{0} + {1}"))


def readings_in_time(clause: Clause, measure: Measure, table: Table) -> list[Period | None]:
    """Without a period, a claim is read for each of the table's. Dated records are read as one."""
    if len(clause.periods) > 1:
        raise Unsettled("The sentence names several periods for one claim.")
    known = periods_of(measure, table)
    return [*clause.periods] or ([*known] if known and not known[0].day else [None])
