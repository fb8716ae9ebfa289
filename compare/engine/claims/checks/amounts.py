"""A figure, a total, a mean, or a share of the whole."""

from dataclasses import replace

from compare.engine.claims.clauses import FILLING, Clause
from compare.engine.claims.figures import Figure, derived, figure_of, judged, periods_of, spans_periods
from compare.engine.claims.findings import Finding, Unsettled, agreed, together
from compare.engine.claims.language.periods import Period
from compare.engine.claims.language.quantities import PERCENT
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.precision import bears_out
from compare.engine.claims.scope import Measure, Scope, actual_beside, measure_of, scope_of
from compare.engine.claims.table import Table


def check_amount(clause: Clause, table: Table) -> Finding:
    quantities = clause.of("quantity")
    if len(quantities) > 1:
        raise Unsettled("It is not clear what each of the figures belongs to.")
    (stated,) = quantities
    if clause.role_before(stated) == "by" or clause.of("than", "base", "from", "between", "to"):
        raise Unsettled("The figure seems to be a difference or a range, but not of what.")
    if stated.quantity.unit == PERCENT and (ratio := ratio_of_columns(clause, stated, table)):
        return _ratio(clause, stated, *ratio, table)
    measure = measure_of(clause, table)
    is_share = clause.role_after(stated) == "of" or (bool(clause.of("share")) and measure[0].unit != PERCENT)
    if stated.quantity.unit == PERCENT and is_share and measure[0].unit != PERCENT:
        return _share(clause, stated, measure, table)
    scope = scope_of(clause.of("cell"), table)
    periods = [mention.period for mention in clause.of("period")]
    if len(periods) > 1:
        return _over_periods(clause, stated, [figure_for(clause, table, measure, scope, it) for it in periods])
    figure = figure_for(clause, table, measure, scope, periods[0] if periods else None)
    nouns = [it for mention in clause.of("column") for it in mention.columns if not it.is_numeric and not it.is_time]
    if clause.of("mean") and any(1 < len(table.groups(it.position, scope.rows)) < len(figure.parts) for it in nouns):
        raise Unsettled("The mean may be over the rows or over their groups.")
    finding = judged(stated.quantity, figure)
    if len(figure.parts) > 1 and not clause.of("sum", "mean"):
        fits_one = any(bears_out(stated.quantity, part.value) for part in figure.parts)
        fits_all = all(bears_out(stated.quantity, part.value) for part in figure.parts)
        is_bound = stated.quantity.bound in ("above", "below", "at_least", "at_most")
        if (fits_one and not finding.holds and (scope.name or not is_bound)) or (
            is_bound and scope.name and finding.holds and not fits_all and not measure[0].is_a("flow")
        ):
            raise Unsettled(
                "The figure fits a single row but not the total, and the sentence does not say which it means."
            )
    return finding


def figure_for(clause: Clause, table: Table, measure: Measure, scope: Scope, period: Period | None) -> Figure:
    """Adds up over time only what flows, as revenue does and headcount does not, and only if the clause asks."""
    is_mean = bool(clause.of("mean")) and "averag" not in measure[0].words and "avg" not in measure[0].words
    if not is_mean and spans_periods(table, measure, scope, period):
        known = periods_of(measure, table)
        flows = measure[0].is_a("flow") or (not measure[0].words and _rows_flow(clause, table))
        flows |= bool(known[0].day and clause.of("sum") and measure[0].is_a("money") and not measure[0].is_a("stock"))
        is_one_year = len({it.year for it in known}) == 1 and known[0].months < 12
        is_asked = period or known[0].day or (is_one_year and clause.of("sum", "span"))
        if not (flows and is_asked):
            raise Unsettled(
                f"The table gives {measure[0].header} for several periods, and it is not clear which is meant."
            )
    figure = figure_of(table, measure, scope, period, is_mean)
    if is_mean and len(figure.parts) == 1:
        raise Unsettled("The sentence gives a mean where the table has a single figure.")
    if is_mean and spans_periods(table, measure, scope, period):
        known = [it for it in periods_of(measure, table) if not period or period.holds(it)]
        if not known[0].day and len(figure.parts) > len(known):
            raise Unsettled("The mean may be over the rows or over the periods.")
    return figure


