"""A sentence that only lists what one row holds. It needs less grammar than a claim about amounts does."""

from compare.engine.claims.checks.counts import count_in
from compare.engine.claims.checks.rows import check_row
from compare.engine.claims.clauses import FILLING, Clause
from compare.engine.claims.findings import Finding, Unsettled
from compare.engine.claims.mentions import Mention
from compare.engine.claims.table import Table

PLAIN_ROLES = FILLING - {"only"} | {"cell", "column", "period", "quantity", "joint", "at", "of", "by", "to", "from", "source", "base", "count", "unknown", "hint"}
MAX_UNKNOWN = 2


def judge_as_one_row(sentence: Clause, table: Table) -> Finding | None:
    if any(mention.role not in PLAIN_ROLES for mention in sentence) or count_in(sentence, table):
        return None
    quantities = sentence.of("quantity")
    if any(it.quantity.unit or it.quantity.scaled for it in quantities):
        return None
    if any(column.is_a("flow") or column.is_a("money") for it in sentence.measures for column in it.columns):
        return None
    if not _can_pass_over(sentence.of("unknown", "hint"), sentence):
        return None
    try:
        return check_row(sentence, table)
    except Unsettled:
        return None


def _can_pass_over(unknown: list[Mention], sentence: Clause) -> bool:
    if not unknown:
        return True
    if len(unknown) > MAX_UNKNOWN or not all(it.tokens[0].is_word for it in unknown):
        return False
    for word in unknown:
        after, before = sentence.after(word, set()), sentence.before(word, set())
        if (after and (after.role == "quantity" or after.is_measure)) or (before and (before.role == "quantity" or before.is_measure)):
            return False
    return True
