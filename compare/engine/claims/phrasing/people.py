"""Words for people: those whom the rows list, and those who only did what a column counts."""

from compare.engine.claims.clause import Clause
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention, naming
from compare.engine.claims.table import Table

PRONOUNS = {"nobody": "none", "everyone": "every", "everybody": "every"}
DOERS = ("customers", "clients", "staff", "employees", "users")


def read_listed_people(sentence: Clause, table: Table) -> None:
    """Where each row is a person, "nobody" is no row, and "half of the team" is half of the rows."""
    if not table.people:
        return
    for before, word, after in sentence.with_neighbours():
        is_team = word.role == "noun" and word.word == "team" and sentence.before(word, {"light", "cell"}).role == "of"
        is_no_one = before.word == "no" and word.word == "one" and after.role != "column"
        if word.role == "unknown" and word.word in PRONOUNS:
            word.role = PRONOUNS[word.word]
            sentence.insert(sentence.index(word) + 1, naming(word.tokens, [table.people]))
        elif is_team or is_no_one:
            sentence[sentence.index(word)] = naming(word.tokens, [table.people])
        elif word.lemma == "employ" and word.role == "hint" and not sentence.measures:
            word.role, word.hints = "light", ()


def read_doers(sentence: Clause, table: Table) -> None:
    """In "customers opened 1,390 tickets", or "staff took 300 sick days", the column says it all."""
    first = sentence[0]
    verb = sentence.just_after(first)
    is_deed = verb.is_measure and verb.word.endswith("ed") and sentence.just_after(verb).role == "quantity"
    counted = sentence.just_after(sentence.just_after(verb)) if len(sentence) > 3 else first
    is_their_own = first.is_measure and verb.word in ("took", "logged", "worked") and counted.is_measure
    if first.word in DOERS and (is_their_own or (first.role in ("noun", "unknown") and is_deed)):
        sentence[0] = Mention("light", first.tokens)


def read_counted_people(sentence: Clause, table: Table) -> None:
    """In "1,400 members lapsed", the figure is that of Lapsed, and not that of Members."""
    for before, noun, verb in sentence.with_neighbours():
        is_people = before.role == "quantity" and noun.is_measure and noun.lemma in MEASURES["members"]
        if is_people and verb.is_measure and verb.word.endswith("ed") and not noun.positions & verb.positions:
            sentence[sentence.index(noun)] = Mention("light", noun.tokens)
