"""Small words that are idle in one place and decisive in another."""

from compare.engine.claims.clause import CHANGES, COMPARISONS, EARLIER, EXTREMES, Clause
from compare.engine.claims.language.periods import SPAN_MONTHS
from compare.engine.claims.language.quantities import PERCENT
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.table import Table

PEOPLE = ("people", "learners", "students", "participants", "users", "individuals", "patients", "pupils")
FUNDS = ("incom", "donation")
SECTORS = ("business", "support", "small", "data", "network", "flagship", "bank", "estate", "house", "work")
KINDS = (*SECTORS, "company", "regional", "chain", "portfolio", "struggling", "busy", "good", "poor", "own", "firm")
BODIES = ("council", "charity", "fleet", "hospital", "university", "college", "trust", "library", "museum", "agency")
PLACES = ("department", "warehouse", "plant", "factory", "clinic", "hotel", "school", "service", "centre", "center")
GIVING, GETTING = ("mak", "provid", "offer", "distribut", "deliver"), ("receiv", "get", "secur", "attract", "collect")
PLACING = ("rank", "com", "plac", "finish")


def read_traits(sentence: Clause, table: Table) -> None:
    for before, word, after in sentence.with_neighbours():
        if word.role == "trait":
            is_verb = word.word.endswith("ed") or after.role in ("quantity", "rank", "cell")
            is_idle = before.role in ("rank", "quantity") or (before.role in CHANGES and word.lemma != "pric")
            is_idle |= before.is_measure and not before.columns[0].is_additive  # "CSAT score"
            word.role = "light" if is_verb or is_idle else "occasion"
        elif word.role == "rank" and before.lemma in PLACING and not sentence.of(EXTREMES):
            sentence.insert(sentence.index(word) + 1, Mention("highest", before.tokens))


def read_modifiers(sentence: Clause, table: Table) -> None:
    """An idle word narrows what it stands before in "40 support staff" and "business customers"."""
    for before, word, after in sentence.with_neighbours():
        is_counted = before.role == "quantity" and not before.quantity.unit and after.role in ("column", "cell")
        if word.role == "light" and word.word in KINDS and (is_counted or (after.is_measure and word.word in SECTORS)):
            word.role = "unknown"
        elif before.word in ("the", "our") and _is_the_whole(word, table):
            is_subject = after.role in ("be", "have", "light", "hint", "quantity") or after.word.endswith(
                ("ed", "spent")
            )
            word.role = "light" if is_subject else word.role


def _is_the_whole(word: Mention, table: Table) -> bool:
    """Where the rows are only periods, "the warehouse" can be no part of the table."""
    lists_no_one = all(it.is_numeric or it.is_time for it in table.columns)
    return word.role in ("unknown", "noun") and (word.word in BODIES or (lists_no_one and word.word in PLACES))


def read_givers(sentence: Clause, table: Table) -> None:
    """Grants that "we made" are not those of a table of income, nor are those that "we received" its spending."""
    for subject, verb, _ in sentence.with_neighbours():
        is_ours = subject.word in ("we", "company", *BODIES) or subject.role == "have"
        if is_ours and (name := sentence.after(verb)).role == "cell" and name.lemma in MEASURES["transfer"]:
            ways = {"incom"} if verb.lemma in GIVING else MEASURES["outgoing"] if verb.lemma in GETTING else set()
            verb.role = "unknown" if ways & table.topic else verb.role


def read_unknown_verbs(sentence: Clause, table: Table) -> None:
    """In "the North notched revenue of $1.2m", the measure and its figure say it all."""
    for before, verb, after in sentence.with_neighbours():
        is_verb = verb.role == "unknown" and verb.word.endswith("ed") and (before.role == "cell" or before.word == "we")
        if is_verb and after.is_measure and sentence.just_after(after).role == "of" and not sentence.of("be", "have"):
            verb.role = "light"


def read_per_row(sentence: Clause, table: Table) -> None:
    """With a mean or a price, "each" and "per region" say nothing new."""
    is_price = any("pric" in it.hints or not it.words.isdisjoint({"pric", "cost"}) for it in sentence)
    is_mean = bool(sentence.of("mean"))
    for _, mention, after in sentence.with_neighbours():
        is_row = after.role in ("span", "noun") or (after.role == "column" and not after.is_measure)
        if is_price and mention.word in ("per", "a") and after.word == "unit":
            mention.role = after.role = "light"
        elif mention.word == "per" and is_mean and is_row:
            mention.role = "light"
        if mention.word in ("each", "apiece") and (is_price or is_mean):
            mention.role = "light"


