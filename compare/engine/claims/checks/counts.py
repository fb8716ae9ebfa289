"""How many rows something is true of: a number, all, none, most, or only one."""

from collections.abc import Callable
from dataclasses import dataclass

from compare.engine.claims.clause import EXTREMES, JOINT, NOTHING, PREDICATES, Clause
from compare.engine.claims.columns import Column
from compare.engine.claims.conditions import conditions_of
from compare.engine.claims.figures import PARTLY_READ
from compare.engine.claims.findings import Finding, Unsettled
from compare.engine.claims.language.quantities import PERCENT
from compare.engine.claims.language.tokens import tokens_of
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.precision import bears_out
from compare.engine.claims.scope import columns_named
from compare.engine.claims.table import Table
from compare.engine.phrases import listed

MAX_TESTED = 2000
QUANTIFIERS = ("every", "none", "each")
UNCLEAR = "It is not clear what is counted."
Check = Callable[[Clause, Table], Finding]
Groups = dict[str, frozenset[int]]


@dataclass
class Count:
    noun: Mention
    column: Column
    amount: Mention  # a quantity, or a word such as "all"
    out_of: Mention = NOTHING


def count_in(clause: Clause, table: Table) -> Count | None:
    for noun in clause.of("column", "topic"):
        columns = columns_named(noun, clause) if noun.role == "column" else table.columns[:1]
        is_money = noun.role == "topic" and noun.lemma in MEASURES["money"] and noun.tokens[0].stem == noun.word
        if columns and not noun.is_measure and not is_money and (noun.role == "column" or not columns[0].is_numeric):
            count = _counted(clause, noun, min(columns, key=lambda it: (it.is_time, len(it.words))))
            if count:
                return count
    for only in clause.of("only"):
        name = clause.after(only, {"light"})
        if name.role == "cell" and len(name.places) == 1:
            return Count(only, table.columns[min(name.places)], only)
    return None


def _counted(clause: Clause, noun: Mention, column: Column) -> Count | None:
    amount = clause.before(noun, {"light", "of", "cell", "sum"})  # "three of our open regions"
    if amount.role == "count" and clause.of("quantity"):
        return Count(noun, column, clause.of("quantity")[-1])
    if amount.role == "quantity" and amount.quantity.unit in (None, PERCENT):
        outer = clause.before(amount, {"light", "of"})
        is_part = outer.role in QUANTIFIERS or (outer.role == "quantity" and clause.after(outer).role == "of")
        count = Count(noun, column, outer, amount) if is_part else Count(noun, column, amount)
    elif amount.role in (*QUANTIFIERS, "only") or (amount.word == "most" and clause.just_before(amount).word != "the"):
        count = Count(noun, column, amount)
    else:
        return None
    # "Across all regions" only says what a total or a ranking covers.
    return None if count.amount.role == "every" and clause.of("sum", "mean", "share", EXTREMES) else count


def check_count(clause: Clause, count: Count, table: Table, check: Check) -> Finding:
    if not table.grid.complete:
        raise Unsettled(PARTLY_READ)
    position = count.column.position
    rest = clause.without(count.noun, count.amount, count.out_of, *clause.of("count"))
    if rest.of("not") and count.amount.role in ("every", "each"):
        raise Unsettled("“All” with “not” can be read in two ways.")
    named = [cell for cell in rest.of("cell") if position in cell.places]
    if bool(named) != (count.amount.role == "only") or rest.of(EXTREMES, "mean", "share"):
        raise Unsettled(UNCLEAR)
    field, rest = _field(clause, rest.without(*named), count, table)
    groups = {name: rows for name, rows in table.groups(position, field).items() if name}
    meeting = _tested(rest, groups, position, table, check) if rest.of(PREDICATES) else _matching(rest, groups, table)
    is_exact = any(not it.quantity.is_limit for it in rest.of("quantity"))
    is_suspect = is_exact and not meeting and count.amount.role not in ("none", "each")
    if is_suspect or (rest.of("quantity") and rest.of("sum")):
        raise Unsettled("The figure may be that of each, or of all of them together.")

    holds = _holds(count, meeting, groups, frozenset().union(*(cell.rows for cell in named)) & field)
    tally = f"{len(meeting):,} of {len(groups):,}"
    if holds is None or not groups:
        raise Unsettled(f"The count is {tally}, which does not settle it.")
    names = listed((table.grid.rows[min(rows)][position] for rows in meeting.values()), at_most=8)
    columns = sorted({position, *(column for it in rest for column in it.positions | it.places.keys())})
    citations = [citation for column in columns for citation in table.cite(field, column)]
    reason = f"It is true of {tally} in {count.column.header}{': ' if names else ''}{names}."
    return Finding(
        holds, reason, "aggregate", citations, f"count = {tally}", [table.grid.columns[it] for it in columns]
    )


