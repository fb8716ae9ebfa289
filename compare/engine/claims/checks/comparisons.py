"""One row against another, or one column against another: more, less, the same, and by how much."""

from dataclasses import replace

from compare.engine.claims.checks.amounts import WHICH_PERIOD, figure_for, readings_in_time
from compare.engine.claims.checks.changes import SIGNS
from compare.engine.claims.checks.differences import check_direction, check_gap
from compare.engine.claims.clauses import CHANGES, COMPARISONS, FILLING, Clause
from compare.engine.claims.figures import Figure, judged
from compare.engine.claims.findings import Finding, Unsettled, agreed, together
from compare.engine.claims.language.quantities import PERCENT, POINTS, TIMES
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import Measure, actual_beside, measure_of, scope_of
from compare.engine.claims.table import Table

OWN_PLAN = ("overspend", "underspend")


def sides_of(clause: Clause) -> tuple[Clause, Clause] | None:
    """The two things compared, unless they are two periods."""
    words = clause.of(COMPARISONS) or [it for it in clause.of("quantity") if it.quantity.unit == TIMES]
    if not words:
        return None
    pivot = next(iter(clause.of("than", "base")), words[0])
    left, right = Clause(clause[: clause.index(pivot) + 1]), Clause(clause[clause.index(pivot) + 1 :])
    is_plan = any(column.is_a("plan") for mention in right.measures for column in mention.columns)
    other_measure = right.measures and left.measures and right.measures[0].columns != left.measures[0].columns
    is_other_row = any(set(it.places) & set(own.places) for it in right.of("cell") for own in left.of("cell"))
    is_own_plan = words[0].tokens[0].lemma in OWN_PLAN
    return (
        (left, right)
        if is_other_row or is_plan or other_measure or is_own_plan or (right.of("mean") and left.of("cell"))
        else None
    )


def check_comparison(clause: Clause, left: Clause, right: Clause, table: Table) -> Finding:
    words = clause.of(COMPARISONS)
    if len(words) > 1 or clause.of(CHANGES):
        raise Unsettled("The sentence compares movements, or makes several comparisons at once.")
    sign = SIGNS[words[0].role] if words else 0
    own, others = left.of("cell"), right.of("cell")
    rivals = [cell for cell in others if any(set(cell.places) & set(it.places) for it in own)]
    contested = {position for cell in rivals for position in cell.places}
    if len(rivals) > 1 and not right.of("sum"):
        return together(
            [
                check_comparison(
                    clause.without(*(it for it in rivals if it is not rival)),
                    left,
                    right.without(*(it for it in rivals if it is not rival)),
                    table,
                )
                for rival in rivals
            ]
        )
    if sum(bool(contested & set(cell.places)) for cell in own) > 1 and not left.of("sum"):
        raise Unsettled("It is not clear whether the rows are compared singly or together.")
    shared = [cell for cell in own + others if contested.isdisjoint(cell.places)]
    is_against_mean = bool(right.of("mean")) and not rivals and not left.of("mean")
    scope = scope_of([*(cell for cell in own if cell not in shared), *shared], table)
    other_scope = scope_of([] if is_against_mean else [*rivals, *shared], table)
    measure, other_measure = _measures(clause, left, right, bool(rivals) or is_against_mean, table)
    if (
        words
        and words[0].tokens[0].lemma in ("beat", "outperform", "ahead", "behind", "miss", "trail")
        and not measure[0].is_a("better_when_higher")
        and not other_measure[0].is_a("target")
    ):
        raise Unsettled(f"The table does not say whether more or less of {measure[0].header} is better.")

    readings = []
    for period in readings_in_time([mention.period for mention in clause.of("period")], measure, table):
        figure = figure_for(left if is_against_mean else clause, table, measure, scope, period)
        base = figure_for(clause, table, other_measure, other_scope, period)
        findings = [_quantity(it, clause, right, figure, base, sign) for it in clause.of("quantity")]
        is_multiple = any(it.quantity.unit in (TIMES, PERCENT) for it in clause.of("quantity")) and not sign
        readings.append(together(findings if is_multiple else [*findings, check_direction(figure, base, sign)]))
    return agreed(readings, WHICH_PERIOD)


def _quantity(mention: Mention, clause: Clause, right: Clause, figure: Figure, base: Figure, sign: int) -> Finding:
    stated = mention.quantity
    leads = clause.role_after(mention, FILLING | {"column"}) in COMPARISONS
    if not sign and stated.unit == PERCENT and leads:  # half as many
        return check_gap(figure, base, 0, replace(stated, value=stated.value / 100, step=stated.step / 100, unit=TIMES))
    is_relative = stated.unit in (TIMES, POINTS) or (stated.unit == PERCENT and figure.unit != PERCENT and sign)
    if is_relative or (
        sign and (clause.role_before(mention) == "by" or (leads and clause.role_before(mention) not in ("of", "at")))
    ):
        if (
            leads
            and clause.role_after(mention) == "column"
            and clause.after(mention, FILLING | {"column"}).word not in ("more", "fewer", "less")
        ):
            raise Unsettled("The figure may be an amount or a difference.")
        return check_gap(figure, base, sign, stated)
    if mention not in right:
        return judged(stated, figure)
    if clause.role_before(mention) in ("of", "cell") or clause.role_after(mention) == "column":
        return judged(stated, base)
    raise Unsettled("It is not clear which side the figure belongs to.")


def _measures(clause: Clause, left: Clause, right: Clause, across_rows: bool, table: Table) -> tuple[Measure, Measure]:
    if across_rows:
        measure = measure_of(clause, table)
        return measure, measure
    plans = [it for it in table.measures if it[0].is_a("plan")]
    if not right.measures and len(plans) != 1:
        raise Unsettled("The table has no one budget or target to compare with.")
    named = [
        it
        for it in plans
        if any(
            it[0] in mention.columns and not mention.words.isdisjoint(MEASURES["plan"]) for mention in right.measures
        )
    ]
    other = (named[0] if len(named) == 1 else measure_of(right, table)) if right.measures else plans[0]
    if left.measures:
        return measure_of(left, table), other
    return actual_beside(other, table), other
