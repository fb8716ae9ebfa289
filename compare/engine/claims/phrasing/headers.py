"""Numbers and units that belong to a column's name, and are no claim."""

from itertools import pairwise

from compare.engine.claims.clause import Clause
from compare.engine.claims.language.quantities import WORDS
from compare.engine.claims.table import Table


def read_thresholds(sentence: Clause, table: Table) -> None:
    """Beside a column called "Waiting over 52 weeks", "longer than 52 weeks" is not what the sentence states."""
    thresholds = {
        (WORDS.get(number, number), unit)
        for column in table.columns
        for number, unit in pairwise(column.words)
        if number.isdecimal() or number in WORDS
    }
    for _, figure, unit in sentence.with_neighbours():
        value = figure.quantity.value
        if figure.role == "quantity" and {(value, unit.lemma), (f"{value:g}", unit.lemma)} & thresholds:
            figure.role = "logic"


def read_units(sentence: Clause, table: Table) -> None:
    """In "the wait is 16 weeks", weeks are the unit of Wait (weeks), whatever other column has them in its name."""
    for before, word, _ in sentence.with_neighbours():
        is_part = word.role == "column" and all(set(it.words) > word.words for it in word.columns)
        if is_part and before.role == "quantity" and len(word.tokens) == 1:
            named = [it for other in sentence.without(word).measures for it in other.columns]
            if owners := [it for it in named if word.lemma in it.asides]:
                word.role, word.columns, word.words = "aside", owners, set()