def _holds(count: Count, meeting: Groups, groups: Groups, named: frozenset[int]) -> bool | None:
    found, total, stated = len(meeting), len(groups), count.amount.quantity
    if count.out_of is not NOTHING and not bears_out(count.out_of.quantity, total):
        return False
    match count.amount.role:
        case "every" | "each":
            return found == total
        case "none":
            return not found
        case "only":
            return bool(meeting) and all(rows <= named for rows in meeting.values())
        case "highest":
            return 2 * found > total
    holds = bears_out(stated, 100 * found / max(1, total) if stated.unit == PERCENT else found)
    fits_the_rows = bears_out(stated, sum(map(len, meeting.values())))
    return None if not holds and fits_the_rows else holds


def _field(clause: Clause, rest: Clause, count: Count, table: Table) -> tuple[frozenset[int], Clause]:
    """Both "all open regions" and "every region in Europe" speak of some rows only."""
    cells = rest.of("cell")
    attached = [*clause.beyond(count.amount), count.noun]
    attached = [*attached[: attached.index(count.noun)], clause.after(count.noun, {"light", "of", "source"})]
    narrowing = [cell for cell in cells if cell in attached]
    is_plain_number = count.amount.role == "quantity" and count.out_of is NOTHING and not count.amount.quantity.unit
    if len(narrowing) == len(cells) and not rest.of(PREDICATES, "period"):
        # In "all Sales staff work in Leeds", the last name is what is claimed.
        narrowing = narrowing[:-1] if narrowing and narrowing[-1] is attached[-1] else []
    elif len(cells) - len(narrowing) > 1 and not is_plain_number:
        raise Unsettled("It is not clear which rows are counted among.")
    return table.body.intersection(*(cell.rows for cell in narrowing)), rest.without(*narrowing)


def _tested(rest: Clause, groups: Groups, position: int, table: Table, check: Check) -> Groups:
    """Says the rest of the clause of each in turn."""
    if len(groups) > MAX_TESTED:
        raise Unsettled(f"There are more than {MAX_TESTED:,} to test one by one.")
    if any(it.quantity.bound is None for it in rest.of("quantity")) and not rest.measures:
        raise Unsettled(UNCLEAR)
    within = table.body.intersection(*(cell.rows for cell in rest.of("cell")))
    meeting = {}
    for name, rows in groups.items():
        subject = Mention("cell", tokens_of(name), {position: rows & within})
        if subject.rows and check(Clause([subject, JOINT, *rest.without(*rest.of("cell"))]), table).holds:
            meeting[name] = subject.rows
    return meeting


def _matching(rest: Clause, groups: Groups, table: Table) -> Groups:
    conditions = conditions_of(rest, table)
    columns = [column for condition in conditions for column in condition.places]
    if not len(set(columns)) == len(columns) == len(conditions) or (rest.of("not") and len(conditions) != 1):
        raise Unsettled(UNCLEAR)
    # Every row with an Issue date was issued.
    deeds = [it for it in rest.of("column") if all(_dates_all(column, table) for column in it.columns)]
    if not conditions and (rest.without(*deeds).of("column", "hint") or not rest.of("be", "have", "sum", "light")):
        raise Unsettled(UNCLEAR)
    if any(not it.rows for it in conditions if it.mention.role == "period"):
        raise Unsettled("The table has no rows for that period.")
    if any(column in columns for _, column in table.grid.unreadable):
        raise Unsettled("Some of the cells to count could not be read.")
    rows = table.body.intersection(*(condition.rows for condition in conditions))
    rows = table.body - rows if rest.of("not") else rows
    return {name: own & rows for name, own in groups.items() if own & rows}


def _dates_all(column: Column, table: Table) -> bool:
    is_axis = column.is_time and table.axis is column.periods
    return is_axis and all(column.periods[row] for row in table.body)
