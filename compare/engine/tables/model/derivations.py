"""Finds the columns that are worked out from others, such as a variance."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from compare.engine.tables.model.columns import ColumnModel, Derivation
from compare.engine.tables.model.figures import EPSILON, PERCENT, Figure
from compare.engine.tables.model.words import stem_set

MAX_COLUMNS = 16
MIN_ROWS = 2
DIFFERENCES = stem_set("variance var change difference diff movement overspend underspend gap increase decrease")

Row = Sequence[Figure | None]


def find_derivations(measures: Sequence[ColumnModel], rows: Sequence[Row]) -> dict[int, Derivation]:
    """Of three columns that add up, the derived one is that which is named as a difference, or else the last."""
    found: dict[int, Derivation] = {}
    for column in sorted(measures, key=lambda it: (not it.label.says(DIFFERENCES), -it.position)):
        named = column.label.says(DIFFERENCES) or column.unit == PERCENT
        others = [it for it in measures if it is not column and (named or it.position < column.position)]
        others = [it for it in others if column.position not in getattr(found.get(it.position), "operands", ())]
        for derivation in _possible(column, others):
            fits = (_fits(derivation, column, row) for row in rows)
            if _all_and_enough(fits):
                found[column.position] = derivation
                break
    return found


def _possible(column: ColumnModel, others: Sequence[ColumnModel]) -> Iterator[Derivation]:
    alike = [it.position for it in others if it.summable and it.position < column.position]
    for start in range(len(alike) - 1):
        yield Derivation("sum", tuple(alike[start:]))
    for one, other in permutations(others[:MAX_COLUMNS], 2):
        pair = one.position, other.position
        yield Derivation("difference", pair)
        yield Derivation("ratio", pair)
        yield Derivation("growth" if column.unit == PERCENT else "product", pair)


def _all_and_enough(fits: Iterator[bool | None]) -> bool:
    count = 0
    for fit in fits:
        if fit is False:
            return False
        count += bool(fit)
    return count >= MIN_ROWS


def _fits(derivation: Derivation, column: ColumnModel, row: Row) -> bool | None:
    """None where the row proves nothing."""
    own, parts = row[column.position], [figure for it in derivation.operands if (figure := row[it])]
    if not own or len(parts) < len(derivation.operands) or not parts[1].value:
        return None
    first, second = parts[0].value, parts[1].value
    factor = 100 if column.unit == PERCENT else 1
    value = {
        "sum": sum(it.value for it in parts),
        "difference": first - second,
        "ratio": factor * first / second,
        "growth": factor * (first - second) / abs(second),
        "product": first * second,
    }[derivation.operation]
    # Figures in thousands, or with decimals, were rounded one by one.
    slack = own.step * (1 if own.step != 1 or derivation.operation in ("ratio", "growth") else 0.5)
    if abs(value - own.value) > slack * (1 + EPSILON):
        return False
    return True if abs(own.value) > 2 * slack else None
