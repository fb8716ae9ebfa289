"""The highest or lowest among rows or periods: of a figure, or of its change."""

from collections.abc import Callable, Sequence
from functools import partial

from compare.engine.claims.checks.amounts import WHICH_PERIOD, figure_for, readings_in_time
from compare.engine.claims.checks.changes import check_change, direction_of, polarity_of, spans_of
from compare.engine.claims.checks.differences import difference, relative_difference
from compare.engine.claims.clause import CHANGES, EXTREMES, Clause
from compare.engine.claims.figures import PARTLY_READ, Figure, figure_of, judged
from compare.engine.claims.findings import Finding, Unsettled, agreed, together
from compare.engine.claims.language.periods import SPAN_MONTHS, Period
from compare.engine.claims.language.vocabulary import FUNCTION_WORDS, MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import SIZE_WORDS, Measure, Scope, measure_of, scope_of
from compare.engine.claims.selection import periods_of
from compare.engine.claims.table import Table

MAX_RIVALS = 20_000
SHOWN = 5
NARROWING = ("in", "among", "for", "of", "within")
RECORDS = ("sale", "order", "amount", "expense", "donation")


def check_extreme(clause: Clause, table: Table) -> Finding:
    if not table.grid.complete:
        raise Unsettled(PARTLY_READ)
    measure = measure_of(clause, table)
    sign, *others = {_sign(word, measure, clause) for word in clause.of(EXTREMES)}
    if others or len(clause.of("quantity")) > 1 or measure[0].is_a("ranking"):
        raise Unsettled("It is not clear which end of the ranking is meant.")
    word = clause.of(EXTREMES)[0]
    if Clause(clause.up_to(word)[-3:]).says("one", "among"):
        raise Unsettled("To be among the first is not to be the first.")
    noun = clause.just_after(word)
    if (
        noun.is_measure
        and noun.tokens[-1].lemma in MEASURES["counted"]
        and word.word in SIZE_WORDS
        and not clause.says("base", "number", "count")
    ):
        raise Unsettled(f"{measure[0].header} tells how many there are, and not how large each is.")
    if len(clause.periods) == 1 and not clause.of(CHANGES) and _ranks_periods(clause, word, table):
        return _among_periods(clause, table, measure, sign)
    if _is_own(clause, word):
        raise Unsettled("The sentence does not say among which periods.")
    if _only_narrows(clause, word):
        return _of_column(clause, table, measure, sign)
    if clause.of(CHANGES):
        return _of_change(clause, table, measure, sign)
    periods = readings_in_time(clause, measure, table)
    readings = [reading for period in periods for reading in _among_rows(clause, table, measure, period, sign)]
    if not clause.periods:
        return agreed(readings, WHICH_PERIOD)
    # "The North's revenue was highest in 2025" may rank the years as well as the regions.
    if clause.just_before(word).role == "be" and clause.up_to(word).of("cell") and len(periods_of(measure, table)) > 1:
        readings.append(_among_periods(clause, table, measure, sign))
    return agreed(readings, "The ranking can be read in several ways, which differ.")


def _sign(word: Mention, measure: Measure, clause: Clause) -> int:
    if word.role in ("best", "worst"):
        return polarity_of(clause, measure) * (1 if word.role == "best" else -1)
    if word.role == "fastest" and not clause.of(CHANGES):
        raise Unsettled("The table does not say whether fastest is highest or lowest.")
    return -1 if word.role == "lowest" else 1


def _is_own(clause: Clause, word: Mention) -> bool:
    """As in "its highest", "peaked", "a low of" and "the North's highest"."""
    is_possessed = clause.before(word, {"rank"}).role == "cell" and len(word.tokens) == 1 and word.word.endswith("st")
    return is_possessed or clause.says("its", "their") or word.lemma in ("peak", "bottom") or word.word.endswith(" of")


