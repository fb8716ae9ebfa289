"""Cuts a sentence's mentions into clauses that each make one claim."""

from collections.abc import Iterator

from compare.engine.claims.clause import CHANGES, COMPARISONS, EXTREMES, FILLING, JOINT, PREDICATES, Clause
from compare.engine.claims.ellipsis import fill_in
from compare.engine.claims.mentions import Mention
from compare.engine.claims.rankings import ends_of_range, runner_up

BETWEEN_FIGURES = ("on", "from", "across", "in", "at", "through")


def clauses_of(sentence: Clause) -> list[Clause]:
    sentence = _without_causes(sentence)
    if paired := _respectively(sentence) or ends_of_range(sentence) or runner_up(sentence):
        return paired
    clauses = [
        half
        for part in _split(sentence, "turn")
        for clause in _joined(list(_split(part, "joint")))
        for half in _one_figure_each(clause)
    ]
    fill_in(clauses, sentence)
    return clauses


def _without_causes(sentence: Clause) -> Clause:
    """A reason given for a figure is no part of it. Without a figure, the reason is the claim."""
    for cause in sentence.of("cause") if sentence.of("quantity") else ():
        if cause in sentence:
            start = sentence.index(cause)
            end = next((at for at in range(start, len(sentence)) if sentence[at].word in (",", ";")), len(sentence))
            if not Clause(sentence[start:end]).of("quantity"):
                sentence = Clause(sentence[:start] + sentence[end:])
    return sentence


def _respectively(sentence: Clause) -> list[Clause]:
    marks = [mention for mention in sentence if mention.word == "respectively"]
    quantities = sentence.of("quantity")
    lists = [it for it in (sentence.of("cell"), sentence.of("period"), sentence.measures) if len(it) == len(quantities)]
    if not marks or len(quantities) < 2 or len(lists) != 1:
        return []
    (subjects,) = lists
    first = sentence.without(*marks, *sentence.of("joint"), *subjects[1:], *quantities[1:])
    return [
        Clause({subjects[0]: subject, quantities[0]: quantity}.get(it, it) for it in first)
        for subject, quantity in zip(subjects, quantities, strict=True)
    ]


def _split(clause: Clause, role: str) -> Iterator[Clause]:
    part = Clause()
    for mention in clause:
        following = clause.just_after(mention)
        if mention.word == "and" and part.of("between") and len(part.periods) == 1:
            part.append(Mention("to", mention.tokens))
        elif mention.role == role or _ends_part(part, mention, clause, role):
            yield part
            part = Clause()
        elif part or not (mention.word == "or" and following.role == "quantity"):  # "..., or 31% of the total"
            part.append(mention)
    yield part


def _ends_part(part: Clause, mention: Mention, clause: Clause, role: str) -> bool:
    rest = clause.beyond(mention)
    if role == "turn":
        opens_clause = clause.just_after(mention).word in ("and", "or") and mention.role == "joint"
        return mention.word == "," and opens_clause and bool(part.of(PREDICATES))
    # "12 stores, against 9 in the South" makes two claims.
    return mention.role == "base" and bool(rest.of("quantity") and (rest.of("cell") or rest.measures))


def _joined(segments: list[Clause]) -> list[Clause]:
    """A segment that claims nothing belongs to the next one that does, or else to the last."""
    clauses: list[Clause] = []
    waiting = Clause()
    for segment in filter(None, segments):
        cells = segment.of("cell")
        if clauses and not waiting and _continues(clauses[-1], segment):
            clauses[-1] += [JOINT, *segment]
        elif segment.of(PREDICATES) or (cells and segment.of("be") and (clauses or len(cells) > 1)):
            clauses.append(Clause(waiting + segment))
            waiting = Clause()
        else:
            waiting += [*segment, JOINT]
    if clauses and waiting and not waiting.of("be", "have"):
        clauses[-1] += [JOINT, *waiting[:-1]]
    elif waiting:
        clauses.append(Clause(waiting[:-1]))
    return clauses


def _continues(clause: Clause, segment: Clause) -> bool:
    """Both "..., up 24% on 2024" and "At $1.5m, the West had the most" are one claim."""
    if not clause.of("cell", "column", CHANGES, EXTREMES, "sum", "hint"):
        return True
    opening = next((mention.role for mention in segment if mention.role not in FILLING), None)
    if opening is None or segment.of("cell") or segment.measures:
        return False
    if opening in ("base", "from", "to", "than"):
        return True
    if clause.of(EXTREMES):
        return opening == "at" or (opening == "quantity" and segment[0].word == "for" and not clause.of("quantity"))
    is_another_change = clause.of(CHANGES) and clause.periods and segment.periods and not segment.of("from")
    return bool(segment.of(CHANGES, COMPARISONS)) and not is_another_change


def _one_figure_each(clause: Clause) -> list[Clause]:
    """Both "a profit of $4m on revenue of $40m" and "$4m from 12 stores" give two measures."""
    quantities = clause.of("quantity")
    if len(quantities) != 2 or clause.of(CHANGES, COMPARISONS, EXTREMES, "base", "every", "none", "each"):
        return [clause]
    first, second = quantities
    if clause.after(first).role == "column" and not clause.after(first).is_measure:
        return _count_and_total(clause, first, second)
    is_definite = clause.just_before(first).role in ("cell", "pronoun") or clause.just_before(first).word in (
        "our",
        "the",
    )
    for word in clause.beyond(first).up_to(second):
        is_verb = bool(word.hints) and word.role == "light" and is_definite
        left, right = clause.up_to(word), Clause([word] * is_verb + clause.beyond(word))
        has_own_measure = is_verb or (word.word in BETWEEN_FIGURES and right.measures)
        if has_own_measure and right.before(second).role != "period" and not right.of("cell"):
            return [Clause(left + ([] if left.periods else right.of("period"))), right]
    return [clause]


def _count_and_total(clause: Clause, count: Mention, total: Mention) -> list[Clause]:
    """As in "six invoices worth a total of £50,000"."""
    word = clause.before(total, FILLING | {"of"})
    if word.word not in ("a total of", "totalling", "totaling", "combined") or count.quantity.unit:
        return [clause]
    if clause.beyond(total).of("cell", "period", "column") or clause.of("not", "only"):
        return [clause]
    counted = clause.up_to(word)
    return [counted, Clause([*counted.of("cell", "period"), word, *clause.beyond(word)])]
