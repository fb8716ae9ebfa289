"""Settles the mentions whose meaning depends on their neighbours. Each rule changes the sentence in place."""

from collections.abc import Iterator
from dataclasses import replace

from compare.engine.claims.clause import CHANGES, COMPARISONS, EARLIER, EXTREMES, NOTHING, Clause
from compare.engine.claims.language.periods import SPAN_MONTHS
from compare.engine.claims.language.quantities import PERCENT, POINTS, TIMES, Quantity
from compare.engine.claims.language.vocabulary import BOUNDS, phrase_at
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import columns_named
from compare.engine.claims.table import Table

SIDES_OF_ZERO = {"loss": "below", "unprofitable": "below", "profitable": "above"}
PLACING = ("rank", "com", "plac", "finish")
YES, NO = {"yes", "y", "true"}, {"no", "n", "false"}


def in_context(mentions: list[Mention], table: Table) -> Clause:
    sentence = Clause(mentions)
    rules = (
        _pointers,
        _traits,
        _loosened_multiples,
        _numbered_rows,
        _flags,
        _whole_table,
        _any_other,
        _losses,
        _figures,
        _per_row,
        _little_words,
    )
    for rule in (*rules, _spans, _nouns):
        rule(sentence, table)
    return sentence


def _with_neighbours(sentence: Clause) -> Iterator[tuple[Mention, Mention, Mention]]:
    return zip([NOTHING, *sentence], list(sentence), [*sentence[1:], NOTHING], strict=False)


def _pointers(sentence: Clause, table: Table) -> None:
    """The 2 of "Figure 2" is no claim."""
    for _, word, number in _with_neighbours(sentence):
        is_pointer = word.role == "pointer" or (word.role == "light" and word.word in ("table", "figure"))
        if is_pointer and number.role == "quantity" and number.text.replace(".", "").isdecimal():
            word.role = number.role = "light"
        elif word.role == "pointer":
            word.role = "unknown"


def _traits(sentence: Clause, table: Table) -> None:
    for before, word, after in _with_neighbours(sentence):
        if word.role == "trait":
            is_verb = word.word.endswith("ed") or after.role in ("quantity", "rank", "cell")
            is_idle = before.role in CHANGES | {"rank", "quantity"}
            word.role = "light" if is_verb or is_idle else "occasion"
        elif (
            word.role == "rank"
            and not sentence.of(EXTREMES)
            and before.tokens[:1]
            and before.tokens[0].lemma in PLACING
        ):
            sentence.insert(sentence.index(word) + 1, Mention("highest", before.tokens))


def _loosened_multiples(sentence: Clause, table: Table) -> None:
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


def _numbered_rows(sentence: Clause, table: Table) -> None:
    """In "store 12" and "week 3", the number names a row."""
    for number in sentence.of("quantity"):
        name = sentence.just_before(number)
        if name.word in ("number", "no", "id") and name.role != "column":
            name = sentence.just_before(name)
        if name.role != "column" or not number.text.isdecimal():
            continue
        columns = [it for it in name.columns if it.is_identifier] or columns_named(name, sentence)
        if len(columns) != 1 or not (column := columns[0]).is_numeric:
            continue
        rows = frozenset(row for row in table.body if table.grid.rows[row][column.position] == number.text)
        if rows and (column.is_identifier or column.position == 0 or column.words == ("week",)):
            start, end = sentence.index(name), sentence.index(number) + 1
            tokens = [token for mention in sentence[start:end] for token in mention.tokens]
            sentence[start:end] = [Mention("cell", tokens, {column.position: rows})]
        elif column.is_identifier:
            number.role = "unknown"


def _flags(sentence: Clause, table: Table) -> None:
    """Where a column of Yes and No is called Active, "active" names the rows with Yes."""
    for mention in sentence.of("column"):
        column = mention.columns[0]
        if len(mention.columns) == 1 and not any(column.position in cell.places for cell in sentence.of("cell")):
            is_flag = table.grid.rows[0][column.position].casefold() in YES | NO
            if is_flag and set(groups := table.groups(column.position, table.body)) <= YES | NO:
                mention.role = "cell"
                mention.places = {column.position: frozenset().union(*(groups.get(it, ()) for it in YES))}


def _whole_table(sentence: Clause, table: Table) -> None:
    """In "the four plants employ 800" and "across four plants", four is no claim, but must be all of them."""
    for before, number, after in _with_neighbours(sentence):
        noun = sentence.after(number, {"cell"})
        if number.role != "quantity" or noun.role != "column" or noun.is_measure or number.quantity.unit:
            continue
        is_definite = before.word in ("the", "our", "its", "their", "these", "across")
        is_part = sentence.before(number, {"light"}).role in ("of", "every", "none", "each")
        if is_definite and not is_part:
            rows = after.rows if after.role == "cell" else table.body
            is_all = len(table.groups(noun.columns[0].position, rows)) == number.quantity.value
            number.role = "light" if is_all else "logic"


def _any_other(sentence: Clause, table: Table) -> None:
    """More than any other is the most."""
    for _, word, after in _with_neighbours(sentence):
        if word.word in ("any", "every", "all") and after.word == "other":
            for comparative in sentence.of("more", "less")[:1]:
                comparative.role = "highest" if comparative.role == "more" else "lowest"
                for mention in (word, after, *sentence.of("than")):
                    mention.role = "light"


def _losses(sentence: Clause, table: Table) -> None:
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


