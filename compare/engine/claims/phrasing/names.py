"""Rows that a sentence names in other words than the table does."""

from compare.engine.claims.clause import Clause
from compare.engine.claims.language.tokens import lemmas_of, tokens_of
from compare.engine.claims.language.vocabulary import DEMONYMS, FUNCTION_WORDS
from compare.engine.claims.table import Table, name_key

MAX_LINES = 200
SPARE = ("light", "noun", "unknown", "occasion", "hint")


def read_demonyms(sentence: Clause, table: Table) -> None:
    """The "Italian stores" are those in Italy. "Italian customers" may live anywhere."""
    for _, word, after in sentence.with_neighbours():
        is_of_rows = after.role == "column" and (not after.is_measure or after.columns[0].is_a("money"))
        land = DEMONYMS.get(word.word) if word.role == "unknown" and is_of_rows else None
        if land and (places := table.names.get(name_key(tokens_of(land)))):
            word.role, word.places = "cell", places


def read_scattered_lines(sentence: Clause, table: Table) -> None:
    """In "produced 500 units", the line called Units produced is named in full, though not in one piece."""
    position = table.lines
    if position is None or any(position in it.places and not it.is_partial for it in sentence):
        return
    loose = {it.lemma: it for it in sentence if len(it.tokens) == 1 and (it.role in SPARE or position in it.places)}
    lines = table.groups(position, table.body) if len(table.body) <= MAX_LINES else {}
    named = [(words, rows) for name, rows in lines.items() if (words := _words(name)) and words <= loose.keys()]
    if len(named) == 1:
        ((words, rows),) = named
        first, *others = sorted(
            (it for it in loose.values() if it.lemma in words), key=lambda it: it.word.endswith("ed")
        )
        first.role, first.places, first.is_partial, first.hints = "cell", {position: rows}, False, ()
        for other in others:
            other.role, other.places, other.hints = "light", {}, ()


def _words(name: str) -> set[str]:
    return set(lemmas_of(name)) - FUNCTION_WORDS
