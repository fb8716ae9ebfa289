"""One column's figure for each of another's: "$50 per lead"."""

from dataclasses import replace

from compare.engine.claims.checks.amounts import WHICH_PERIOD, figure_for, readings_in_time
from compare.engine.claims.clause import PREDICATES, Clause
from compare.engine.claims.figures import derived, judged
from compare.engine.claims.findings import Finding, Unsettled, agreed
from compare.engine.claims.scope import measure_of, scope_of
from compare.engine.claims.table import Table


def check_ratio(clause: Clause, table: Table) -> Finding:
    word, *others = clause.of("per")
    noun, stated = clause.just_after(word), clause.of(PREDICATES)
    if others or [it.role for it in stated] != ["quantity"] or clause.of("by", "from", "to", "base", "than", "sum"):
        raise Unsettled(f"What “{word.text}” means for the table is not worked out.")
    measure, unit = measure_of(clause.without(noun), table), measure_of(Clause([noun]), table)
    if measure == unit or not (measure[0].is_additive and unit[0].is_additive) or unit[0].unit:
        raise Unsettled(f"{measure[0].header} cannot be divided by {unit[0].header}.")
    scope, plain = scope_of(clause.of("cell"), table), clause.without(*clause.of("mean"))
    readings = []
    for period in readings_in_time(clause, measure, table):
        amount, count = (figure_for(plain, table, it, scope, period) for it in (measure, unit))
        if count.value <= 0 or (clause.of("mean") and len(amount.parts) > 1):
            raise Unsettled("The ratio may be that of the totals or the mean of the rows', or has no value.")
        name = f"{amount.name} divided by {count.name}"
        ratio = derived(
            amount, replace(count, unit=amount.unit), amount.value / count.value, amount.unit, name, "{0} ÷ {1}"
        )
        readings.append(judged(stated[0].quantity, replace(ratio, slack=amount.slack / count.value, scale=1)))
    return agreed(readings, WHICH_PERIOD)
