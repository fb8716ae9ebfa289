"""Rewrites as plain extremes what only implies them: a range, and a runner-up."""

from compare.engine.claims.clause import CHANGES, COMPARISONS, EXTREMES, Clause
from compare.engine.claims.language.quantities import Quantity
from compare.engine.claims.mentions import Mention

RANGING = ("rang", "vary")


def ends_of_range(sentence: Clause) -> list[Clause]:
    """To range from 29% to 51% is to have these as the lowest and the highest."""
    if len(sentence) < 5 or sentence.of(CHANGES, COMPARISONS, EXTREMES, "not"):
        return []
    *subject, verb, low, to, high = sentence
    is_range = verb.role == "logic" and verb.lemma in RANGING and to.role == "to"
    if not is_range or sentence.of("quantity") != [low, high] or low.quantity.unit != high.quantity.unit:
        return []
    if low.quantity.value >= high.quantity.value or low.quantity.scaled != high.quantity.scaled:
        return []
    return [
        Clause([Mention(end, verb.tokens), *subject, Mention("be", ()), figure])
        for end, figure in (("lowest", low), ("highest", high))
    ]


def runner_up(sentence: Clause) -> list[Clause]:
    """In "the North sold the most, followed by the South", the South sold the second most."""
    words = [it for it in sentence.of("logic") if it.word == "followed by"]
    if len(words) != 1:
        return []
    first, rest = sentence.up_to(words[0]), sentence.beyond(words[0])
    first = Clause(first[:-1]) if first and first[-1].role == "joint" else first
    named = rest.without(*rest.of("light"))
    if len(named) != 1 or len(first.of(EXTREMES)) != 1 or first.of("joint", "turn", "rank", "not"):
        return []
    leaders = [it for it in first.of("cell") if it.places.keys() == named[0].places.keys()]
    if len(leaders) != 1:
        return []
    second = Clause(named[0] if it is leaders[0] else it for it in first.without(*first.of("quantity")))
    second.insert(second.index(first.of(EXTREMES)[0]), Mention("rank", words[0].tokens, quantity=Quantity(2, 1)))
    return [first, second]
