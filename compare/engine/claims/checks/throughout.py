"""What is said of every period: "grew in each quarter", "never fell below 85%"."""

from collections.abc import Callable
from itertools import pairwise

from compare.engine.claims.clause import CHANGES, JOINT, PREDICATES, Clause
from compare.engine.claims.findings import Finding, Unsettled, together
from compare.engine.claims.language.periods import SPAN_MONTHS, Period
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import measure_of
from compare.engine.claims.selection import periods_of
from compare.engine.claims.table import Table

MAX_PERIODS = 120
UNCLEAR = "It is not clear which periods the sentence covers."


def check_throughout(clause: Clause, table: Table, check: Callable[[Clause, Table], Finding]) -> Finding:
    words = clause.of("always", "never")
    since = [it for it in clause.of("from") if it.word == "since" and clause.after(it).role == "period"]
    ends = clause.of("period")
    marks = [clause.just_before(it) for it in ends]
    is_run = [it.role for it in marks] in (["from", "to"], ["between", "to"]) and not since
    rest = clause.without(*words, *since, *ends, *(marks if is_run else ()))
    if rest.of("not", "from", "to", "between", "base", "mean", "sum") or not rest.of(PREDICATES):
        raise Unsettled(UNCLEAR)
    may_be_a_total = clause.says("throughout") and not all(it.quantity.is_limit for it in rest.of("quantity"))
    if may_be_a_total or (clause.says("any") and not clause.of("never")):
        raise Unsettled(UNCLEAR)
    periods = (_run if is_run else _since if since else _covered)(clause, words, table)
    if rest.of(CHANGES):  # the table's first period has nothing to have changed from
        first = periods_of(measure_of(rest, table), table)[0]
        if is_run and periods[0] != first:
            raise Unsettled("The change into the first of the periods may or may not be meant.")
        periods = [it for it in periods if it != first]
    findings = [check(Clause([*rest, JOINT, Mention("period", (), period=it)]), table) for it in periods]
    for finding in findings if clause.of("never") else ():
        finding.holds = not finding.holds
    finding = together(findings)
    if finding.holds and clause.says("has", "have") and clause.says("never", "always") and not clause.periods:
        raise Unsettled("The sentence may reach further back than the table does.")
    return finding


def _covered(clause: Clause, words: list[Mention], table: Table) -> list[Period]:
    known = periods_of(measure_of(clause, table), table)
    if len(clause.periods) > 1 or not 1 < len(known) <= MAX_PERIODS or known[0].day:
        raise Unsettled(UNCLEAR)
    periods = [it for it in known if all(period.holds(it) for period in clause.periods)]
    _refuse_other_steps(words, periods)
    months = clause.periods[0].months if clause.periods else 12 if clause.of("span") else 0
    is_whole = not months or sum(it.months for it in periods) == months
    if not is_whole or (len(periods) > 2 and any(word.lemma == "both" for word in words)):
        raise Unsettled("The table's periods are not those that the sentence covers.")
    return periods


def _run(clause: Clause, words: list[Mention], table: Table) -> list[Period]:
    """As in "every year from 2019 to 2023"."""
    known, (start, end) = periods_of(measure_of(clause, table), table), clause.periods
    start = start._replace(year=start.year or end.year)
    periods = [it for it in known if start <= it <= end]
    if start not in known or end not in known or len(known) > MAX_PERIODS or known[0].day:
        raise Unsettled(UNCLEAR)
    _refuse_other_steps(words, periods)
    if any(
        earlier.shifted(earlier.months)[1:] != later[1:] or later.year - earlier.year > 1
        for earlier, later in pairwise(periods)
    ):
        raise Unsettled("The table's periods are not those that the sentence covers.")
    return periods


def _since(clause: Clause, words: list[Mention], table: Table) -> list[Period]:
    known = periods_of(measure_of(clause, table), table)
    if len(clause.periods) > 1 or clause.periods[0] not in known or len(known) > MAX_PERIODS or known[0].day:
        raise Unsettled(UNCLEAR)
    periods = [it for it in known if it > clause.periods[0]]
    _refuse_other_steps(words, periods)
    return periods


def _refuse_other_steps(words: list[Mention], periods: list[Period]) -> None:
    steps = {SPAN_MONTHS[token.stem] for word in words for token in word.tokens if token.stem in SPAN_MONTHS}
    if len(periods) < 2 or len(steps | {it.months for it in periods}) > 1:
        raise Unsettled(UNCLEAR)
