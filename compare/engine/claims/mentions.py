"""Reads a sentence as a row of mentions: of cells, columns, periods, quantities, and words with a known role."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from compare.engine.claims.columns import Column
from compare.engine.claims.language.periods import Period, period_at
from compare.engine.claims.language.quantities import CURRENCIES, Quantity, quantity_at
from compare.engine.claims.language.tokens import Token, tokens_of
from compare.engine.claims.language.vocabulary import (
    FUNCTION_WORDS,
    HINTS,
    MEASURES,
    ROLES,
    SYNONYMS,
    UNIT_NAMES,
    phrase_at,
)
from compare.engine.claims.naming import code_at, column_at, name_at, part_of_name_at
from compare.engine.claims.table import Places, Table

EVERYDAY = {"light", "noun", "trait", "span", "occasion"}
PEOPLE = {"employe", "person", "staff", "worker", "colleagu"}
RANKS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5}
YEAR = re.compile(r"\d{4}")
NOUN_ENDING, DOER_ENDING = re.compile("[ts]?ion|t?[ae]nc[ey]?|e?ment|ing"), re.compile(".?[eo]r")
BEFORE_A_YEAR = {"in", "for", "during", "since"}
BEFORE_A_MONTH = BEFORE_A_YEAR | {"from", "to", "of", "and", "between", "than", "on", "by", "until"}
HARMLESS_MARKS = set(".!\"'“”‘’-#*_")


@dataclass(eq=False)
class Mention:
    role: str  # "cell", "column", "period", "quantity", "rank", "unknown", or a role of the vocabulary
    tokens: Sequence[Token]
    places: Places = field(default_factory=dict)
    is_partial: bool = False  # only a part of the cell's text is given
    columns: list[Column] = field(default_factory=list)
    words: set[str] = field(default_factory=set)  # the words of those columns that it stands for
    period: Period = field(default_factory=Period)
    quantity: Quantity = field(default_factory=lambda: Quantity(0, 0))
    hints: Sequence[str] = ()

    @property
    def text(self) -> str:
        return "".join(("" if token.glued else " ") + token.written for token in self.tokens).strip()

    @cached_property
    def word(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @property
    def lemma(self) -> str:
        """That of its first word."""
        return self.tokens[0].lemma if self.tokens else ""

    @property
    def rows(self) -> frozenset[int]:
        return frozenset().union(*self.places.values())

    @property
    def positions(self) -> set[int]:
        return {column.position for column in self.columns}

    @property
    def is_everyday(self) -> bool:
        """True of "operates", which is a part of "Operating cost" but no attempt to name it."""
        return ROLES.get(tuple(token.lemma for token in self.tokens)) in EVERYDAY

    @property
    def is_measure(self) -> bool:
        return self.role == "column" and any(it.is_numeric and not it.is_identifier for it in self.columns)


def mentions_of(tokens: Sequence[Token], table: Table) -> list[Mention]:
    mentions, at = [], 0
    while at < len(tokens):
        mention = max(_readings(tokens, at, table), key=lambda reading: len(reading.tokens))
        at += len(mention.tokens)
        if mention.role != "unknown" or mention.word not in HARMLESS_MARKS:
            mentions.append(mention)
    return mentions


def names_a_row(text: str, table: Table) -> bool:
    return any(mention.role == "cell" for mention in mentions_of(tokens_of(text), table))


def _readings(tokens: Sequence[Token], at: int, table: Table) -> Iterator[Mention]:
    """The longest wins, and of equally long ones the first."""
    role, hint = phrase_at(tokens, at, ROLES), phrase_at(tokens, at, HINTS)
    is_plain = not role or role[1] in EVERYDAY | {"hedge", "base"}
    if term := phrase_at(tokens, at, table.glossary):
        yield naming(tokens[at : term[0]], term[1])
    if (period := period_at(tokens, at)) and _is_period(tokens, at, period[0], table):
        yield Mention("period", tokens[at : period[0]], period=period[1])
    column, name = column_at(tokens, at, table), name_at(tokens, at, table)
    if column and column.is_whole:
        yield Mention("column", tokens[at : column.end], columns=column.columns, words=column.words)
    if name:
        yield Mention("cell", tokens[at : name[0]], places=name[1])
    if role and role[1] == "noun":  # "units" is sooner Quantity than a part of Unit cost
        yield from _by_synonym(tokens, at, table)
    if column and (column.end > at + 1 or is_plain or _is_in_header(tokens[at], column.columns)):
        yield Mention("column", tokens[at : column.end], columns=column.columns, words=column.words)
    if (quantity := quantity_at(tokens, at)) and not _ends_in_a_year(tokens, at, quantity[0], table):
        yield Mention("quantity", tokens[at : quantity[0]], quantity=quantity[1])
    if tokens[at].text in RANKS:
        yield Mention("rank", tokens[at : at + 1], quantity=Quantity(RANKS[tokens[at].text], 1))
    yield from (it for it in _by_synonym(tokens, at, table) if is_plain or len(it.tokens) > 1)
    if is_plain and (kin := [column for column in table.columns if _is_derived(column, tokens[at])]):
        yield naming(tokens[at : at + 1], kin)
    if role and role[1] != "occasion":
        yield Mention(role[1], tokens[at : role[0]], hints=hint[1] if hint and hint[0] == role[0] else ())
    if hint:
        yield Mention("hint", tokens[at : hint[0]], hints=hint[1])
    yield from _by_one_word(tokens[at], table)
    if role:
        yield Mention(role[1], tokens[at : role[0]])
    if part := part_of_name_at(tokens, at, table) or code_at(tokens, at, table):
        yield Mention("cell", tokens[at : part[0]], places=part[1], is_partial=True)
    yield Mention("unknown", tokens[at : at + 1])


def naming(tokens: Sequence[Token], columns: list[Column]) -> Mention:
    return Mention("column", tokens, columns=columns, words={word for column in columns for word in column.words})


def _by_synonym(tokens: Sequence[Token], at: int, table: Table) -> Iterator[Mention]:
    if not (found := phrase_at(tokens, at, SYNONYMS)):
        return
    end, words = found
    if tokens[at].text == "sales" and words.isdisjoint(table.columns_by_word):  # with no revenue, sales are units
        words = words | MEASURES["sold"]
    is_status = words & MEASURES["status"] and not any(_is_derived(column, tokens[at]) for column in table.columns)
    names = [table.names_by_lemma[word] for word in words if word in table.names_by_lemma]
    # What was spent is no Cost centre.
    columns = [
        it for it in table.columns if not words.isdisjoint(it.words) and (it.is_numeric or not words & MEASURES["cost"])
    ]
    if columns:
        yield Mention("column", tokens[at:end], columns=columns, words=set(words))
    elif words & MEASURES["cost"] and table.outgoings:
        yield naming(tokens[at:end], table.outgoings)
    elif len(names) == 1 and (table.rows_are_measures or is_status):
        yield Mention("cell", tokens[at:end], places=names[0])


def _by_one_word(token: Token, table: Table) -> Iterator[Mention]:
    if token.lemma in PEOPLE and any(column.is_a("personal") for column in table.columns):
        yield from (naming([token], [it]) for it in table.columns if "nam" in (*it.words, *it.asides))
    spellings = {token.lemma, UNIT_NAMES.get(token.lemma)}
    if token.lemma not in FUNCTION_WORDS and (owners := [it for it in table.columns if it.asides & spellings]):
        yield Mention("aside", [token], columns=owners)
    if token.lemma in table.topic:
        yield Mention("topic", [token])


def _is_in_header(token: Token, columns: list[Column]) -> bool:
    """Beside a column called "Amount raised", what "raised $90,000" did not rise."""
    return token.text.endswith("ed") and any(token.text in column.header.lower() for column in columns)


def _is_derived(column: Column, token: Token) -> bool:
    """A manager manages, and what is complete has reached completion."""
    root = token.lemma[:-1] if token.lemma.endswith(("t", "y")) else token.lemma
    ending = NOUN_ENDING if column.is_numeric else DOER_ENDING
    return len(root) > 2 and any(word.startswith(root) and ending.fullmatch(word, len(root)) for word in column.words)


def _ends_in_a_year(tokens: Sequence[Token], start: int, end: int, table: Table) -> bool:
    """In "up 5% over 2024", "over 2024" is no quantity."""
    return end > start + 1 and bool(YEAR.fullmatch(tokens[end - 1].text)) and _is_period(tokens, end - 1, end, table)


def _is_period(tokens: Sequence[Token], start: int, end: int, table: Table) -> bool:
    token, before = tokens[start], tokens[start - 1].text if start else ""
    if end > start + 1:
        return True
    if token.text in ("may", "mar", "march"):
        return before in BEFORE_A_MONTH or token.written[0].isupper()
    if not YEAR.fullmatch(token.text):
        return True
    if before in CURRENCIES or ((quantity := quantity_at(tokens, start)) and quantity[0] > end):
        return False
    # "2000 units" and "a headcount of 2000" are no years, but "2025 revenue" is.
    return before in BEFORE_A_YEAR or any(abs(year - int(token.text)) <= 10 for year in table.years)
