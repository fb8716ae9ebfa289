"""Decides what kind of statement a clause makes, and whether enough of it is understood to judge it."""

from itertools import pairwise

from compare.engine.claims.checks.amounts import check_amount
from compare.engine.claims.checks.changes import check_change
from compare.engine.claims.checks.comparisons import check_comparison, sides_of
from compare.engine.claims.checks.counts import check_count, count_in
from compare.engine.claims.checks.extremes import check_extreme
from compare.engine.claims.checks.paces import check_pace
from compare.engine.claims.checks.ratios import check_ratio
from compare.engine.claims.checks.rows import check_row
from compare.engine.claims.checks.shares import check_share, lines_of
from compare.engine.claims.checks.throughout import check_throughout
from compare.engine.claims.clause import CHANGES, COMPARISONS, EARLIER, EXTREMES, JOINT, PREDICATES, Clause
from compare.engine.claims.findings import Finding, Unsettled, agreed, together
from compare.engine.claims.language.quantities import PERCENT
from compare.engine.claims.mentions import Mention, naming
from compare.engine.claims.scope import SIZE_WORDS, SeveralMeasures
from compare.engine.claims.table import Table
from compare.engine.phrases import quoted


def judge_beside(clause: Clause, following: Clause, table: Table) -> Finding:
    """In "the busiest month, with 1,460 tickets", tickets can bear the ranking out, but cannot refute it."""
    try:
        return _judge(clause, table)
    except Unsettled:
        is_vague = (
            clause.says(*SIZE_WORDS, "busiest", "the top", "our top") and clause.of(EXTREMES) and not clause.measures
        )
        is_evidence = following.of("quantity") and all(it in clause for it in following.of("cell", "period"))
        if is_vague and is_evidence and following.measures:
            ranking = Clause(Mention(it.role, it.tokens) if it.role in EXTREMES else it for it in clause)
            if (finding := _judge(Clause([*following.measures, JOINT, *ranking]), table)).holds:
                return finding
        raise


def _judge(clause: Clause, table: Table) -> Finding:
    _refuse_what_is_not_understood(clause)
    if count := count_in(clause, table):
        if clause.of("always", "never"):
            raise Unsettled("A count for each period is not worked out.")
        return check_count(clause, count, table, _judge_statement)
    has_list = _listed(clause) or len(clause.periods) > 1
    if clause.of("none") or (clause.of("only") and not clause.of("quantity")) or (clause.of("each") and not has_list):
        raise Unsettled("It is not clear which rows the sentence is about.")
    if clause.of("pronoun") and not clause.of("cell", "sum") and not clause.says("company", "business", "firm"):
        raise Unsettled(f"It is not clear what “{clause.of('pronoun')[0].text}” stands for.")
    return _judge_statement(clause, table)


def _refuse_what_is_not_understood(clause: Clause) -> None:
    if hedges := clause.of("hedge"):
        raise Unsettled(f"With “{hedges[0].text}”, the sentence states no fact that a table could hold.")
    if unknown := clause.of("unknown", "occasion"):
        raise Unsettled(f"Nothing in the table was linked to {quoted(dict.fromkeys(it.text for it in unknown), 4)}.")
    ordinals = [mention for mention in clause.of("quantity") if mention.quantity.is_ordinal]
    if logic := clause.of("logic", "cause") + ordinals + ([] if clause.of(EXTREMES) else clause.of("rank")):
        raise Unsettled(f"What “{logic[0].text}” means for the table is not worked out.")


def _judge_statement(clause: Clause, table: Table) -> Finding:
    if clause.of("always", "never"):
        return check_throughout(clause, table, _judge_statement)
    listed = [] if sides_of(clause) or clause.of("faster", "slower") or lines_of(clause, table) else _listed(clause)
    for one, other in pairwise(listed):
        between = clause.beyond(one).up_to(other)
        if not between.of("joint") or between.of(PREDICATES):
            raise Unsettled("The sentence names several values of one column.")
    if listed and not clause.of("sum", "mean", "share", EXTREMES):
        return _judge_list(clause, listed, table)
    finding = _judge_positive(clause, table)
    if negations := clause.of("not"):
        said = clause.of("quantity") if clause.of(PREDICATES) else clause.of("cell", "period")[1:]
        if len(negations) > 1 or len(said) > 1:
            raise Unsettled("It is not clear what the negation applies to.")
        finding.holds = not finding.holds
    return finding


