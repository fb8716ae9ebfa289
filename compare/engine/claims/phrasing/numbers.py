"""Numbers that are no claim, and claims that are written without a number."""

from dataclasses import replace

from compare.engine.claims.clause import CHANGES, COMPARISONS, EXTREMES, Clause
from compare.engine.claims.language.quantities import PERCENT, POINTS, TIMES, Quantity
from compare.engine.claims.language.vocabulary import BOUNDS, phrase_at
from compare.engine.claims.mentions import Mention
from compare.engine.claims.table import Table

SIDES_OF_ZERO = {"loss": "below", "unprofitable": "below", "profitable": "above"}


def read_pointers(sentence: Clause, table: Table) -> None:
    """The 2 of "Figure 2" is no claim."""
    for _, word, number in sentence.with_neighbours():
        is_pointer = word.role == "pointer" or (word.role == "light" and word.word in ("table", "figure"))
        if is_pointer and number.role == "quantity" and number.text.replace(".", "").isdecimal():
            word.role = number.role = "light"
        elif word.role == "pointer":
            word.role = "unknown"


def read_loosened_multiples(sentence: Clause, table: Table) -> None:
    """As in "more than doubled" and "was nearly triple that of the South"."""
    for word in sentence.of("double", "triple", "halve"):
        at = sentence.index(word)
        for start in range(max(0, at - 2), at):
            tokens = [token for mention in sentence[start:at] for token in mention.tokens]
            if (found := phrase_at(tokens, 0, BOUNDS)) and found[0] == len(tokens):
                word.quantity.bound = found[1]
                del sentence[start:at]
                break
        if word.word in ("double", "triple") and sentence.before(word, {"light"}).role == "be":
            word.role = "quantity"
            word.quantity = Quantity(2 + (word.word == "triple"), 0, TIMES, bound=word.quantity.bound or "fraction")


def read_multiples_of_a_row(sentence: Clause, table: Table) -> None:
    """As in "half that of the South" and "twice the size of the South"."""
    for figure in sentence.of("quantity"):
        following = sentence.beyond(figure)
        if figure.word.endswith("half") and [it.word for it in following[:2]] == ["that", "of"]:
            figure.quantity = replace(figure.quantity, value=0.5, unit=TIMES)
        elif figure.quantity.unit == TIMES and [it.word for it in following[:3]] == ["the", "size", "of"]:
            following[1].role = "light" if sentence.measures else following[1].role


def read_whole_table(sentence: Clause, table: Table) -> None:
    """In "the four plants employ 800" and "across four plants", four is no claim, but must be all of them."""
    for before, number, after in sentence.with_neighbours():
        noun = sentence.after(number, {"cell"})
        if number.role != "quantity" or noun.role != "column" or noun.is_measure or number.quantity.unit:
            continue
        is_definite = before.word in ("the", "our", "its", "their", "these", "across")
        is_part = sentence.before(number, {"light"}).role in ("of", "every", "none", "each")
        is_together = before.word == "all" and sentence.just_after(noun).role == "sum"
        if (is_definite and not is_part) or is_together:
            rows = after.rows if after.role == "cell" else table.body
            is_all = len(table.groups(noun.columns[0].position, rows)) == number.quantity.value
            number.role = "light" if is_all else "logic"


def read_any_other(sentence: Clause, table: Table) -> None:
    """More than any other is the most."""
    for _, word, after in sentence.with_neighbours():
        is_anyone_else = word.word in ("anyone", "anybody", "anywhere", "everyone") and after.word == "else"
        if is_anyone_else or (word.word in ("any", "every", "all") and after.word == "other"):
            for comparative in sentence.of("more", "less")[:1]:
                comparative.role = "highest" if comparative.role == "more" else "lowest"
                for mention in (word, after, *sentence.of("than")):
                    mention.role = "light"


def read_losses(sentence: Clause, table: Table) -> None:
    """A loss is a profit below zero."""
    profits = [measure for measure in table.measures if measure[0].is_a("profit") and measure[0].is_additive]
    words = [mention for mention in sentence.of("unknown") if mention.word in SIDES_OF_ZERO]
    amounts = sentence.of("quantity")
    is_plain = not sentence.of(CHANGES, COMPARISONS, EXTREMES) and not any(it.quantity.bound for it in amounts)
    if len(profits) == len(words) == 1 and is_plain:
        (word,) = words
        word.role, word.columns, word.words = "column", profits[0], set(profits[0][0].words)
        if word.word == "loss" and len(amounts) == 1 and sentence.after(word, {"of"}) is amounts[0]:
            amounts[0].quantity.value *= -1
        elif word.word == "loss" and amounts:
            word.role = "unknown"
        else:
            zero = Quantity(0, 0, bound=SIDES_OF_ZERO[word.word])
            sentence.insert(sentence.index(word) + 1, Mention("quantity", word.tokens, quantity=zero))


def read_figures(sentence: Clause, table: Table) -> None:
    """Reads "no returns" as 0, "2nd largest" as a rank, and the points of a rate as percentage points."""
    for before, mention, after in sentence.with_neighbours():
        is_zero = mention.role == "none" and after.is_measure and sentence.just_after(after).role not in ("be", "have")
        if is_zero or (mention.word == "out of" and after.word == "stock"):
            mention.role, mention.quantity = "quantity", Quantity(0, 0)
        elif mention.role == "quantity" and mention.quantity.is_ordinal and after.role in EXTREMES:
            mention.role = "rank"
        elif mention.word in ("point", "points") and mention.role == "unknown" and before.role == "quantity":
            is_rate = any(column.unit == PERCENT for name in sentence.measures for column in name.columns)
            mention.role = "light" if sentence.of(CHANGES, COMPARISONS) or not is_rate else mention.role
            before.quantity = replace(before.quantity, unit=POINTS if is_rate else before.quantity.unit)
