"""Settles the mentions whose meaning depends on their neighbours."""

from dataclasses import replace

from compare.engine.claims.clauses import CHANGES, COMPARISONS, EXTREMES, Clause
from compare.engine.claims.language.quantities import POINTS, TIMES, Quantity
from compare.engine.claims.language.vocabulary import BOUNDS, phrase_at
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import columns_named
from compare.engine.claims.table import Table

NOTHING = Mention("joint", ())


def in_context(mentions: list[Mention], table: Table) -> Clause:
    sentence = Clause(mentions)
    for rule in (_loosened_multiples, _numbered_rows, _everyday_senses):
        rule(sentence, table)
    return sentence


def _neighbours(sentence: Clause) -> list[tuple[Mention, Mention, Mention]]:
    return list(zip([NOTHING, *sentence], sentence, [*sentence[1:], NOTHING], strict=False))


def _loosened_multiples(sentence: Clause, table: Table) -> None:
    """ "More than doubled", "nearly tripled", "double that of the South"."""
    for word in sentence.of("double", "triple", "halve"):
        at = sentence.index(word)
        for start in range(max(0, at - 2), at):
            tokens = [token for mention in sentence[start:at] for token in mention.tokens]
            if (found := phrase_at(tokens, 0, BOUNDS)) and found[0] == len(tokens):
                word.quantity.bound = found[1]
                del sentence[start:at]
                break
        if word.word in ("double", "triple") and sentence.role_before(word, {"light"}) == "be":
            word.role = "quantity"
            word.quantity = Quantity(2 + (word.word == "triple"), 0, TIMES, bound=word.quantity.bound or "fraction")


def _numbered_rows(sentence: Clause, table: Table) -> None:
    """In "store 12" and "week 3", the number names a row."""
    for number in sentence.of("quantity"):
        name = sentence.before(number, set())
        if name and name.word in ("number", "no", "id"):
            name = sentence.before(name, set()) if name.role != "column" else name
        if not name or not any(it.is_numeric for it in name.columns) or name.role != "column" or number.quantity.unit or number.quantity.bound or number.quantity.scaled:
            continue
        columns = [it for it in name.columns if it.is_identifier] or columns_named(name, sentence)
        if len(columns) != 1 or not (columns[0].is_identifier or columns[0].position == 0 or columns[0].is_a("axis")):
            continue
        (column,) = columns
        rows = frozenset(row for row in table.body if table.grid.rows[row][column.position] == number.text)
        if not rows and column.is_identifier:
            number.role = "unknown"
        elif rows:
            start, end = sentence.index(name), sentence.index(number) + 1
            tokens = [token for mention in sentence[start:end] for token in mention.tokens]
            sentence[start:end] = [Mention("cell", tokens, {column.position: rows}, columns=[column])]


def _everyday_senses(sentence: Clause, table: Table) -> None:
    for before, mention, after in _neighbours(sentence):
        following = sentence.after(mention) or NOTHING
        if mention.role == "quantity" and mention.quantity.is_ordinal and following.role in EXTREMES:
            mention.role = "rank"
        elif mention.word == "out of" and after.word == "stock":
            mention.role, mention.quantity = "quantity", Quantity(0, 0)
        elif mention.role == "cell" and mention.word.endswith("ed") and after.role == "quantity" and before.role != "be":
            mention.role = "unknown"  # "closed 2 stores" tells of a deed, not of a status
        elif mention.role == "none" and after.is_measure and not any(it.is_identifier for it in after.columns):
            mention.role, mention.quantity = "quantity", Quantity(0, 0)
        elif mention.word == "per" and (after.role == "span" or (after.role == "column" and not after.is_measure)) and sentence.of("mean"):
            mention.role = "light"
        elif mention.word in ("monthly", "quarterly") and _is_cadence(mention.word, table):
            mention.role = "light" if sentence.of("mean", "period", EXTREMES) else mention.role
        elif mention.role == "move" and sentence.of(COMPARISONS):
            mention.role = "be"  # "went over budget"
        elif mention.word == "each" and sentence.of("mean"):
            mention.role = "light"
        elif mention.word in ("point", "points") and mention.role != "column" and before.role == "quantity" and not before.quantity.unit:
            mention.role = "light"
            if any(it.unit == "%" for name in sentence.measures for it in name.columns):
                before.quantity = replace(before.quantity, unit=POINTS)
        elif mention.word == "over" and following.role in ("period", "year_before", "period_before", "quarter_before", "month_before"):
            mention.role = "base" if sentence.of(CHANGES) else "light"
        elif mention.word == "from" and following.role == "cell":
            mention.role = "source"
        elif mention.word == "to" and before.word in ("belongs", "belong", "assigned"):
            mention.role = "light"
        elif mention.role == "sum" and mention.word == "across" and after.role == "quantity" and (sentence.after(after) or NOTHING).role == "column":
            mention.role = "turn"
            sentence.insert(sentence.index(after), Mention("be", ()))
        elif mention.role == "highest" and mention.word in ("led", "leads") and after.role == "by":
            mention.role = "unknown"
        elif mention.role == "light" and mention.word == "any" and sentence.of(COMPARISONS):
            _than_any_other(sentence, mention, after)


def _than_any_other(sentence: Clause, word: Mention, after: Mention) -> None:
    comparative = sentence.of(COMPARISONS)[0]
    if after.word == "other" and comparative.role != "level":
        comparative.role = "highest" if comparative.role == "more" else "lowest"
        for mention in (after, *sentence.of("than")):
            mention.role = "light"


def _is_cadence(word: str, table: Table) -> bool:
    periods = [column.period for column in table.columns] + (table.axis or [])[:1]
    return any(it and not it.day and it.months == (1 if word == "monthly" else 3) for it in periods)
