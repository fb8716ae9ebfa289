"""The highest or lowest among rows or periods: of a figure, or of its change."""

from collections.abc import Callable, Sequence

from compare.engine.claims.checks.amounts import WHICH_PERIOD, figure_for, readings_in_time
from compare.engine.claims.checks.changes import check_change, direction_of, polarity_of, spans_of
from compare.engine.claims.checks.differences import difference, relative_difference
from compare.engine.claims.clauses import CHANGES, EXTREMES, Clause
from compare.engine.claims.figures import PARTLY_READ, Figure, figure_of, judged, periods_of
from compare.engine.claims.findings import Finding, Unsettled, agreed, together
from compare.engine.claims.language.periods import SPAN_MONTHS, Period
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import Measure, Scope, measure_of, scope_of
from compare.engine.claims.table import Table

MAX_RIVALS = 20_000


def check_extreme(clause: Clause, table: Table) -> Finding:
    words, cells = clause.of(EXTREMES), clause.of("cell")
    if not table.grid.complete:
        raise Unsettled(PARTLY_READ)
    measure = measure_of(clause, table)
    signs = {_sign(word, measure, clause) for word in words}
    if len(signs) > 1 or len(clause.of("quantity")) > 1 or "rank" in measure[0].words or "position" in measure[0].words:
        raise Unsettled("It is not clear which end of the ranking is meant.")
    sign = signs.pop()
    periods = [mention.period for mention in clause.of("period")]
    spans = {SPAN_MONTHS.get(token.stem) for it in clause.of("span", "column") for token in it.tokens} - {None}
    is_own = any(it.word in ("its", "their") for it in clause) or words[0].tokens[0].lemma in ("peak", "bottom")
    is_own |= (
        clause.role_before(words[0], {"rank"}) == "cell"
        and words[0].word.endswith("st")
        and clause.role_after(words[0], set()) != "by"
        and bool(clause.of("be", "hint", "light"))
        and not words[0].word.startswith(("rank", "came"))
    )
    if (
        len(periods) == 1
        and not clause.of(CHANGES)
        and (
            is_own
            or periods[0].months in spans
            or (not measure[0].words and _names_measure(cells))
            or not (cells or clause.of("quantity"))
        )
    ):
        return _among_periods(clause, table, measure, periods[0], sign)
    if is_own:
        raise Unsettled("The sentence does not say among which periods.")
    if not cells or _only_narrows(clause, words[0]):
        return _of_column(clause, table, measure, periods, sign)
    subject = _subject(clause, table)
    if clause.of(CHANGES):
        return _of_change(clause, table, measure, subject, sign)
    readings = []
    for period in readings_in_time(periods, measure, table):
        own, rivals = _field(
            clause, table, subject, lambda scope, at=period: figure_for(clause, table, measure, scope, at)
        )
        readings.append(_ranked(clause, own, rivals, sign))
        if any(len(it.parts) > 1 for it in (own, *rivals)) and not clause.of("sum", "mean"):
            if not measure[0].is_a("flow") or _speaks_of_one_record(clause, subject):
                best = max(sign * part.value for it in (own, *rivals) for part in it.parts)
                readings.append(Finding(any(sign * part.value == best for part in own.parts), "", "row", []))
    if (
        periods
        and clause[clause.index(words[0]) - 1].role == "be"
        and len(periods_of(measure, table)) > 1
        and clause.index(subject) < clause.index(words[0])
        and not words[0].word.startswith("the")
    ):
        readings.append(_among_periods(clause, table, measure, periods[0], sign))
    return agreed(readings, WHICH_PERIOD if not periods else "The ranking can be read in several ways, which differ.")


def _only_narrows(clause: Clause, word: Mention) -> bool:
    """In "the highest salary in Leeds is $90,000", Leeds is not what is ranked."""
    verbs = [clause.index(verb) for verb in clause.of("be")]
    return bool(verbs) and all(clause.index(word) < clause.index(cell) < verbs[0] for cell in clause.of("cell"))


def _names_measure(cells: Sequence[Mention]) -> bool:
    return any(token.lemma in MEASURES["flow"] for cell in cells for token in cell.tokens)


def _speaks_of_one_record(clause: Clause, subject: Mention) -> bool:
    """ "The largest order" is one row's, where "the most revenue" is a total."""
    nouns = [
        it for it in clause.of("column", "topic") if not any(column.position in subject.places for column in it.columns)
    ]
    return any(not it.is_measure or it.word in ("sale", "order", "amount", "expense", "donation") for it in nouns)


def _sign(word: Mention, measure: Measure, clause: Clause) -> int:
    if word.role in ("best", "worst"):
        return polarity_of(measure, clause) * (1 if word.role == "best" else -1)
    if word.role == "fastest" and not clause.of(CHANGES):
        raise Unsettled("The table does not say whether fastest is highest or lowest.")
    return -1 if word.role == "lowest" else 1


def _subject(clause: Clause, table: Table) -> Mention:
    """Of several names, the one that is ranked. The others, as in "in Europe", narrow the field."""
    cells = clause.of("cell")
    if len(cells) > 1:
        cells = [
            it
            for it in cells
            if not {"in", "among", "for", "of", "within"}
            & {word.word for word in clause[max(0, clause.index(it) - 2) : clause.index(it)]}
        ]
    if len(cells) != 1:
        raise Unsettled("It is not clear which of the names is ranked.")
    return cells[0]