def _figures(sentence: Clause, table: Table) -> None:
    for before, mention, after in _with_neighbours(sentence):
        is_zero = mention.role == "none" and after.is_measure and sentence.just_after(after).role not in ("be", "have")
        if is_zero or (mention.word == "out of" and after.word == "stock"):
            mention.role, mention.quantity = "quantity", Quantity(0, 0)
        elif mention.role == "quantity" and mention.quantity.is_ordinal and after.role in EXTREMES:
            mention.role = "rank"
        elif mention.word in ("point", "points") and mention.role == "unknown" and before.role == "quantity":
            is_rate = any(column.unit == PERCENT for name in sentence.measures for column in name.columns)
            mention.role = "light" if sentence.of(CHANGES, COMPARISONS) or not is_rate else mention.role
            before.quantity = replace(before.quantity, unit=POINTS if is_rate else before.quantity.unit)
        elif (
            mention.role == "cell" and mention.word.endswith("ed") and after.role == "quantity" and before.role != "be"
        ):
            mention.role = "unknown"  # "closed 2 stores" tells of a deed, not of a status


def _per_row(sentence: Clause, table: Table) -> None:
    """With a mean or a price, "each" and "per region" say nothing new."""
    is_price = any("pric" in it.hints or not it.words.isdisjoint({"pric", "cost"}) for it in sentence)
    is_mean = bool(sentence.of("mean"))
    for _, mention, after in _with_neighbours(sentence):
        is_row = after.role in ("span", "noun") or (after.role == "column" and not after.is_measure)
        if is_price and (mention.word, after.word) == ("per", "unit"):
            mention.role = after.role = "light"
        elif (mention.word in ("each", "apiece") and (is_price or is_mean)) or (
            mention.word == "per" and is_mean and is_row
        ):
            mention.role = "light"


def _little_words(sentence: Clause, table: Table) -> None:
    for before, mention, after in _with_neighbours(sentence):
        following = sentence.after(mention)
        if _is_idle(before, mention, sentence, table):
            mention.role = "light"
        elif mention.role == "move" and sentence.of(COMPARISONS):
            mention.role = "be"  # "went over budget"
        elif mention.word == "over" and (following.role in EARLIER | {"period"} or after.word == "the"):
            mention.role = "more" if following.is_measure else "base" if sentence.of(CHANGES) else "light"
        elif mention.word == "or" and _restates_a_change(mention, sentence):
            mention.role, before.role = "by", "light" if before.word == "," else before.role
        elif mention.word == "from" and following.role == "cell":
            mention.role = "source"
        elif mention.word in ("led", "leads") and after.role == "by" and sentence.after(after).role != "column":
            mention.role = "unknown"


def _restates_a_change(word: Mention, sentence: Clause) -> bool:
    """As in "fell by $40,000, or 5%"."""
    figure = sentence.just_after(word)
    is_percent = figure.quantity.unit == PERCENT and sentence.after(figure).role != "of"
    return is_percent and bool(sentence.up_to(word).of(CHANGES))


def _is_idle(before: Mention, mention: Mention, sentence: Clause, table: Table) -> bool:
    match mention.role, mention.word:
        case "unknown", "volume" | "volumes":
            return before.is_measure and not before.columns[0].is_a("money")
        case "logic", "monthly" | "quarterly":
            is_cadence = SPAN_MONTHS[mention.word.removesuffix("ly")] in _cadences(table)
            return is_cadence and bool(sentence.of("mean", "period", EXTREMES))
        case "logic", "so far" | "to date":
            return not table.years and not _cadences(table)
    return mention.role == "to" and before.word in ("belong", "belongs", "assigned")


def _spans(sentence: Clause, table: Table) -> None:
    """A "$100,000 a month" is no year's figure, and "for the quarter" needs a table that has quarters."""
    for before, span, _ in _with_neighbours(sentence):
        months = (
            SPAN_MONTHS.get(span.tokens[-1].stem) if span.role in ("span", "column") and not span.is_measure else None
        )
        if months is None:
            continue
        is_cadence = months in _cadences(table)
        is_rate = before.word in ("a", "per") and sentence.before(span, {"light", "column"}).role == "quantity"
        is_named = any(it.period.months == months for it in sentence.of("period"))
        if span.role == "span" and before.role == "quantity":
            is_all = is_cadence and sentence.just_before(before).word in ("the", "all")
            span.role, before.role = (
                ("span", "light") if is_all and _period_count(table) == before.quantity.value else ("logic", "quantity")
            )
        elif is_rate and not (is_cadence and sentence.of("mean")):
            span.role = "light" if months == 12 and any("salary" in it.hints for it in sentence) else "logic"
        elif months < 12 and _cadences(table) and not is_cadence and not is_named:
            span.role = "logic"


def _nouns(sentence: Clause, table: Table) -> None:
    """While "the North region" is the North, "12 offices" and "product revenue" speak of something else."""
    for before, noun, after in _with_neighbours(sentence):
        if noun.role == "noun":
            is_ranked = sentence.before(noun, {"light", "column"}).role in EXTREMES | {"only"}
            is_counted = before.role == "quantity" and noun.tokens[0].stem in ("unit", "item")
            is_counted &= any(it.is_a("goods") for name in sentence.measures for it in name.columns)
            is_apposed = "cell" in (before.role, after.role) or before.word == "per"
            is_apposed |= before.word in ("the", "this", "a") and bool(sentence.of("cell")) and not after.is_measure
            is_apposed |= noun.word == "team" and all(it.is_numeric or it.is_time for it in table.columns)
            noun.role = "light" if is_ranked or is_counted or is_apposed else "occasion"


def _period_count(table: Table) -> int:
    return len({column.period for column in table.columns if column.period} or table.axis_periods)


def _cadences(table: Table) -> set[int]:
    periods = [column.period for column in table.columns] + (table.axis or [])[:1]
    return {period.months for period in periods if period and not period.day}
