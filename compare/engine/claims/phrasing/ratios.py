"""Figures that two columns give between them: a margin, a rate of success, or so much for each."""

from compare.engine.claims.clause import PREDICATES, Clause
from compare.engine.claims.language.quantities import PERCENT
from compare.engine.claims.language.tokens import tokens_of
from compare.engine.claims.mentions import Mention, mentions_of
from compare.engine.claims.table import Table

PROFITS = {
    "gross": ("gross profit",),
    "operating": ("operating profit", "operating income"),
    "net": ("net profit", "net income"),
    "ebitda": ("ebitda",),
    "profit": ("profit",),
}


def read_margins(sentence: Clause, table: Table) -> None:
    """With no margin in the table, "gross margin was 40%" says that gross profit was 40% of revenue."""
    stated = sentence.of(PREDICATES)
    if len(stated) != 1 or stated[0].quantity.unit != PERCENT or sentence.after(stated[0]).role == "of":
        return
    for kind, word, _ in sentence.with_neighbours():
        if word.role == "unknown" and word.word == "margin" and word in sentence.up_to(stated[0]):
            profits = [_named(name, table) for name in PROFITS.get(kind.word.removesuffix(" profit"), ())]
            profit, revenue = next(filter(None, profits), None), _named("revenue", table)
            if profit and revenue:
                sentence[sentence.index(kind) : sentence.index(word) + 1] = [profit]
                at = sentence.index(stated[0]) + 1
                sentence[at:at] = [Mention("of", word.tokens), revenue]


def _named(name: str, table: Table) -> Mention | None:
    """The line or the column that is called this and no more."""
    mention, *rest = mentions_of(tokens_of(name), table)
    is_line = mention.role == "cell" and not mention.is_partial and table.lines in mention.places
    is_column = mention.is_measure and any(mention.words.issuperset(it.words) for it in mention.columns)
    return mention if not rest and (is_line or is_column) else None


def read_outcomes(sentence: Clause, table: Table) -> None:
    """To say "one in five leads resulted in a sale" is to say that 20% of leads were sales."""
    for figure in sentence.of("quantity"):
        if any(token.text == "in" for token in figure.tokens[-2:-1]) and figure.quantity.unit == PERCENT:
            sentence.insert(sentence.index(figure) + 1, Mention("of", figure.tokens[-2:-1]))
    is_share = any(it.quantity.unit == PERCENT and sentence.after(it).role == "of" for it in sentence.of("quantity"))
    for verb in sentence.of("outcome"):
        verb.role = "be" if is_share and sentence.after(verb).is_measure else "logic"


def read_per_unit(sentence: Clause, table: Table) -> None:
    """As in "$50 per lead", where one column has the spend and another the leads."""
    for _, word, unit in sentence.with_neighbours():
        if word.role == "logic" and word.word in ("per", "for every") and unit.is_measure:
            is_in_a_name = any("per" in it.words and unit.words & set(it.words) for it in table.columns)
            if sentence.up_to(word).measures and not is_in_a_name:
                word.role = "per"