def _field(
    clause: Clause, table: Table, subject: Mention, figure: Callable[[Scope], Figure]
) -> tuple[Figure, list[Figure]]:
    own = scope_of(clause.of("cell"), table)
    field = scope_of(clause.without(subject).of("cell"), table).rows - own.rows
    (position,) = subject.places
    groups = table.groups(position, field)
    if not 0 < len(groups) <= MAX_RIVALS:
        raise Unsettled(f"There are no others to rank {subject.text} among, or over {MAX_RIVALS:,}.")
    return figure(own), [figure(Scope(rows, table.grid.rows[min(rows)][position])) for rows in groups.values()]


def _ranked(clause: Clause, own: Figure, rivals: Sequence[Figure], sign: int) -> Finding:
    wanted = int(clause.of("rank")[0].quantity.value) if clause.of("rank") else 1
    if len({figure.unit for figure in (own, *rivals)}) > 1:
        raise Unsettled("The figures are in different units.")
    ahead = sum(sign * rival.value > sign * own.value for rival in rivals)
    tied = sum(rival.value == own.value for rival in rivals)
    if tied and ahead < wanted <= ahead + tied + 1:
        raise Unsettled(f"{own.name} is {own}, level with another.")
    order = sorted((own, *rivals), key=lambda figure: -sign * figure.value)
    reason = (
        f"{own.name} is {own}, in place {ahead + 1:,} of {len(order):,} from the {'top' if sign > 0 else 'bottom'}."
    )
    reason += f" {order[0].name} is {order[0]}." if ahead else ""
    arithmetic = (" ≥ " if sign > 0 else " ≤ ").join([*map(str, order[:5]), *["…"] * (len(order) > 5)])
    citations = list(dict.fromkeys(citation for figure in (own, *order[:5]) for citation in figure.citations))
    finding = Finding(
        ahead + 1 == wanted, reason, "aggregate", citations, arithmetic, [it.header for it in own.columns]
    )
    stated = [] if clause.of(CHANGES) else clause.of("quantity")
    return together([finding, *(judged(it.quantity, own) for it in stated)])


def _among_periods(clause: Clause, table: Table, measure: Measure, period: Period, sign: int) -> Finding:
    scope = scope_of(clause.of("cell"), table)
    others = {
        it if period.day else Period(it.year, (it.first_month - 1) // period.months * period.months + 1, period.months)
        for it in periods_of(measure, table)
        if not period.holds(it) and it.months <= period.months
    }
    if not others:
        raise Unsettled(f"The table has no other period to rank {period} among.")
    own = figure_for(clause, table, measure, scope, period)
    rivals = {other: figure_for(clause, table, measure, scope, other) for other in sorted(others)}
    same_year = [figure for other, figure in rivals.items() if other.year == period.year]
    fields = [list(rivals.values()), *([same_year] if same_year else [])]
    return agreed(
        [_ranked(clause, own, field, sign) for field in fields], "The ranking may be within the year or overall."
    )


def _of_column(clause: Clause, table: Table, measure: Measure, periods: list[Period], sign: int) -> Finding:
    """ "The highest salary is $120,000"."""
    if not clause.of("quantity") or clause.of(CHANGES, "rank", "sum", "mean") or (table.axis and periods):
        raise Unsettled("The sentence names no row of the table.")
    (period, *more) = readings_in_time(periods, measure, table) if measure[0].period or periods else [None]
    if more or len(table.body) > MAX_RIVALS:
        raise Unsettled(WHICH_PERIOD)
    nouns = [it for mention in clause.of("column") for it in mention.columns if not it.is_numeric]
    if any(len(table.groups(it.position, table.body)) < len(table.body) for it in nouns):
        raise Unsettled("The extreme may be of single rows or of their totals.")
    figures = [
        figure_of(
            table,
            measure,
            Scope(frozenset([row]), table.grid.rows[row][0] or "a row"),
            period if measure[0].period or periods else table.axis and table.axis[row],
        )
        for row in sorted(scope_of(clause.of("cell"), table).rows)
    ]
    best = max(figures, key=lambda figure: sign * figure.value)
    finding = judged(clause.of("quantity")[0].quantity, best)
    finding.level, finding.reason = "aggregate", f"The {'highest' if sign > 0 else 'lowest'} is {best.name}, at {best}."
    return finding


def _of_change(clause: Clause, table: Table, measure: Measure, subject: Mention, sign: int) -> Finding:
    direction = direction_of(clause, measure)
    if not direction or sign < 0:
        raise Unsettled("The smallest change may be the one nearest to zero or the most negative.")
    is_rate = bool(clause.of("fastest")) or any(it.word == "rate" for it in clause)
    readings = []
    for start, end in spans_of(clause, measure, table, []):
        for gap in [relative_difference] if is_rate else [relative_difference, difference]:

            def change(scope: Scope) -> Figure:
                return gap(*(figure_for(clause, table, measure, scope, period) for period in (end, start)))  # noqa: B023

            readings.append(_ranked(clause, *_field(clause, table, subject, change), direction))
    ranking = agreed(readings, "The largest change in amount is not the largest in percent.")
    return together(
        [ranking, check_change(Clause(Mention("by", ()) if it.role == "at" else it for it in clause), table)]
    )
