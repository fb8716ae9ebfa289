"""Lends each clause what it leaves unsaid: "the North has 12 stores and the South 9"."""

from itertools import pairwise

from compare.engine.claims.clause import CHANGES, COMPARISONS, EXTREMES, JOINT, PREDICATES, Clause
from compare.engine.claims.mentions import Mention


def fill_in(clauses: list[Clause], sentence: Clause) -> None:
    if len(clauses) < 2:
        return
    if _closing_period_covers_all(clauses):
        clauses[0].insert(0, clauses[-1][-1])
    if not clauses[0].of("cell") and sentence[0].word in ("with", "at"):  # "With 90 workers, Cork is ..."
        clauses[0] += [JOINT, *clauses[1].of("cell")[:1]]
    for earlier, later in pairwise(clauses):
        lent = [*_subject(earlier, later), *_periods(earlier, later), *_doubts(earlier, later)]
        lent += _measure(earlier, later) + _divisor(earlier, later)
        later[:0] = [*lent, JOINT, *_verb(earlier, later)]


def _closing_period_covers_all(clauses: list[Clause]) -> bool:
    *others, last = clauses
    if last[-1].role != "period" or last.of("base", "from", CHANGES) or any(clause.periods for clause in others):
        return False
    return bool(last.of("cell") or (last.measures and others[0].measures))


def _subject(earlier: Clause, later: Clause) -> list[Mention]:
    if later.of("every", "none") or (later.of("sum") and not later.of("share", "of", "pronoun")):
        return []
    subjects = (earlier.up_to(earlier.of(COMPARISONS)[0]) if earlier.of(COMPARISONS) else earlier).of("cell")
    if earlier.of("be") and not earlier.of(PREDICATES):  # the second name in "the East is closed" is no subject
        subjects = subjects[:1]
    # Nor is the one in "..., ahead of the South".
    own = (later.up_to(later.of(COMPARISONS)[0]) if later.of(COMPARISONS) else later).of("cell")
    return [cell for cell in subjects if not any(cell.places.keys() & it.places.keys() for it in own)]


def _periods(earlier: Clause, later: Clause) -> list[Mention]:
    if later.periods or not later.of(PREDICATES):
        return []
    marked = [(earlier.before(period), period) for period in earlier.of("period")]
    starts = ("from", "base", "than")
    if later.of(CHANGES) and earlier.of(CHANGES):
        return [it for marker, period in marked for it in ([marker, period] if marker.role in starts else [period])]
    return [period for marker, period in marked if len(marked) == 1 and marker.role not in starts]


def _measure(earlier: Clause, later: Clause) -> list[Mention]:
    ranked = {position for it in earlier.measures for position in it.positions} if earlier.of(EXTREMES) else set()
    if len(ranked) == 1 and later.measures and all(it.positions == ranked for it in later.measures):
        return earlier.measures  # "the most days to fill, at 52 days"
    return earlier.measures + [it for it in earlier.of("hint", "light") if it.hints] if _lacks_measure(later) else []


def _divisor(earlier: Clause, later: Clause) -> list[Mention]:
    """After "Radio cost $40 per lead", "Print cost $50" may be per lead too."""
    is_alike = not later.measures or any(
        it.positions & own.positions for it in earlier.measures for own in later.measures
    )
    words = [it for it in earlier if it.word in ("per", "for every") and it.role in ("per", "logic")]
    return [Mention("logic", it.tokens) for it in words] if is_alike and not later.of("per") else []


def _verb(earlier: Clause, later: Clause) -> list[Mention]:
    """As in "the North grew 24% and the East 11%"."""
    has_verb = later.of(CHANGES, EXTREMES, COMPARISONS, "be", "have", "share", "at", "of")
    is_parallel = _lacks_measure(later) and later.of("cell") and earlier.of("quantity") and not has_verb
    return earlier.of(CHANGES, "share", "mean") if is_parallel else []


def _lacks_measure(clause: Clause) -> bool:
    is_count = any(clause.after(quantity).role == "column" for quantity in clause.of("quantity"))
    return bool(clause.of(PREDICATES)) and not (clause.measures or clause.of("hint") or is_count)


def _doubts(earlier: Clause, later: Clause) -> list[Mention]:
    """A clause that leans on one that is not understood is not understood either."""
    if later.of("cell") and later.measures and later.of("be", "have", "at", CHANGES):
        return earlier.of("hedge")
    negations = [] if later.of("be", "have") else [Mention("logic", it.tokens) for it in earlier.of("not")]
    negations += [Mention("logic", it.tokens) for it in earlier.of("always", "never")]
    return earlier.of("hedge", "unknown", "occasion", "logic") + negations