def _listed(clause: Clause) -> list[Mention]:
    """Several names from one column: "the North and the South"."""
    for cell in clause.of("cell"):
        alike = [other for other in clause.of("cell") if other.places.keys() == cell.places.keys()]
        if len({other.rows for other in alike}) > 1:
            return alike
    return []


def _judge_list(clause: Clause, listed: list[Mention], table: Table) -> Finding:
    singly = together([_judge_statement(clause.without(*Clause(listed).without(own)), table) for own in listed])
    if singly.holds or clause.of("each") or not clause.of("quantity"):
        return singly
    jointly = _judge_positive(clause, table)
    if clause.of("not") or (jointly.holds and any(it.quantity.is_limit for it in clause.of("quantity"))):
        raise Unsettled("It is not clear whether the rows are meant singly or together.")
    return jointly


def _judge_positive(clause: Clause, table: Table) -> Finding:
    try:
        return _check(clause, table)
    except SeveralMeasures as doubt:
        return agreed([_check(Clause([naming((), it), *clause]), table) for it in doubt.measures], str(doubt))


def _check(clause: Clause, table: Table) -> Finding:
    if clause.of("per"):
        return check_ratio(clause, table)
    if clause.of("faster", "slower"):
        return check_pace(clause, table)
    if not clause.of(PREDICATES, EARLIER):
        return check_row(clause, table)
    _refuse_stray_columns(clause)
    if clause.of(EXTREMES) and clause.of(COMPARISONS):
        raise Unsettled("The sentence both ranks and compares.")
    is_percent = any(it.quantity.unit == PERCENT for it in clause.of("quantity"))
    if (clause.of("share") and clause.of(CHANGES)) or (
        clause.says("share") and not is_percent and not clause.of(EXTREMES)
    ):
        raise Unsettled("A change of a share, or a share of a change, is not worked out.")
    if clause.of(EXTREMES):
        return check_extreme(clause, table)
    if sides := sides_of(clause):
        return check_comparison(clause, *sides, table)
    if _is_change(clause):
        return check_change(clause, table)
    if clause.of(COMPARISONS, EARLIER):
        raise Unsettled("It is not clear what is compared with what.")
    stated, *others = clause.of("quantity")
    if others:
        raise Unsettled("It is not clear what each of the figures belongs to.")
    if clause.before(stated).role == "by" or clause.of("than", "base", "from", "between", "to"):
        raise Unsettled("The figure seems to be a difference or a range, but not of what.")
    share = check_share(clause, stated, table) if stated.quantity.unit == PERCENT else None
    return share or check_amount(clause, stated.quantity, table)


def _is_change(clause: Clause) -> bool:
    names_a_base = len(clause.periods) > 1 or clause.of(EARLIER) or (clause.periods and clause.of("than"))
    gives_both_ends = clause.of("base", "from") and len(clause.of("quantity")) == 2
    return bool(clause.of(CHANGES) or (clause.of(COMPARISONS) and names_a_base) or gives_both_ends)


def _refuse_stray_columns(clause: Clause) -> None:
    """What "the North's manager earns" is not the North's revenue."""
    in_play = {0, *(position for cell in clause.of("cell") for position in cell.places)}
    for mention in clause.of("column") if clause.of("cell") and not clause.of("sum", "mean") else ():
        is_text = not any(column.is_numeric or column.is_time for column in mention.columns)
        if is_text and not mention.positions & in_play and not mention.is_everyday:
            raise Unsettled(f"It is not clear what “{mention.text}” has to do with the figure.")
