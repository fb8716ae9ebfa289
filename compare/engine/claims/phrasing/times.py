"""Words of time that name no one period."""

from compare.engine.claims.clause import CHANGES, COMPARISONS, EXTREMES, Clause
from compare.engine.claims.language.periods import SPAN_MONTHS, Period
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention, naming
from compare.engine.claims.table import Table

THROUGHOUT = {"always": "always", "throughout": "always", "never": "never"}
CROSSINGS = {"up": "above", "down": "below"}
RUNS = (("from", "to"), ("between", "and"))
JOINING = {"join", "start", "hir"}


def read_every_period(sentence: Clause, table: Table) -> None:
    """As in "grew every month" and "never fell below 85%"."""
    for _, word, after in sentence.with_neighbours():
        is_span = after.tokens and after.tokens[0].stem in SPAN_MONTHS and not after.is_measure
        if word.word in ("every", "each", "both", "any") and is_span and after.role != "period":
            at = sentence.index(word)
            sentence[at : at + 2] = [Mention("always", [*word.tokens, *after.tokens])]
            sentence[at + 1 : at + 1] = [Mention("light", word.tokens)] * (word.word == "any")
        elif word.role == "logic" and word.word in THROUGHOUT:
            word.role = THROUGHOUT[word.word]
    for _, word, after in sentence.with_neighbours() if sentence.of("never") else ():
        if word.role in CROSSINGS and after.quantity.bound == CROSSINGS[word.role]:
            word.role = "be"


def read_closings(sentence: Clause, table: Table) -> None:
    """To have "closed the fourth quarter at $2m" is to have ended it there."""
    for word in sentence.of("unknown"):
        period = sentence.after(word)
        if word.lemma == "clos" and period.role == "period" and sentence.just_after(period).word in ("at", "with"):
            word.role = "at"


def read_joinings(sentence: Clause, table: Table) -> None:
    """People joined on their start date."""
    dates = [column for column in table.columns if column.is_time and JOINING.intersection(column.words)]
    for word in sentence.of("unknown") if len(dates) == 1 and table.people else ():
        if word.lemma in JOINING and sentence.after(word).role == "period":
            sentence[sentence.index(word)] = naming(word.tokens, dates)


def read_runs_of_months(sentence: Clause, table: Table) -> None:
    """A total or a mean "from January to March" is that of one period of three months."""
    periods = sentence.of("period")
    if len(periods) != 2 or not sentence.of("sum", "mean") or sentence.of(CHANGES, COMPARISONS, EXTREMES, "always"):
        return
    first, last = periods
    opening, link, (start, end) = sentence.just_before(first), sentence.just_after(first), sentence.periods
    is_run = (opening.word, link.word) in RUNS and sentence.just_after(link) is last
    is_run &= start.months == end.months < 12 and start.year in (0, end.year) and not (start.day or end.day)
    if is_run and start.first_month < end.first_month and len(sentence.of("quantity")) == 1:
        run = end._replace(first_month=start.first_month, months=end.first_month + end.months - start.first_month)
        tokens = [token for it in (first, link, last) for token in it.tokens]
        sentence[sentence.index(opening) : sentence.index(last) + 1] = [Mention("period", tokens, period=run)]


def read_year_ends(sentence: Clause, table: Table) -> None:
    """What is held "at the end of 2024" is December's figure. What flows, as revenue does, is the whole year's."""
    names = {word for it in sentence.measures for column in it.columns for word in column.words}
    names |= {token.lemma for cell in sentence.of("cell") for token in cell.tokens if table.lines in cell.places}
    if not names & MEASURES["standing"] or names & MEASURES["flow"]:
        return
    known = {it.period for it in table.columns if it.period} or set(table.axis_periods)
    if any(it.months == 12 for it in known):
        return
    closing = {
        it.year: it for it in known if it.year and not it.day and it.months < 12 == it.first_month + it.months - 1
    }
    are_all_ends = len(closing) == len(known) > 1
    for before, year, _ in sentence.with_neighbours():
        if year.role == "period" and year.period[1:] == Period()[1:] and year.period.year in closing:
            is_at_end = before.word.endswith("end of") or before.word in ("closed", "ended", "finished")
            if is_at_end or (are_all_ends and sentence.of(CHANGES)):
                year.period = closing[year.period.year]
