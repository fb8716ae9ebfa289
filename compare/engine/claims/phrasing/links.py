"""Words that name a row or a column only in some company."""

from compare.engine.claims.clause import EXTREMES, Clause
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.scope import columns_named
from compare.engine.claims.table import Table

YES, NO = {"yes", "y", "true"}, {"no", "n", "false"}
MEETING = ("meet", "hit", "reach", "achiev")


def read_numbered_rows(sentence: Clause, table: Table) -> None:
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


def read_flags(sentence: Clause, table: Table) -> None:
    """Where a column of Yes and No is called Active, "active" names the rows with Yes."""
    for mention in sentence.of("column"):
        column = mention.columns[0]
        if len(mention.columns) == 1 and not any(column.position in cell.places for cell in sentence.of("cell")):
            is_flag = table.grid.rows[0][column.position].casefold() in YES | NO
            if is_flag and set(groups := table.groups(column.position, table.body)) <= YES | NO:
                mention.role = "cell"
                mention.places = {column.position: frozenset().union(*(groups.get(it, ()) for it in YES))}


def read_total_column(sentence: Clause, table: Table) -> None:
    """A column called Total is meant only where no other column and no period is."""
    totals = [column for column in table.columns if column.words == ("total",)]
    words = [it for it in sentence if (it.role == "sum" and not it.columns) or (totals and it.columns == totals)]
    if totals and (sentence.periods or sentence.without(*words).measures):
        for word in words:
            word.role = "sum"
    elif totals and words and sentence.of("cell"):
        words[0].role, words[0].columns, words[0].words = "column", totals, {"total"}


def read_plans(sentence: Clause, table: Table) -> None:
    """A "sales target" is the target, and to meet it is not to stay below it. Within budget is not over it."""
    nouns = [sentence.after(it, {"light", "of", "quantity"}) for it in sentence.of("quantity")]
    is_qualified = sentence.of("not") or any(it.role != "column" or it.is_measure for it in nouns)
    for _, word, after in sentence.with_neighbours():
        plan = sentence.after(word)
        is_plan_of_it = after.is_measure and after.columns[0].is_a("plan") and not word.positions & after.positions
        if word.is_measure and is_plan_of_it:
            word.role = "light"
        elif word.word == "within" and plan.is_measure and plan.columns[0].words == ("budget",):
            word.role = "logic" if is_qualified else "more"
            sentence.insert(sentence.index(word), Mention("not", word.tokens))
        elif word.lemma in MEETING and plan.is_measure and plan.columns[0].is_a("target"):
            word.role = "logic" if is_qualified else "less"
            sentence.insert(sentence.index(word), Mention("not", word.tokens))


def read_deeds(sentence: Clause, table: Table) -> None:
    """To have "closed 2 stores" is a deed, not a status."""
    for before, word, after in sentence.with_neighbours():
        if word.role == "cell" and word.word.endswith("ed") and after.role == "quantity" and before.role != "be":
            word.role = "unknown"


def read_nouns(sentence: Clause, table: Table) -> None:
    """While "the North region" is the North, "12 offices" and "product revenue" speak of something else."""
    for before, noun, after in sentence.with_neighbours():
        if noun.role == "noun":
            is_ranked = sentence.before(noun, {"light", "column"}).role in EXTREMES | {"only"}
            is_counted = before.role == "quantity" and noun.tokens[0].stem in ("unit", "item")
            is_counted &= any(it.is_a("goods") for name in sentence.measures for it in name.columns)
            is_apposed = "cell" in (before.role, after.role) or before.word == "per"
            is_apposed |= before.word in ("the", "this", "a") and bool(sentence.of("cell")) and not after.is_measure
            is_apposed |= noun.word in ("team", "site") and all(it.is_numeric or it.is_time for it in table.columns)
            noun.role = "light" if is_ranked or is_counted or is_apposed else "occasion"


def read_label_as_topic(sentence: Clause, table: Table) -> None:
    """Where the rows are headed Income source and the figures only by their years, those are income."""
    label = table.columns[0]
    if not label.is_numeric and len(table.measures) == 1 and not table.measures[0][0].words:
        for word in sentence.of("column"):
            if word.columns == [label] and word.words <= MEASURES["money"] - set(label.words[-1:]):
                word.role, word.columns, word.words = "topic", [], set()


def read_remainders(sentence: Clause, table: Table) -> None:
    """To have £5,000 of a budget left is to be £5,000 under it."""
    words = [it for it in sentence.of("unknown") if it.word in ("left", "unspent")]
    words += [it for it in sentence.of("be") if it.word == "remaining"]
    if len(words) == len(sentence.of("quantity")) == len(sentence.measures) == 1:
        (amount,), (budget,) = sentence.of("quantity"), sentence.measures
        link = sentence.after(amount, {"light"} | {word.role for word in words})
        if budget.columns[0].words == ("budget",) and link.role == "of" and sentence.after(link) is budget:
            link.role, words[0].role = "less", "light"