def _rows_flow(clause: Clause, table: Table) -> bool:
    words = table.topic | {token.lemma for cell in clause.of("cell") for token in cell.tokens}
    return not MEASURES["flow"].isdisjoint(words) and MEASURES["not_additive"].isdisjoint(words)


def _over_periods(clause: Clause, stated: Mention, figures: list[Figure]) -> Finding:
    if clause.of("each"):
        return together([judged(stated.quantity, figure) for figure in figures])
    first, second = figures[:2]
    if len(figures) > 2 or not clause.of("sum") or clause.of("mean", "to") or not first.columns[0].is_a("flow"):
        raise Unsettled("The sentence names several periods for one figure.")
    name = f"{first.name} plus {second.name}"
    return judged(stated.quantity, derived(first, second, first.value + second.value, first.unit, name, "{0} + {1}"))


def ratio_of_columns(clause: Clause, stated: Mention, table: Table) -> tuple[Measure, Measure] | None:
    """The part and the whole in "profit was 20% of revenue" and "it has used 75% of its budget"."""
    at = clause.index(stated)
    left, right = Clause(clause[:at]), Clause(clause[at + 1 :])
    if clause.role_after(stated) != "of" or not right.measures or right.of("cell"):
        return None
    whole = measure_of(right, table)
    if left.measures:
        part = measure_of(left, table)
        return (part, whole) if part != whole else None
    is_own = bool(right.of("pronoun")) or whole[0].is_a("target")
    return (actual_beside(whole, table), whole) if whole[0].is_a("plan") and is_own else None


def _ratio(clause: Clause, stated: Mention, part: Measure, whole: Measure, table: Table) -> Finding:
    scope, readings = scope_of(clause.of("cell"), table), []
    for period in readings_in_time([mention.period for mention in clause.of("period")], part, table):
        upper, lower = (figure_for(clause, table, measure, scope, period) for measure in (part, whole))
        if lower.value <= 0 or clause.of("mean"):
            raise Unsettled("The ratio has no one meaning here.")
        ratio = derived(
            upper, lower, 100 * upper.value / lower.value, PERCENT, f"{upper.name} over {lower.name}", "{0} ÷ {1}"
        )
        readings.append(judged(stated.quantity, ratio))
    return agreed(readings, WHICH_PERIOD)


def _share(clause: Clause, stated: Mention, measure: Measure, table: Table) -> Finding:
    cells, periods = clause.of("cell"), [mention.period for mention in clause.of("period")]
    if (
        len(periods) > 1
        or not cells
        or not measure[0].is_additive
        or clause.of("mean")
        or (measure[0].is_a("plan") and clause.of("hint"))
    ):
        raise Unsettled("It is not clear what the share is of.")
    # In "Widgets made up 40% of revenue in the North", the names after the figure give the whole.
    later = [cell for cell in cells if clause.index(cell) > clause.index(stated)]
    source = next((it for it in later if clause.role_before(it, FILLING | {"column"}) == "from"), None)
    if len(later) == len(cells):
        later = [cell for cell in later if cell is not source] if source or len(cells) > 1 else []
    if len(later) == len(cells) or not {it for cell in later for it in cell.places}.isdisjoint(
        cells[0].places if cells[0] not in later else ()
    ):
        raise Unsettled("It is not clear what the share is of.")
    if len({position for cell in cells if cell not in later for position in cell.places}) > 1:
        raise Unsettled("It is not clear what the share is of.")
    readings = []
    for period in readings_in_time(periods, measure, table):
        part = figure_for(clause, table, measure, scope_of(cells, table), period)
        whole = figure_for(clause, table, measure, scope_of(later, table), period)
        if whole.value <= 0 or any(number.value < 0 for number in whole.parts):
            raise Unsettled("A share of figures that are partly negative has no one meaning.")
        share = derived(part, whole, 100 * part.value / whole.value, PERCENT, f"The share of {part.name}", "{0} ÷ {1}")
        readings.append(judged(stated.quantity, replace(share, slack=0)))
    return agreed(readings, WHICH_PERIOD)


WHICH_PERIOD = "The sentence names no period, and the answer depends on it."


def readings_in_time(named: list[Period], measure: Measure, table: Table) -> list[Period | None]:
    """Without a period, a claim is read for each of the table's. Dated records are read as one."""
    if len(named) > 1:
        raise Unsettled("The sentence names several periods for one claim.")
    known = periods_of(measure, table)
    return [*named] or ([*known] if known and not known[0].day else [None])
