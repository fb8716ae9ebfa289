"""Finds where a sentence's words name a cell or a column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from compare.engine.claims.columns import SAMPLE, Column
from compare.engine.claims.language.tokens import Token
from compare.engine.claims.language.vocabulary import FUNCTION_WORDS, MEASURES, ROLES, Phrase
from compare.engine.claims.table import MAX_NAME_TOKENS, Places, Table, is_in_names

CODE = re.compile(r"\d+(?: - \d+)+(?= |$)|\d+(?::[\d.]+)+(?= |$)")
MARKS = {"(", ")", "-", "/", "&", ".", "'", "#", ":", "+", "%", "!"}


class ColumnName(NamedTuple):
    end: int
    columns: list[Column]
    words: set[str]
    is_whole: bool


def name_at(tokens: Sequence[Token], start: int, table: Table) -> tuple[int, Places] | None:
    found = None
    for end, key in _keys(tokens, start) if tokens[start].stem in table.name_openers else ():
        if key in table.names and (len(key) > 1 or not _is_grammar(tokens, start)):
            found = _closed(tokens, start, end), table.names[key]
    return found


def part_of_name_at(tokens: Sequence[Token], start: int, table: Table) -> tuple[int, Places] | None:
    """Finds "Acme" for "Acme Ltd", or a score within a result."""
    found = None
    names = table.names_by_word.get(tokens[start].stem, [])
    for end, key in _keys(tokens, start) if names else ():
        names = [name for name in names if any(name[at : at + len(key)] == key for at in range(len(name)))]
        if not names:
            break
        words = [token for token in tokens[start:end] if token.is_word and len(token.text) > 1]
        is_telling = any((it.lemma,) not in ROLES and it.lemma not in table.columns_by_word for it in words)
        is_telling |= sum(token.is_number for token in tokens[start:end]) > 1 and "," not in key
        if is_telling and key[-1] not in FUNCTION_WORDS | {","} and key[0] not in FUNCTION_WORDS:
            places: Places = {}
            for name in names:
                places |= {column: rows | places.get(column, rows) for column, rows in table.names[name].items()}
            found = _closed(tokens, start, end), places
    return found


def code_at(tokens: Sequence[Token], start: int, table: Table) -> tuple[int, Places] | None:
    """A score, a time or a code in a form that the table uses, whether or not a cell holds this one."""
    found = CODE.match(" ".join(token.text for token in tokens[start : start + 9])) if tokens[start].is_number else None
    if not found:
        return None
    written = re.compile(r"(?<![\d.])" + " ?".join(map(re.escape, found[0].split())) + r"(?!\d)")
    form = re.compile(re.sub(r"\d+", r"\\d+", written.pattern))
    places = {
        column.position: frozenset(at for at in table.body if written.search(table.grid.rows[at][column.position]))
        for column in table.columns
        if not column.is_time and any(form.search(row[column.position]) for row in table.grid.rows[:SAMPLE])
    }
    return (start + found[0].count(" ") + 1, places) if places else None


def column_at(tokens: Sequence[Token], start: int, table: Table) -> ColumnName | None:
    columns = table.columns_by_word.get(tokens[start].lemma, [])
    if not columns:
        return None
    words, end = {tokens[start].lemma}, start + 1
    for at, token in enumerate(tokens[start + 1 : start + MAX_NAME_TOKENS], start + 1):
        if narrowed := [it for it in columns if token.lemma in it.words and token.lemma not in words]:
            columns, end = narrowed, at + 1
            words.add(token.lemma)
        elif token.text not in ("-", "/", "the") and not any(token.lemma in it.asides for it in columns):
            break
    if tokens[start].is_number and (end == start + 1 or not any(words == set(it.words) for it in columns)):
        return None
    # "Grew" and "growth" tell of a change, whether or not a column has it worked out.
    if words <= MEASURES["change"] or (words == {"no"} and not any(it.is_number for it in tokens[end : end + 2])):
        return None
    return ColumnName(end, columns, words, any(words == set(column.words) for column in columns))


def _keys(tokens: Sequence[Token], start: int) -> list[tuple[int, Phrase]]:
    keys: list[tuple[int, Phrase]] = []
    key: Phrase = ()
    for end, token in enumerate(tokens[start : start + 2 * MAX_NAME_TOKENS], start + 1):
        if is_in_names(token):
            key += (token.stem,)
            following = " ".join(it.text for it in tokens[end - 1 : end + 2])
            if not CODE.match(following) or ":" in token.text:  # never half of a score
                keys.append((end, key))
        elif not key or token.text not in MARKS:
            break
    return keys


def _closed(tokens: Sequence[Token], start: int, end: int) -> int:
    texts = [token.text for token in tokens[start : end + 1]]
    return end + (end < len(tokens) and texts[-1] == ")" and "(" in texts)


def _is_grammar(tokens: Sequence[Token], at: int) -> bool:
    """Both "IT" and the "A" of "Plan A" may be names, but "it" and "a" are not."""
    token = tokens[at]
    if token.is_number or token.text == ",":
        return True
    is_capitals = token.written.isupper() and (at > 0 or len(token.text) > 1)
    return (token.lemma in FUNCTION_WORDS or token.text in ("not", "none", "all", "one", "we")) and not is_capitals
