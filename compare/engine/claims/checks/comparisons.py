"""One row against another, or one column against another: more, less, the same, and by how much."""

from dataclasses import replace

from compare.engine.claims.checks.amounts import WHICH_PERIOD, figure_for, readings_in_time
from compare.engine.claims.checks.changes import SIGNS
from compare.engine.claims.checks.differences import check_direction, check_gap
from compare.engine.claims.clause import CHANGES, COMPARISONS, FILLING, Clause
from compare.engine.claims.figures import Figure, judged
from compare.engine.claims.findings import Finding, Unsettled, agreed, together
from compare.engine.claims.language.quantities import PERCENT, POINTS, TIMES
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import Measure, actual_beside, measure_of, scope_of
from compare.engine.claims.table import Table

AGAINST_OWN_PLAN = ("overspend", "underspend")
ENDING_UP = ("came in", "comes in", "ended", "finished", "ended the year", "finished the year")
JUDGING = ("beat", "outperform", "ahead", "behind", "miss", "trail")  # these say better or worse, not more or less


def sides_of(clause: Clause) -> tuple[Clause, Clause] | None:
    """The two things compared, unless they are two periods."""
    words = clause.of(COMPARISONS) or [it for it in clause.of("quantity") if it.quantity.unit == TIMES]
    if not words:
        return None
    closing = [it for it in clause.beyond(words[0]) if it.word == "as" and words[0].word in ("as much", "as many")]
    pivot = next(iter(clause.of("than", "base") + closing), words[0])
    left, right = Clause([*clause.up_to(pivot), pivot]), clause.beyond(pivot)
    is_plan = any(column.is_a("plan") for mention in right.measures for column in mention.columns)
    is_plan |= words[0].lemma in AGAINST_OWN_PLAN
    is_other_column = left.measures and right.measures and left.measures[0].columns != right.measures[0].columns
    is_other_row = _rivals(left, right) or (left.of("cell") and right.of("mean"))
    return (left, right) if is_plan or is_other_column or is_other_row else None


def check_comparison(clause: Clause, left: Clause, right: Clause, table: Table) -> Finding:
    if len(clause.of(COMPARISONS)) > 1 or clause.of(CHANGES):
        raise Unsettled("The sentence compares movements, or makes several comparisons at once.")
    if len(_rivals(right, left)) > 1 and not left.of("sum"):
        raise Unsettled("It is not clear whether the rows are compared singly or together.")
    rivals = _rivals(left, right)
    if len(rivals) > 1 and not right.of("sum"):
        rests = [[other for other in rivals if other is not rival] for rival in rivals]
        return together([_compare(clause.without(*rest), left, right.without(*rest), table) for rest in rests])
    return _compare(clause, left, right, table)


def _compare(clause: Clause, left: Clause, right: Clause, table: Table) -> Finding:
    words = clause.of(COMPARISONS)
    sign = SIGNS[words[0].role] if words else 0
    own, rivals = _rivals(right, left), _rivals(left, right)
    shared = clause.without(*own, *rivals).of("cell")
    is_against_mean = bool(right.of("mean")) and not rivals and not left.of("mean")
    scope, other_scope = scope_of(own + shared, table), scope_of([] if is_against_mean else rivals + shared, table)
    measure, other = [measure_of(clause, table)] * 2 if rivals or is_against_mean else _measures(left, right, table)
    is_more_better = measure[0].is_a("better_when_higher") or other[0].is_a("target")
    if words and words[0].lemma in JUDGING and not is_more_better:
        raise Unsettled(f"The table does not say whether more or less of {measure[0].header} is better.")

    is_multiple = not sign and any(it.quantity.unit in (TIMES, PERCENT) for it in clause.of("quantity"))
    readings = []
    for period in readings_in_time(clause, measure, table):
        figure = figure_for(left if is_against_mean else clause, table, measure, scope, period)
        base = figure_for(clause, table, other, other_scope, period)
        findings = [_check_quantity(it, clause, it in right, figure, base, sign) for it in clause.of("quantity")]
        readings.append(together(findings if is_multiple else [*findings, check_direction(figure, base, sign)]))
    return agreed(readings, WHICH_PERIOD)


def _rivals(one: Clause, other: Clause) -> list[Mention]:
    """The names on the other side that stand in the same column as a name on the one."""
    columns = {position for cell in one.of("cell") for position in cell.places}
    return [cell for cell in other.of("cell") if columns & cell.places.keys()]


def _check_quantity(
    mention: Mention, clause: Clause, on_right: bool, figure: Figure, base: Figure, sign: int
) -> Finding:
    stated, before = mention.quantity, clause.before(mention).role
    following = clause.after(mention, FILLING | {"column"})
    leads = following.role in COMPARISONS
    if not sign and stated.unit == PERCENT and leads:  # "half as many"
        return check_gap(figure, base, 0, replace(stated, value=stated.value / 100, step=stated.step / 100, unit=TIMES))
    is_relative = stated.unit in (TIMES, POINTS) or (sign and stated.unit == PERCENT and figure.unit != PERCENT)
    if sign and leads and before == "at" and not is_relative and clause.before(mention).word not in ENDING_UP:
        readings = [check_gap(figure, base, sign, stated), judged(stated, figure)]
        return agreed(readings, "The figure may be an amount or a difference.")
    if is_relative or (sign and (before == "by" or (leads and before != "of"))):
        if leads and clause.after(mention).role == "column" and following.word not in ("more", "fewer", "less"):
            raise Unsettled("The figure may be an amount or a difference.")
        return check_gap(figure, base, sign, stated)
    if on_right and before not in ("of", "cell") and clause.after(mention).role != "column":
        raise Unsettled("It is not clear which side the figure belongs to.")
    return judged(stated, base if on_right else figure)


def _measures(left: Clause, right: Clause, table: Table) -> tuple[Measure, Measure]:
    plans = [measure for measure in table.measures if measure[0].is_a("plan")]
    named = {column for it in right.measures if not it.words.isdisjoint(MEASURES["plan"]) for column in it.columns}
    plans = [plan for plan in plans if plan[0] in named or not right.measures]
    if len(plans) != 1 and not right.measures:
        raise Unsettled("The table has no one budget or target to compare with.")
    other = plans[0] if len(plans) == 1 else measure_of(right, table)
    return measure_of(left, table) if left.measures else actual_beside(other, table), other
