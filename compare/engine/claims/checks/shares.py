"""A percentage of something: some rows' share of the whole, or one column's of another."""

from compare.engine.claims.checks.amounts import WHICH_PERIOD, figure_for, readings_in_time
from compare.engine.claims.clause import FILLING, PREDICATES, Clause
from compare.engine.claims.figures import derived, judged
from compare.engine.claims.findings import Finding, Unsettled, agreed
from compare.engine.claims.language.quantities import PERCENT
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import Measure, Scope, actual_beside, measure_of, scope_of
from compare.engine.claims.table import Table

Side = tuple[Measure, Scope]


def check_share(clause: Clause, stated: Mention, table: Table) -> Finding | None:
    """None if the percentage is simply a cell's."""
    sides = _two_lines(clause, table) or _two_columns(clause, stated, table) or _rows_of_a_whole(clause, stated, table)
    if not sides:
        return None
    readings = []
    for period in readings_in_time(clause, sides[0][0], table):
        part, whole = (figure_for(clause, table, measure, scope, period) for measure, scope in sides)
        if clause.of("mean") or whole.value <= 0 or any(number.value < 0 for number in whole.parts):
            raise Unsettled("A share of a mean, or of figures that are partly negative, has no one meaning.")
        name = f"{part.name}, as a share of {whole.name},"
        readings.append(
            judged(stated.quantity, derived(part, whole, 100 * part.value / whole.value, PERCENT, name, "{0} ÷ {1}"))
        )
    return agreed(readings, WHICH_PERIOD)


def lines_of(clause: Clause, table: Table) -> list[Mention]:
    """The part and the whole of "profit was 20% of revenue", where they are the lines of a statement."""
    cells = clause.of("cell")
    if len(cells) != 2 or len(clause.of(PREDICATES)) != 1 or not table.rows_are_measures:
        return []
    of = clause.before(cells[1], FILLING | {"period", "sum"})
    is_share = of.role == "of" and clause.before(of).quantity.unit == PERCENT and cells[0] in clause.up_to(of)
    return cells if is_share and cells[0].places.keys() == cells[1].places.keys() else []


def _two_lines(clause: Clause, table: Table) -> tuple[Side, Side] | None:
    if not (lines := lines_of(clause, table)):
        return None
    measure = measure_of(clause, table)
    return (measure, scope_of(lines[:1], table)), (measure, scope_of(lines[1:], table))


def _two_columns(clause: Clause, stated: Mention, table: Table) -> tuple[Side, Side] | None:
    """As in "profit was 20% of revenue" and "it has used 75% of its budget"."""
    left, right = clause.up_to(stated), clause.beyond(stated)
    if clause.after(stated).role != "of" or not right.measures:
        return None
    verbs = [it for it in right.measures[1:] if right.before(it, {"light"}).role in ("be", "have")]
    if verbs:  # "5% of calls were abandoned"
        whole = measure_of(right.without(*verbs), table)
        is_apart = right.before(verbs[0], {"light"}).role == "be" and whole[0] not in verbs[0].columns
        is_apart &= any(verbs[0].words.issuperset(it.words) for it in verbs[0].columns)
        part = measure_of(Clause(verbs) if is_apart else right, table)
        if is_apart and not (part[0].is_additive and whole[0].is_additive):
            raise Unsettled(f"{part[0].header} is no part of {whole[0].header}.")
        if part == whole or left.measures:
            raise Unsettled("It is not clear what the share is of.")
        scope = scope_of(clause.of("cell"), table)
        return (part, scope), (whole, scope)
    if right.of("cell"):
        return None
    whole = measure_of(right, table)
    if left.measures:
        part = measure_of(left, table)
    elif whole[0].is_a("plan") and (right.of("pronoun") or whole[0].is_a("target")):
        part = actual_beside(whole, table)
    else:
        return None
    scope = scope_of(clause.of("cell"), table)
    return ((part, scope), (whole, scope)) if part != whole else None


def _rows_of_a_whole(clause: Clause, stated: Mention, table: Table) -> tuple[Side, Side] | None:
    """In "Widgets made up 40% of revenue in the North", the name before the figure gives the part."""
    measure = measure_of(clause, table)
    if measure[0].unit == PERCENT or not (clause.after(stated).role == "of" or clause.of("share")):
        return None
    if not (clause.measures or clause.of("sum", "topic", "hint", "share") or not measure[0].words):
        raise Unsettled("The sentence does not say what the share is of.")
    cells = clause.of("cell")
    sources = [cell for cell in cells if clause.before(cell, FILLING | {"column"}).role == "source"]
    # In "40% of the North's revenue", the North is the whole.
    is_part = len(cells) == 1 and clause.before(cells[0], {"light", "sum"}).role != "of"
    own = clause.up_to(stated).of("cell") or sources or (cells if is_part else [])
    others = [cell for cell in cells if cell not in own]
    columns = {position for cell in own for position in cell.places}
    is_clear = len(columns) == 1 and not any(columns & cell.places.keys() for cell in others)
    if not is_clear or not measure[0].is_additive or (measure[0].is_a("plan") and clause.of("hint")):
        raise Unsettled("It is not clear what the share is of.")
    return (measure, scope_of(cells, table)), (measure, scope_of(others, table))