def _ranks_periods(clause: Clause, word: Mention, table: Table) -> bool:
    spans = {SPAN_MONTHS.get(token.stem) for it in clause.of("span", "column") for token in it.tokens}
    # "The largest cost in 2024" ranks the lines of a statement, and "highest in 2024" its years.
    is_of_a_line = table.rows_are_measures and clause.after(word) is clause.of("period")[0]
    is_of_a_line &= not any(it.tokens[0].lemma not in FUNCTION_WORDS for it in clause.beyond(word).of("light"))
    rows = [it for it in table.axis_periods if clause.periods[0].holds(it)]
    is_one_row = len(rows) == 1 and len(table.axis_periods) == len(table.body) and not rows[0].day
    names_nothing_else = is_of_a_line or not (clause.of("cell") or (clause.of("quantity") and not is_one_row))
    return _is_own(clause, word) or clause.periods[0].months in spans or names_nothing_else


def _only_narrows(clause: Clause, word: Mention) -> bool:
    """In "the highest salary in Leeds is $90,000", Leeds is not what is ranked."""
    rest = clause.beyond(word)
    subject = rest.up_to(rest.of("be")[0]) if rest.of("be") else Clause()
    return all(cell in subject for cell in clause.of("cell"))


def _subject(clause: Clause) -> Mention:
    """Of several names, the one that is ranked. The others, as in "in Europe", narrow the field."""
    cells = clause.of("cell")
    if len(cells) > 1:
        cells = [cell for cell in cells if not Clause(clause.up_to(cell)[-2:]).says(*NARROWING)]
    if len(cells) != 1:
        raise Unsettled("It is not clear which of the names is ranked.")
    return cells[0]


def _field(clause: Clause, table: Table, figure: Callable[[Scope], Figure]) -> tuple[Figure, list[Figure]]:
    subject, own = _subject(clause), scope_of(clause.of("cell"), table)
    (position,) = subject.places
    groups = table.groups(position, scope_of(clause.without(subject).of("cell"), table).rows - own.rows)
    if not 0 < len(groups) <= MAX_RIVALS:
        raise Unsettled(f"There are no others to rank {subject.text} among, or over {MAX_RIVALS:,}.")
    return figure(own), [figure(Scope(rows, table.grid.rows[min(rows)][position])) for rows in groups.values()]


def _among_rows(clause: Clause, table: Table, measure: Measure, period: Period | None, sign: int) -> list[Finding]:
    own, rivals = _field(clause, table, partial(figure_for, clause, table, measure, period=period))
    by_totals = _ranked(clause, own, rivals, sign)
    # "The largest order" is one row's, where "the most revenue" is a total.
    nouns = [it for it in clause.of("column", "topic") if not it.positions & _subject(clause).places.keys()]
    may_be_one_row = not measure[0].is_a("flow") or any(not it.is_measure or it.word in RECORDS for it in nouns)
    if clause.of("sum", "mean") or not may_be_one_row or all(len(it.parts) == 1 for it in (own, *rivals)):
        return [by_totals]
    best = max(sign * part.value for figure in (own, *rivals) for part in figure.parts)
    return [by_totals, Finding(any(sign * part.value == best for part in own.parts), "", "row", [])]


def _ranked(clause: Clause, own: Figure, rivals: Sequence[Figure], sign: int) -> Finding:
    wanted = int(clause.of("rank")[0].quantity.value) if clause.of("rank") else 1
    if len({figure.unit for figure in (own, *rivals)}) > 1:
        raise Unsettled("The figures are in different units.")
    ahead = sum(sign * rival.value > sign * own.value for rival in rivals)
    tied = sum(rival.value == own.value for rival in rivals)
    if tied and ahead < wanted <= ahead + tied + 1:
        raise Unsettled(f"{own.name} is {own}, level with another.")
    order = sorted((own, *rivals), key=lambda figure: -sign * figure.value)
    end = "top" if sign > 0 else "bottom"
    reason = f"{own.name} is {own}, in place {ahead + 1:,} of {len(order):,} from the {end}."
    reason += f" {order[0].name} is {order[0]}." if ahead else ""
    arithmetic = (" ≥ " if sign > 0 else " ≤ ").join([*map(str, order[:SHOWN]), *["…"] * (len(order) > SHOWN)])
    citations = list(dict.fromkeys(citation for figure in (own, *order[:SHOWN]) for citation in figure.citations))
    finding = Finding(ahead + 1 == wanted, reason, "aggregate", citations, arithmetic, own.headers)
    stated = [] if clause.of(CHANGES) else clause.of("quantity")
    return together([finding, *(judged(it.quantity, own) for it in stated)])


