"""How many rows something is true of: a number, all, none, most, or only one."""

from collections.abc import Callable
from dataclasses import dataclass

from compare.engine.claims.checks.rows import conditions_of
from compare.engine.claims.clauses import PREDICATES, Clause
from compare.engine.claims.columns import Column
from compare.engine.claims.figures import PARTLY_READ
from compare.engine.claims.findings import Finding, Unsettled
from compare.engine.claims.language.quantities import PERCENT
from compare.engine.claims.language.tokens import tokens_of
from compare.engine.claims.mentions import Mention
from compare.engine.claims.precision import bears_out
from compare.engine.claims.scope import columns_named
from compare.engine.claims.table import Table

MAX_TESTED = 2000
BETWEEN = {"light", "of", "cell", "sum"}  # "three of our open regions"
Check = Callable[[Clause, Table], Finding]


@dataclass
class Count:
    noun: Mention
    column: Column
    amount: Mention  # a quantity, or a word such as "all"
    out_of: Mention | None


def count_in(clause: Clause, table: Table) -> Count | None:
    for noun in clause.of("column", "topic"):
        columns = columns_named(noun, clause) if noun.role == "column" else table.columns[:1]
        columns = [it for it in columns if not it.is_numeric or it.is_identifier]
        if not columns or noun.is_measure:
            continue
        column = min(columns, key=lambda it: (it.is_time, len(it.words)))
        amount, out_of = clause.before(noun, BETWEEN), None
        if amount and amount.role == "count" and clause.of("quantity"):
            return Count(noun, column, clause.of("quantity")[-1], None)
        if amount and amount.role == "quantity" and (outer := clause.before(amount, {"light", "of"})):
            if outer.role in ("every", "none", "each") or (
                outer.role == "quantity" and clause.role_after(outer) == "of"
            ):
                amount, out_of = outer, amount
        if amount is None or (amount.role == "quantity" and amount.quantity.unit not in (None, PERCENT)):
            continue
        if (
            amount.role == "only"
            or (amount.role in ("quantity", "every", "none", "each") and not _is_extent(amount, clause))
            or (amount.word == "most" and clause[clause.index(amount) - 1].word != "the")
        ):
            return Count(noun, column, amount, out_of)
    for only in clause.of("only"):
        if (name := clause.after(only, {"light"})) and name.role == "cell" and len(name.places) == 1:
            return Count(only, table.columns[next(iter(name.places))], only, None)
    return None


def _is_extent(amount: Mention, clause: Clause) -> bool:
    """ "Across all regions" only says what a total or a ranking covers."""
    previous = clause[clause.index(amount) - 1] if clause.index(amount) else None
    covers = amount.role == "every" and bool(clause.of("sum", "mean", "highest", "lowest", "best", "worst", "share"))
    return covers or bool(previous and previous.word == "across" and amount.role == "every")


