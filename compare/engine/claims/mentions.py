"""Reads a sentence as a row of mentions: of cells, columns, periods, quantities, and words with a known role."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from compare.engine.claims.columns import Column
from compare.engine.claims.language.periods import Period, period_at
from compare.engine.claims.language.quantities import Quantity, quantity_at
from compare.engine.claims.language.tokens import Token, tokens_of
from compare.engine.claims.language.vocabulary import FUNCTION_WORDS, HINTS, ROLES, SYNONYMS, phrase_at
from compare.engine.claims.naming import code_at, column_at, name_at, part_of_name_at
from compare.engine.claims.table import Places, Table

EVERYDAY = {"light", "noun", "span", "occasion"}
PEOPLE = {"employe", "person", "staff", "worker", "colleagu"}
RANKS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5}
YEAR = re.compile(r"\d{4}")
BEFORE_A_PERIOD = {"in", "for", "during", "since", "from", "to", "of", "and", "between", "than", "on", "by", "until"}
HARMLESS_MARKS = set(".!\"'“”‘’-#*_")


@dataclass(eq=False)
class Mention:
    role: str  # "cell", "column", "period", "quantity", "rank", "unknown", or a role of the vocabulary
    tokens: Sequence[Token]
    places: Places = field(default_factory=dict)
    is_partial: bool = False  # only a part of the cell's text is given
    columns: list[Column] = field(default_factory=list)
    words: set[str] = field(default_factory=set)  # the words of those columns that it stands for
    period: Period = Period()
    quantity: Quantity = field(default_factory=lambda: Quantity(0, 0))
    hints: Sequence[str] = ()

    @property
    def text(self) -> str:
        return "".join(("" if token.glued else " ") + token.written for token in self.tokens).strip()

    @property
    def word(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @property
    def rows(self) -> frozenset[int]:
        return frozenset().union(*self.places.values())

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
    if term := phrase_at(tokens, at, table.glossary):
        words = {word for column in term[1] for word in column.words}
        yield Mention("column", tokens[at : term[0]], columns=term[1], words=words)
    if (period := period_at(tokens, at)) and _is_period(tokens, at, period[0], table):
        yield Mention("period", tokens[at : period[0]], period=period[1])
    column, name = column_at(tokens, at, table), name_at(tokens, at, table)
    if name and not (column and column.is_whole and column.end == name[0]):
        yield Mention("cell", tokens[at : name[0]], places=name[1])
    if column and (column.is_whole or column.end > at + 1 or not role or role[1] in EVERYDAY | {"hedge"}):
        yield Mention("column", tokens[at : column.end], columns=column.columns, words=column.words)
    quantity = quantity_at(tokens, at)
    # In "up 5% over 2024", the year is no quantity.
    if quantity and not (quantity[0] > at + 1 and YEAR.fullmatch(tokens[quantity[0] - 1].text) and _is_period(tokens, quantity[0] - 1, quantity[0], table)):
        yield Mention("quantity", tokens[at : quantity[0]], quantity=quantity[1])
    if tokens[at].text in RANKS:
        yield Mention("rank", tokens[at : at + 1], quantity=Quantity(RANKS[tokens[at].text], 1))
    if (synonym := phrase_at(tokens, at, SYNONYMS)) and (not role or role[1] in EVERYDAY | {"hedge", "base"}):
        if columns := [it for it in table.columns if not synonym[1].isdisjoint(it.words)]:
            yield Mention("column", tokens[at : synonym[0]], columns=columns, words=synonym[1])
        elif rows := [table.names[key] for key in table.names if len(key) == 1 and key[0].removesuffix("e") in synonym[1]]:
            yield Mention("cell" if len(rows) == 1 else "unknown", tokens[at : synonym[0]], places=rows[0])
    if role and role[1] != "occasion":
        yield Mention(role[1], tokens[at : role[0]], hints=hint[1] if hint and hint[0] == role[0] else ())
    if hint:
        yield Mention("hint", tokens[at : hint[0]], hints=hint[1])
    if tokens[at].lemma in PEOPLE and any(it.is_a("personal") for it in table.columns):
        if names := [it for it in table.columns if "nam" in it.words or "nam" in it.asides][:1]:
            yield Mention("column", tokens[at : at + 1], columns=names, words=set(names[0].words))
    if doers := [it for it in table.columns if _is_derived(it, tokens[at])]:
        yield Mention("column", tokens[at : at + 1], columns=doers, words={word for it in doers for word in it.words})
    if tokens[at].lemma not in FUNCTION_WORDS and (owners := [it for it in table.columns if tokens[at].lemma in it.asides]):
        yield Mention("aside", tokens[at : at + 1], columns=owners)
    if tokens[at].lemma in table.topic:
        yield Mention("topic", tokens[at : at + 1])
    if role:
        yield Mention(role[1], tokens[at : role[0]])
    if part := part_of_name_at(tokens, at, table) or code_at(tokens, at, table):
        yield Mention("cell", tokens[at : part[0]], places=part[1], is_partial=True)
    yield Mention("unknown", tokens[at : at + 1])


def _is_derived(column: Column, token: Token) -> bool:
    """A manager manages, and what is complete has reached completion."""
    root = re.escape(re.sub("[ty]$", "", token.lemma))
    ending = "[ts]?ion" if column.is_numeric else ".?[eo]r"
    return len(token.lemma) > 2 and any(re.fullmatch(root + ending, word) for word in column.words)


def _is_period(tokens: Sequence[Token], start: int, end: int, table: Table) -> bool:
    if end > start + 1:
        return True
    token = tokens[start]
    is_introduced = start > 0 and tokens[start - 1].text in BEFORE_A_PERIOD
    if token.text in ("may", "mar", "march"):
        return is_introduced or token.written[0].isupper()
    if not YEAR.fullmatch(token.text):
        return True
    after = tokens[end] if end < len(tokens) else None
    if after and (quantity := quantity_at(tokens, start)) and quantity[0] > end:
        return False
    # "2000 units" and "a headcount of 2000" are no years, but "2025 revenue" is.
    if start and tokens[start - 1].text in ("in", "during", "for", "since"):
        return True
    years = {it.period.year for it in table.columns if it.period} | {it.year for it in table.title.periods}
    years |= {period.year for it in table.columns if it.is_time for period in set(it.periods) if period}
    return any(abs(year - int(token.text)) <= 10 for year in years)
