"""Words of time that name no one period."""

from compare.engine.claims.clause import Clause
from compare.engine.claims.language.periods import SPAN_MONTHS
from compare.engine.claims.mentions import Mention, naming
from compare.engine.claims.table import Table

THROUGHOUT = {"always": "always", "throughout": "always", "never": "never"}
CROSSINGS = {"up": "above", "down": "below"}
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
