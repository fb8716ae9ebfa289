"""Cuts a sentence's mentions into clauses that each make one claim, and lends each what it leaves unsaid."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from compare.engine.claims.mentions import Mention

CHANGES = {"up", "down", "flat", "move", "better", "worse", "double", "triple", "halve"}
COMPARISONS = {"more", "less", "level"}
EXTREMES = {"highest", "lowest", "best", "worst", "fastest"}
EARLIER = {"year_before", "period_before", "quarter_before", "month_before"}
PREDICATES = {"quantity"} | CHANGES | COMPARISONS | EXTREMES
FILLING = {"light", "be", "have", "aside", "topic", "span", "only", "pronoun"}


class Clause(list[Mention]):
    def of(self, *roles: str | set[str]) -> list[Mention]:
        wanted = {role for it in roles for role in ([it] if isinstance(it, str) else it)}
        return [mention for mention in self if mention.role in wanted]

    def without(self, *mentions: Mention) -> "Clause":
        return Clause(mention for mention in self if mention not in mentions)

    def before(self, mention: Mention, skipping: set[str] = FILLING) -> Mention | None:
        return next((it for it in reversed(self[: self.index(mention)]) if it.role not in skipping), None)

    def after(self, mention: Mention, skipping: set[str] = FILLING) -> Mention | None:
        return next((it for it in self[self.index(mention) + 1 :] if it.role not in skipping), None)

    def role_before(self, mention: Mention, skipping: set[str] = FILLING) -> str:
        return found.role if (found := self.before(mention, skipping)) else ""

    def role_after(self, mention: Mention, skipping: set[str] = FILLING) -> str:
        return found.role if (found := self.after(mention, skipping)) else ""

    @property
    def measures(self) -> list[Mention]:
        return [mention for mention in self if mention.is_measure]


def clauses_of(mentions: Sequence[Mention]) -> list[Clause]:
    sentence = _without_causes(Clause(mentions))
    if paired := _respectively(sentence):
        return paired
    clauses = [clause for part in _split(sentence, "turn") for clause in _joined(list(_split(part, "joint")))]
    clauses = [half for clause in clauses for half in _one_figure_each(clause)]
    if len(clauses) > 1 and not any(it.of("period") for it in clauses[:-1]) and not clauses[-1].of("base", "from"):
        if (
            clauses[-1][-1].role == "period"
            and not clauses[-1].of(CHANGES)
            and _differ_in_kind(clauses[0], clauses[-1])
        ):
            clauses[0].insert(0, clauses[-1][-1])  # "... had 12 and the South 9 in 2025"
    if len(clauses) > 1 and not clauses[0].of("cell") and sentence[0].word in ("with", "at"):
        clauses[0] += [Mention("joint", ()), *clauses[1].of("cell")[:1]]  # "With 90 workers, Cork is ..."
    for earlier, later in pairwise(clauses):
        _lend(earlier, later)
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
    rest = sentence.without(*marks, *sentence.of("joint"))
    pairs = list(zip(lists[0], quantities, strict=True))
    clauses = []
    for subject, quantity in pairs:
        own = {pairs[0][0]: subject, pairs[0][1]: quantity}
        clauses.append(Clause(own.get(it, it) for it in rest.without(*lists[0][1:], *quantities[1:])))
    return clauses


def _split(clause: Clause, role: str) -> Iterator[Clause]:
    part = Clause()
    for mention, following in zip(clause, [*clause[1:], None], strict=False):
        opens_clause = mention.word == "," and following is not None and following.word in ("and", "or")
        is_break = mention.role == role or (role == "turn" and opens_clause and bool(part.of(PREDICATES)))
        if mention.word == "and" and part.of("between") and len(part.of("period")) == 1:
            part.append(Mention("to", mention.tokens))
        elif mention.role == "base" and role == "joint" and _contrasts_rows(clause, mention):
            yield part
            part = Clause()
        elif is_break:
            if part:
                yield part
            part = Clause()
        elif part or not (mention.word == "or" and following and following.role == "quantity"):
            part.append(mention)
    if part:
        yield part


def _one_figure_each(clause: Clause) -> list[Clause]:
    """ "A profit of $4m on revenue of $40m" and "$4m from 12 stores" each give two measures."""
    quantities = clause.of("quantity")
    if len(quantities) != 2 or clause.of(CHANGES, COMPARISONS, EXTREMES, "base", "every", "none", "each"):
        return [clause]
    if (noun := clause.after(quantities[0])) and noun.role == "column" and not noun.is_measure:
        return [clause]
    first, second = map(clause.index, quantities)
    for at in range(first + 1, second):
        if clause[at].word in ("on", "from", "across", "in", "at", "through") or (
            clause[at].hints and clause[at].role != "hint"
        ):
            left, right = Clause(clause[:at]), Clause(clause[at + (not clause[at].hints) :])
            if (
                right.role_before(quantities[1]) != "period"
                and (right.measures or clause[at].hints)
                and not right.of("cell")
            ):
                return [Clause(left + ([] if left.of("period") else right.of("period"))), right]
    return [clause]


def _contrasts_rows(clause: Clause, base: Mention) -> bool:
    """ "12 stores, against 9 in the South" makes two claims."""
    rest = Clause(clause[clause.index(base) :])
    return bool(rest.of("quantity") and (rest.of("cell") or rest.measures))


def _joined(segments: list[Clause]) -> list[Clause]:
    clauses: list[Clause] = []
    waiting = Clause()
    for segment in filter(None, segments):
        if clauses and not waiting and _continues(clauses[-1], segment):
            clauses[-1] += [Mention("joint", ()), *segment]
        elif segment.of(PREDICATES) or (
            segment.of("cell") and segment.of("be") and (clauses or len(segment.of("cell")) > 1)
        ):
            clauses.append(Clause(waiting + segment))
            waiting = Clause()
        else:
            waiting += [*segment, Mention("joint", ())]
    if clauses and waiting and not waiting.of("be", "have"):
        clauses[-1] += [Mention("joint", ()), *waiting[:-1]]
    elif waiting:
        clauses.append(Clause(waiting[:-1]))
    return clauses


def _continues(clause: Clause, segment: Clause) -> bool:
    """ "..., up 24% on 2024" and "At $1.5m, the West had the most" are parts of one claim."""
    if not clause.of("cell", "column", CHANGES, EXTREMES, "sum", "hint"):
        return True
    opening = next((mention for mention in segment if mention.role not in FILLING), None)
    if opening is None or segment.of("cell") or segment.measures:
        return False
    is_change = bool(segment.of(CHANGES, COMPARISONS)) and not clause.of(EXTREMES)
    is_change &= not (clause.of(CHANGES) and segment.of("period") and clause.of("period") and not segment.of("from"))
    return (
        opening.role in {"base", "from", "to", "than"}
        or is_change
        or (opening.role == "at" and bool(clause.of(EXTREMES)))
    )


def _differ_in_kind(first: Clause, last: Clause) -> bool:
    return bool(last.of("cell")) or bool(last.measures and first.measures)


def _lend(earlier: Clause, later: Clause) -> None:
    own_columns = {column for cell in later.of("cell") for column in cell.places}
    is_about_all = bool(later.of("every", "none")) or (later.of("sum") and not later.of("share", "of", "pronoun"))
    than = next(iter(earlier.of(COMPARISONS)), None)
    subjects = Clause(earlier[: earlier.index(than)] if than else earlier).of("cell")
    if earlier.of("be") and not earlier.of(PREDICATES):
        subjects = subjects[:1]
    lent = (
        [] if is_about_all else [cell for cell in subjects if own_columns.isdisjoint(cell.places) or _is_object(later)]
    )
    if not later.of("period") and later.of(PREDICATES):
        periods = earlier.of("period")
        is_change = bool(later.of(CHANGES) and earlier.of(CHANGES))
        for period in periods if is_change else periods[:1] if len(periods) == 1 else []:
            marker = earlier.before(period)
            is_start = marker is not None and marker.role in ("from", "base", "than")
            if is_change or not is_start:
                lent += [marker, period] if marker and is_start else [period]
    is_count = any(later.role_after(it) == "column" for it in later.of("quantity"))
    if not later.measures and not later.of("hint") and later.of(PREDICATES) and not is_count:
        lent += earlier.measures + [it for it in earlier if it.hints and it.role in ("hint", "light")]
        if not later.of(CHANGES, "be", "have", "share", "at", "of", EXTREMES, COMPARISONS) and earlier.of("quantity"):
            later[:0] = earlier.of(CHANGES, "share", "mean") if own_columns else []  # "... and the East 11%"
    lent += earlier.of("hedge")
    if not (own_columns and later.measures):
        lent += earlier.of("unknown", "occasion", "logic")
        lent += [] if later.of("be", "have") else [Mention("logic", it.tokens) for it in earlier.of("not")]
    later[:0] = [*lent, Mention("joint", ())] if lent else []


def _is_object(clause: Clause) -> bool:
    """In "..., ahead of the South", the row that is named is not the subject."""
    return bool(clause.of(COMPARISONS)) and clause.index(clause.of(COMPARISONS)[0]) < clause.index(clause.of("cell")[0])