def _among_periods(clause: Clause, table: Table, measure: Measure, sign: int) -> Finding:
    scope, (period,) = scope_of(clause.of("cell"), table), clause.periods
    known = [it for it in periods_of(measure, table) if not period.holds(it) and it.months <= period.months]
    others = sorted({it if period.day else it.widened(period.months) for it in known})
    if not others:
        raise Unsettled(f"The table has no other period to rank {period} among.")
    own = figure_for(clause, table, measure, scope, period)
    rivals = {other: figure_for(clause, table, measure, scope, other) for other in others}
    fields = [list(rivals.values()), [figure for other, figure in rivals.items() if other.year == period.year]]
    readings = [_ranked(clause, own, field, sign) for field in fields if field]
    return agreed(readings, "The ranking may be within the year or overall.")


def _of_column(clause: Clause, table: Table, measure: Measure, sign: int) -> Finding:
    """As in "the highest salary is $120,000"."""
    if not clause.of("quantity") or clause.of(CHANGES, "rank", "sum", "mean") or (table.axis and clause.periods):
        raise Unsettled("The sentence names no row of the table.")
    rows = sorted(scope_of(clause.of("cell"), table).rows)
    nouns = [it for mention in clause.of("column") for it in mention.columns if not it.is_numeric]
    if len(rows) > MAX_RIVALS or any(len(table.groups(it.position, rows)) < len(rows) for it in nouns):
        raise Unsettled(f"The extreme may be of single rows or of their totals, or is among over {MAX_RIVALS:,}.")
    if len(clause.periods) > 1 or (len(measure) > 1 and not clause.periods):
        raise Unsettled(WHICH_PERIOD)
    period = next(iter(clause.periods), None)
    scopes = (Scope(frozenset([row]), table.grid.rows[row][0] or "a row") for row in rows)
    best = max((figure_of(table, measure, scope, period) for scope in scopes), key=lambda it: sign * it.value)
    finding = judged(clause.of("quantity")[0].quantity, best)
    has_groups = len(table.groups(0, rows)) < len(rows) and not nouns and not clause.says(*RECORDS)
    if not finding.holds and has_groups and measure[0].is_a("flow"):
        raise Unsettled("The extreme may be of single rows or of their totals.")
    finding.level, finding.reason = "aggregate", f"The {'highest' if sign > 0 else 'lowest'} is {best.name}, at {best}."
    return finding


def _of_change(clause: Clause, table: Table, measure: Measure, sign: int) -> Finding:
    def change(gap: Callable[[Figure, Figure], Figure], start: Period, end: Period, scope: Scope) -> Figure:
        return gap(figure_for(clause, table, measure, scope, end), figure_for(clause, table, measure, scope, start))

    direction = direction_of(clause, measure)
    if not direction or sign < 0:
        raise Unsettled("The smallest change may be the one nearest to zero or the most negative.")
    gaps = [relative_difference] if clause.of("fastest") or clause.says("rate") else [relative_difference, difference]
    readings = [
        _ranked(clause, *_field(clause, table, partial(change, gap, start, end)), direction)
        for start, end in spans_of(clause, measure, table, [])
        for gap in gaps
    ]
    ranking = agreed(readings, "The largest change in amount is not the largest in percent.")
    as_change = Clause(Mention("by", it.tokens) if it.role == "at" else it for it in clause)
    return together([ranking, check_change(as_change, table)])
