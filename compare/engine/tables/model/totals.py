"""Finds the rows that total others, by their arithmetic as well as by their labels."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from compare.engine.tables.model.figures import EPSILON, PERCENT, Figure

# These labels settle it. Those that only suggest it may be names, as in "Total Fitness Ltd" and "All Saints".
TOTAL = re.compile(
    r"(?:(?:grand|sub|overall)[- ]?)?(?:totals?|sum|overall|all|summe|gesamt(?:summe)?|totaal|totale)(?: \(.*\))?\W*"
    r"|.+\W(?:sub-?)?total\W*|sub-? ?total\W.+",
    re.IGNORECASE,
)
MAYBE_TOTAL = re.compile(
    r"(?:totals?|all|net|gross|overall|whole)\b.*|.*\b(?:total|overall|profit|surplus|deficit|ebitda?|wide)\b.*",
    re.IGNORECASE,
)
MEMO = re.compile(
    r"\W*(?:of which|o/w|memo)\b.*|national(?: figure| rate)?|(?:.+ )?(?:average|mean|median|benchmark)(?: \(.*\))?",
    re.IGNORECASE,
)
ALL_ROWS = re.compile(r"(?:(?:Total|Overall|Whole) \w+|All [a-z ]+|.+[ -](?:[Oo]verall|wide))")
MAX_SEARCHED_ROWS = 500  # in a longer table, a total with no such label is looked for only at the ends
DIGITS_OF_PROOF = 3.5  # how many matching digits show a total that no label suggests
NEAR = 0.25

Row = Sequence[Figure | None]


@dataclass(frozen=True)
class Total:
    parts: tuple[int, ...]  # the rows that it adds, which may be subtotals
    less: tuple[int, ...] = ()  # those that it takes away, as a profit does costs
    adds_up: bool = True  # False where its label calls it a total, and its figures are not that of its parts


def find_totals(labels: Sequence[str], rows: Sequence[Row], skipped: frozenset[int]) -> dict[int, Total]:
    """`rows` hold the figures of the summable columns."""
    totals: dict[int, Total] = {}
    listed = [at for at in range(len(rows)) if at not in skipped]
    stack: list[int] = []  # the rows so far that no total has taken in
    for at in listed:
        # Among the rows, "All" may be a value like any other.
        is_certain = bool(TOTAL.fullmatch(labels[at])) and (labels[at].lower() != "all" or at == listed[-1])
        is_suggested = is_certain or not labels[at] or bool(MAYBE_TOTAL.fullmatch(labels[at]))
        total = None
        if is_suggested or len(rows) <= MAX_SEARCHED_ROWS or at == listed[-1]:
            options = _options(stack, totals, is_suggested)
            needed = 0 if is_certain else 0.5 if is_suggested and labels[at] else DIGITS_OF_PROOF
            needed -= 1 if at == listed[-1] and needed > 1 else 0
            total = next((it for it in options if _proof(rows[at], it, rows, is_suggested) > needed), None)
        if not total and at == listed[-1] and len(stack) > 1 and not any(rows[at]) and ALL_ROWS.fullmatch(labels[at]):
            total = Total(tuple(stack))  # of rates, which prove nothing
        if not total and stack and (is_certain or labels[at].lower().startswith("total ")):
            parts = tuple(stack[_after_last_total(stack, totals) :] or stack)
            if is_certain or (len(parts) > 1 and _is_near(rows[at], parts, rows)):
                total = Total(parts, adds_up=not any(rows[at]))
        if total:
            totals[at] = total
            del stack[len(stack) - len(total.parts) - len(total.less) :]
        stack.append(at)
    if len(stack) > 2 and stack[0] not in totals:
        label, total = labels[stack[0]], Total(tuple(stack[1:]))
        adds_up = _proof(rows[stack[0]], total, rows, True) > (0.5 if MAYBE_TOTAL.fullmatch(label) else DIGITS_OF_PROOF)
        if adds_up or TOTAL.fullmatch(label):
            totals[stack[0]] = Total(total.parts, adds_up=adds_up)
    return totals


def _after_last_total(stack: Sequence[int], totals: dict[int, Total]) -> int:
    return next((at + 1 for at in reversed(range(len(stack))) if stack[at] in totals), 0)


def _options(stack: Sequence[int], totals: dict[int, Total], is_suggested: bool) -> Iterator[Total]:
    """A total takes in a run of the rows just above it."""
    own = _after_last_total(stack, totals)
    starts = [own, 0, own - 1, *(range(len(stack)) if is_suggested and len(stack) < 60 else ())]
    for start in dict.fromkeys(it for it in starts if 0 <= it < len(stack) - (not is_suggested or it != own)):
        yield Total(tuple(stack[start:]))
        if is_suggested and start + 1 < len(stack):
            yield Total((stack[start],), tuple(stack[start + 1 :]))


def _proof(own: Row, total: Total, rows: Sequence[Row], is_suggested: bool) -> float:
    """How many digits bear the total out. A variance's sign may be turned, so a suggested total may miss a column."""
    digits, misses, hits = 0.0, 0, 0
    for column, figure in enumerate(own):
        terms = [(sign, rows[at][column]) for sign, ats in ((1, total.parts), (-1, total.less)) for at in ats]
        values = [sign * it.value for sign, it in terms if it]
        if not figure or figure.unit == PERCENT or not values:
            continue
        slack = figure.step * (math.ceil(math.sqrt(len(values)) / 2) if is_suggested or figure.step != 1 else 0)
        off = abs(math.fsum(values) - figure.value)
        if off > slack + EPSILON * abs(figure.value):
            misses += not min(values) < figure.value < max(values)  # a column of averages, though not named so
            if not is_suggested:
                return 0
        elif figure.value and figure.step:
            hits += 1
            grain = math.gcd(*(round(it / figure.step) for it in values)) * figure.step
            digits += math.log10(1 + abs(figure.value) / max(grain, 4 * off, figure.step))
    return digits if not misses or (total.less and hits > misses) else 0


def _is_near(own: Row, parts: Sequence[int], rows: Sequence[Row]) -> bool:
    for column, figure in enumerate(own):
        if figure and figure.value:
            added = math.fsum(it.value for at in parts if (it := rows[at][column]))
            return abs(added - figure.value) <= NEAR * abs(figure.value)
    return False