def check_count(clause: Clause, count: Count, table: Table, check: Check) -> Finding:
    if not table.grid.complete:
        raise Unsettled(PARTLY_READ)
    position = count.column.position
    rest = clause.without(count.noun, count.amount, *clause.of("count"), *([count.out_of] if count.out_of else []))
    if rest.of("not") and count.amount.role in ("every", "each"):
        raise Unsettled("“All” with “not” can be read in two ways.")
    named = [cell for cell in rest.of("cell") if position in cell.places]
    if bool(named) != (count.amount.role == "only") or rest.of("highest", "lowest", "best", "worst", "mean", "share"):
        raise Unsettled("It is not clear what is counted.")
    rest = rest.without(*named)
    field, rest = _field(clause, rest, count, table)
    groups = {name: rows for name, rows in table.groups(position, field).items() if name}
    meeting = _meeting(rest, groups, position, table, check)
    found, total = len(meeting), len(groups)
    is_exact = any(it.quantity.bound in (None, "about", "nearly", "just_over") for it in rest.of("quantity"))
    if rest.of("quantity") and (
        rest.of("sum") or (is_exact and not found and count.amount.role not in ("none", "each"))
    ):
        raise Unsettled("The figure may be that of each, or of all of them together.")

    stated = count.amount.quantity
    match count.amount.role:
        case "every" | "each":
            holds: bool | None = found == total
        case "none":
            holds = not found
        case "only":
            holds = frozenset().union(*meeting.values()) == frozenset().union(*(it.rows for it in named)) & field
        case "highest":
            holds = 2 * found > total
        case _:
            holds = bears_out(stated, 100 * found / max(1, total) if stated.unit == PERCENT else found)
            rows = sum(map(len, meeting.values()))
            if holds is False and rows != found and bears_out(stated, rows):
                holds = None
    if holds is None or not total:
        raise Unsettled(f"The count is {found:,} of {total:,}, which does not settle it.")
    holds = holds and (count.out_of is None or bool(bears_out(count.out_of.quantity, total)))
    names = [table.grid.rows[min(rows)][position] for rows in meeting.values()]
    listed = f": {', '.join(names[:8])}{', …' if found > 8 else ''}" if names else ""
    tested = {position, *(it for cell in rest.of("cell") for it in cell.places)}
    tested |= {column.position for mention in rest.measures for column in mention.columns}
    return Finding(
        holds,
        f"It is true of {found:,} of the {total:,} in {count.column.header}{listed}.",
        "aggregate",
        [citation for column in sorted(tested) for citation in table.cite(field, column)],
        f"count = {found:,} of {total:,}",
        [table.grid.columns[column] for column in sorted(tested)],
    )


def _field(clause: Clause, rest: Clause, count: Count, table: Table) -> tuple[frozenset[int], Clause]:
    """ "All open regions" and "every region in Europe" speak of some rows only."""
    cells = rest.of("cell")
    start, end = sorted((clause.index(count.amount), clause.index(count.noun)))
    narrowing = [
        it
        for it in cells
        if start < clause.index(it) < end or (clause.after(count.noun, {"light", "of", "source"}) is it)
    ]
    if len(narrowing) == len(cells) and not rest.of(PREDICATES, "period"):
        narrowing = []
    elif len(cells) - len(narrowing) > 1 and (
        count.amount.role != "quantity" or count.out_of or count.amount.quantity.unit
    ):
        raise Unsettled("It is not clear which rows are counted among.")
    return table.body.intersection(*(cell.rows for cell in narrowing)), rest.without(*narrowing)


def _meeting(
    rest: Clause, groups: dict[str, frozenset[int]], position: int, table: Table, check: Check
) -> dict[str, frozenset[int]]:
    if rest.of(PREDICATES):
        if len(groups) > MAX_TESTED:
            raise Unsettled(f"There are more than {MAX_TESTED:,} to test one by one.")
        if any(it.quantity.bound is None for it in rest.of("quantity")) and not rest.measures:
            raise Unsettled("It is not clear what is counted.")
        within = table.body.intersection(*(cell.rows for cell in rest.of("cell")))
        rest = rest.without(*rest.of("cell")) if not rest.of("than") else rest
        if rest.of("cell"):
            within = table.body
        subjects = {
            name: Mention("cell", tokens_of(name), {position: rows & within})
            for name, rows in groups.items()
            if rows & within
        }
        return {
            name: subject.rows
            for name, subject in subjects.items()
            if check(Clause([subject, Mention("joint", ()), *rest]), table).holds
        }
    conditions = conditions_of(rest, table)
    columns = [column for it in conditions for column in it.places]
    if len(set(columns)) < len(columns) or len(columns) > len(conditions) or (rest.of("not") and len(conditions) != 1):
        raise Unsettled("It is not clear what is counted.")
    if any(not it.rows for it in conditions if it.mention.role == "period"):
        raise Unsettled("The table has no rows for that period.")
    if any((row, column) in table.grid.unreadable for column in (position, *columns) for row in table.body):
        raise Unsettled("Some of the cells to count could not be read.")
    if not conditions and (rest.of("column", "hint") or not rest.of("be", "have", "sum", "light")):
        raise Unsettled("It is not clear what is counted.")
    rows = table.body.intersection(*(it.rows for it in conditions))
    rows = table.body - rows if rest.of("not") else rows
    return {name: own & rows for name, own in groups.items() if own & rows}
