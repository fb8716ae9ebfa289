"""A sentence that only lists what one row holds. It needs less grammar than a claim about amounts does."""

from compare.engine.claims.checks.counts import count_in
from compare.engine.claims.checks.rows import check_row
from compare.engine.claims.clause import FILLING, Clause
from compare.engine.claims.conditions import conditions_of
from compare.engine.claims.findings import Finding, Unsettled
from compare.engine.claims.table import Table

LINKING_ROLES = {"joint", "at", "of", "by", "to", "from", "source", "base", "count", "occasion"}
PLAIN_ROLES = (FILLING - {"only"}) | LINKING_ROLES | {"cell", "column", "period", "quantity"}


def judge_as_one_row(sentence: Clause, table: Table) -> Finding | None:
    if any(mention.role not in PLAIN_ROLES for mention in sentence) or count_in(sentence, table):
        return None
    if any(sentence.after(it).role == "quantity" and it.word.endswith(("ed", "won")) for it in sentence.of("occasion")):
        return None  # "launched 3 stores" is not how many there are
    try:
        return None if _may_be_about_amounts(sentence, table) else check_row(sentence, table)
    except Unsettled:
        return None


def _may_be_about_amounts(sentence: Clause, table: Table) -> bool:
    quantities = sentence.of("quantity")
    if not quantities:
        return False
    columns = [column for mention in sentence.measures for column in mention.columns]
    if any(it.quantity.unit or it.quantity.scaled for it in quantities) or sentence.of("from", "base", "by"):
        return True
    if any(column.is_a("flow") or column.is_a("money") for column in columns):
        return True
    named = [it for it in conditions_of(sentence, table) if it.mention.role != "quantity"]
    if any(not it.rows for it in named if it.mention.role == "period"):
        return True
    several = len(table.body.intersection(*(it.rows for it in named))) > 1
    return several and all(column.is_additive for column in columns) and (len(quantities) == 1 or not named)
