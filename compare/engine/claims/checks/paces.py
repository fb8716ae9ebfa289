"""One row's change against another's: "profit grew faster than revenue"."""

from compare.engine.claims.checks.amounts import figure_for
from compare.engine.claims.checks.changes import direction_of, spans_of
from compare.engine.claims.checks.differences import difference, relative_difference
from compare.engine.claims.clause import Clause
from compare.engine.claims.figures import finding_on
from compare.engine.claims.findings import Finding, Unsettled, agreed
from compare.engine.claims.scope import measure_of, scope_of
from compare.engine.claims.table import Table


def check_pace(clause: Clause, table: Table) -> Finding:
    cells, (word, *others) = clause.of("cell"), clause.of("faster", "slower")
    is_pair = len(cells) == 2 and cells[0].places.keys() == cells[1].places.keys()
    if others or clause.of("quantity") or not is_pair or clause.before(cells[1]).role != "than":
        raise Unsettled("It is not clear whose changes are compared.")
    measure = measure_of(clause, table)
    if not (sign := direction_of(clause, measure)):
        raise Unsettled("The sentence gives the change no direction.")
    readings = []
    for start, end in spans_of(clause, measure, table, []):
        own, rival = (
            relative_difference(
                *(figure_for(clause, table, measure, scope_of([cell], table), it) for it in (end, start))
            )
            for cell in cells
        )
        if own.value * sign > 0 >= rival.value * sign:
            raise Unsettled("Only one of the two moved that way.")
        lead = (own.value - rival.value) * sign * (1 if word.role == "faster" else -1)
        reason = f"{own.name} is {own}. {rival.name} is {rival}."
        readings.append(finding_on(difference(own, rival), own.value * sign > 0 and lead > 0, reason))
    return agreed(readings, "The answer depends on which periods are compared, and the sentence does not say.")
