"""Decides what kind of statement a clause makes, and whether enough of it is understood to judge it."""

from compare.engine.claims.checks.amounts import check_amount
from compare.engine.claims.checks.changes import check_change
from compare.engine.claims.checks.comparisons import check_comparison, sides_of
from compare.engine.claims.checks.counts import check_count, count_in
from compare.engine.claims.checks.extremes import check_extreme
from compare.engine.claims.checks.rows import check_row
from compare.engine.claims.clauses import CHANGES, COMPARISONS, EARLIER, EXTREMES, PREDICATES, Clause
from compare.engine.claims.findings import Finding, Unsettled, agreed, together
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import SeveralMeasures, is_everyday
from compare.engine.claims.table import Table


def judge(clause: Clause, table: Table) -> Finding:
    refuse_what_is_not_understood(clause)
    if count := count_in(clause, table):
        return check_count(clause, count, table, _judge_statement)
    if (
        clause.of("none")
        or (clause.of("only") and not clause.of("quantity"))
        or (clause.of("each") and not _has_list(clause))
    ):
        raise Unsettled("It is not clear which rows the sentence is about.")
    if (
        clause.of("pronoun")
        and not clause.of("cell", "sum")
        and not any(it.word in ("company", "business", "firm") for it in clause)
    ):
        raise Unsettled(f"It is not clear what “{clause.of('pronoun')[0].text}” stands for.")
    return _judge_statement(clause, table)


def refuse_what_is_not_understood(clause: Clause) -> None:
    if hedges := clause.of("hedge"):
        raise Unsettled(f"With “{hedges[0].text}”, the sentence states no fact that a table could hold.")
    if unknown := clause.of("unknown", "occasion"):
        raise Unsettled(
            f"Nothing in the table is called {', '.join(dict.fromkeys(f'“{it.text}”' for it in unknown[:4]))}."
        )
    ordinals = [mention for mention in clause.of("quantity") if mention.quantity.is_ordinal]
    if logic := clause.of("logic", "cause") or ordinals or (not clause.of(EXTREMES) and clause.of("rank")):
        raise Unsettled(f"What “{logic[0].text}” means for the table is not worked out.")


def _judge_statement(clause: Clause, table: Table) -> Finding:
    listed = _listed(clause)
    if listed and not clause.of("sum", "mean", "share", EXTREMES) and not sides_of(clause):
        singly = together(
            [_judge_statement(clause.without(*(it for it in listed if it is not own)), table) for own in listed]
        )
        if singly.holds or clause.of("each") or not clause.of("quantity"):
            return singly
        jointly = _judge_positive(clause, table)
        if clause.of("not") or (
            jointly.holds and any(it.quantity.bound in ("above", "at_least") for it in clause.of("quantity"))
        ):
            raise Unsettled("It is not clear whether the rows are meant singly or together.")
        return jointly
    finding = _judge_positive(clause, table)
    if negations := clause.of("not"):
        if (
            len(negations) > 1
            or len(clause.of("quantity")) > 1
            or (not clause.of(PREDICATES) and len(clause.of("cell", "period")) > 2)
        ):
            raise Unsettled("It is not clear what the negation applies to.")
        finding.holds = not finding.holds
    return finding


def _judge_positive(clause: Clause, table: Table) -> Finding:
    try:
        return _check(clause, table)
    except SeveralMeasures as doubt:
        names = [Mention("column", (), columns=it, words=set(it[0].words)) for it in doubt.measures]
        return agreed([_check(Clause([name, *clause]), table) for name in names], str(doubt))


def _check(clause: Clause, table: Table) -> Finding:
    if clause.of(PREDICATES) and not clause.of("sum", "mean"):
        _refuse_stray_columns(clause)
    if clause.of(EXTREMES):
        if clause.of(COMPARISONS):
            raise Unsettled("The sentence both ranks and compares.")
        return check_extreme(clause, table)
    if sides := sides_of(clause):
        return check_comparison(clause, *sides, table)
    is_over_time = (
        clause.of("period", EARLIER)
        and clause.of(COMPARISONS)
        and (len(clause.of("period")) > 1 or clause.of("than", EARLIER))
    )
    if clause.of(CHANGES) or is_over_time or (clause.of("base", "from") and len(clause.of("quantity")) == 2):
        return check_change(clause, table)
    if clause.of(COMPARISONS, EARLIER):
        raise Unsettled("It is not clear what is compared with what.")
    return check_amount(clause, table) if clause.of("quantity") else check_row(clause, table)


def _refuse_stray_columns(clause: Clause) -> None:
    """What "the North's manager earns" is not the North's revenue."""
    in_play = {0, *(position for cell in clause.of("cell") for position in cell.places)}
    for mention in clause.of("column"):
        is_stray = not any(it.is_numeric or it.is_time or it.position in in_play for it in mention.columns)
        if is_stray and clause.of("cell") and not is_everyday(mention):
            raise Unsettled(f"It is not clear what “{mention.text}” has to do with the figure.")


def _has_list(clause: Clause) -> bool:
    return bool(_listed(clause)) or len(clause.of("period")) > 1


def _listed(clause: Clause) -> list[Mention]:
    """Several names from one column: "the North and the South"."""
    cells = clause.of("cell")
    for cell in cells:
        alike = [other for other in cells if other.places.keys() == cell.places.keys()]
        if len({other.rows for other in alike}) > 1:
            if any(clause.after(it, {"light"}) in alike for it in alike) or not clause.of("joint"):
                if not sides_of(clause):
                    raise Unsettled("The sentence names several values of one column.")
            return alike
    return []