def read_little_words(sentence: Clause, table: Table) -> None:
    for before, mention, after in sentence.with_neighbours():
        following = sentence.after(mention)
        if _is_idle(before, mention, sentence, table):
            mention.role, mention.hints, mention.places = "light", (), {}
        elif mention.word == "within" and after.role == "quantity":
            mention.role = "logic"
        elif mention.lemma == "fall" and after.role == "quantity" and sentence.just_after(after).word == "short of":
            mention.role = "be"
        elif mention.role == "to" and _names_a_receiver(following, table) and not sentence.of("from", "source"):
            mention.role, before.role = "light", "light" if before.lemma == "go" else before.role
        elif mention.word == "raised" and after.quantity.is_money and not sentence.measures:
            mention.role, mention.hints = "hint", FUNDS
        elif mention.role == "to" and (before.role, after.word) in (("down", "a low of"), ("up", "a high of")):
            mention.role = before.role = "light"
        elif mention.word == "bill" and before.is_measure:
            mention.role, mention.hints = "sum", ()  # "the salary bill"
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


def _names_a_receiver(name: Mention, table: Table) -> bool:
    """Freight "to Germany" is not that of a table whose column is Origin."""
    return name.role == "cell" and all(table.columns[position].is_a("receiver") for position in name.places)


def _restates_a_change(word: Mention, sentence: Clause) -> bool:
    """As in "fell by $40,000, or 5%"."""
    figure = sentence.just_after(word)
    is_percent = figure.quantity.unit == PERCENT and sentence.after(figure).role != "of"
    return is_percent and bool(sentence.up_to(word).of(CHANGES))


def _is_idle(before: Mention, mention: Mention, sentence: Clause, table: Table) -> bool:
    match mention.role, mention.word:
        case "unknown" | "hint", "use" | "usage" | "consumption" | "intake" | "activity":
            return before.is_measure
        case "occasion" | "unknown", word if word in PEOPLE:  # "hired five people", of a column of Hires
            return before.role == "quantity" and any(it.word.endswith(("ed", "up")) for it in sentence.measures)
        case "logic", "time" | "times":  # "response time", of a column in hours
            return any(not MEASURES["duration"].isdisjoint({*it.words, *it.asides}) for it in before.columns)
        case "cell", "people":  # "Sales hired 30 people", though a department is called People
            return before.role == "quantity" and mention.text.islower() and len(sentence.of("cell")) > 1
        case "quantity", _:  # the 2 of "tCO2e"
            return before.role == "aside" and mention.tokens[0].glued
        case "unknown", "volume" | "volumes":
            return before.is_measure and not before.columns[0].is_a("money")
        case "logic", "monthly" | "quarterly":
            is_cadence = SPAN_MONTHS[mention.word.removesuffix("ly")] in _cadences(table)
            return is_cadence and bool(sentence.of("mean", "period", EXTREMES))
        case "logic", "so far" | "to date":
            return not table.years and not _cadences(table)
    return mention.role == "to" and before.word in ("belong", "belongs", "assigned")


def read_spans(sentence: Clause, table: Table) -> None:
    """A "$100,000 a month" is no year's figure, and "for the quarter" needs a table that has quarters."""
    for before, span, _ in sentence.with_neighbours():
        months = SPAN_MONTHS.get(span.tokens[-1].stem)
        if months is None or span.role not in ("span", "column") or span.is_measure:
            continue
        is_cadence = months in _cadences(table)
        is_rate = before.word in ("a", "per") and sentence.before(span, {"light", "column"}).role == "quantity"
        is_named = any(it.period.months == months for it in sentence.of("period"))
        is_named_so = any(f"{span.word}ly" in it.words for measure in table.measures for it in measure)
        if is_named_so and before.word in ("a", "per"):
            before.role = span.role = "light"  # "$50 per month" of a Monthly price
        elif span.role == "column" and before.role == "light" and before.quantity.value:
            span.role = "span"  # "over the six months", which are all of the table's
        elif span.role == "span" and before.role == "quantity":
            is_all = is_cadence and sentence.just_before(before).word in ("the", "all")
            if is_all and _period_count(table) == before.quantity.value:
                before.role = "light"
            else:
                span.role = "logic"
        elif is_rate and is_cadence and sentence.of("mean"):
            span.role = "span"
        elif is_rate:
            span.role = "light" if months == 12 and any("salary" in it.hints for it in sentence) else "logic"
        elif months < 12 and _cadences(table) and not is_cadence and not is_named:
            span.role = "logic"


def _period_count(table: Table) -> int:
    return len({column.period for column in table.columns if column.period} or table.axis_periods)


def _cadences(table: Table) -> set[int]:
    periods = [column.period for column in table.columns] + (table.axis or [])[:1]
    return {period.months for period in periods if period and not period.day}
