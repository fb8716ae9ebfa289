"""Whether a figure bears out a stated quantity. Between plainly right and plainly wrong, there is no verdict."""

import math

from compare.engine.claims.quantities import Quantity
from compare.engine.tables.model.figures import EPSILON

# As shares of the stated value: how far the figure may lie for a yes, and how far it must for a no.
ABOUT, NOT_ABOUT = 0.05, 0.15
FRACTION, NOT_FRACTION = 0.02, 0.1
NEAR, NOT_NEAR = 0.1, 0.2
ROUND_FIGURE = 0.005
COARSE = 0.05


def bears_out(stated: Quantity, actual: float, slack: float = 0) -> bool | None:
    """`slack` is how far the figure itself may be off, as one in a column of thousands is."""
    value = stated.value
    excess = actual - value if abs(actual - value) > EPSILON * max(1, abs(value)) else 0
    share = abs(excess) / abs(value) if value else math.inf if excess else 0
    rounds = abs(excess) <= max(stated.step / 2, slack) * (1 + EPSILON)
    match stated.bound:
        case "above":
            return excess > 0
        case "below":
            return excess < 0
        case "at_least":
            return excess >= 0
        case "at_most":
            return excess <= 0
        case "fraction":
            return _graded(share <= FRACTION, share > NOT_FRACTION)
        case "about":
            rounds_off = abs(excess) <= _round_step(stated) / 2
            is_close = share <= ABOUT and (not stated.step or abs(excess) <= 2 * _round_step(stated))
            return _graded(is_close or (rounds_off and share <= NEAR), share > NOT_ABOUT and not rounds_off)
        case "unclear":
            return None
        case "nearly" | "just_over":
            is_on_its_side = excess < 0 if stated.bound == "nearly" else excess > 0
            return _graded(is_on_its_side and share <= NEAR, share > (NOT_NEAR if is_on_its_side else FRACTION))
    if rounds:  # "$1 million" may round 1.4 million, but few would write it so
        return None if stated.scaled and share > COARSE and abs(value) < 10 * stated.step else True
    if abs(value) >= 1000 and abs(excess) <= min(_round_step(stated), 10 ** (int(math.log10(abs(value))) - 1)) / 2:
        return True if share <= ROUND_FIGURE and stated.is_money and abs(value) >= 100_000 else None
    return False


def digits_shared(stated: Quantity, actual: float) -> float:
    """How unlikely it is, in powers of ten, that a figure which bears out the quantity does so by chance."""
    if not stated.value or stated.is_limit:
        return 0
    return math.log10(
        abs(stated.value)
        / max(_round_step(stated), 2 * abs(actual - stated.value), abs(stated.value) / 30 * bool(stated.bound), EPSILON)
    )


def _graded(is_right: bool, is_wrong: bool) -> bool | None:
    return True if is_right else False if is_wrong else None


def _round_step(stated: Quantity) -> float:
    """The step if the final zeros only fill places: 1,200 may stand for 1,150 to 1,250."""
    step = stated.step
    if stated.scaled and round(math.log10(step)) % 3:  # the zero of "39.0 million" is meant
        return step
    while stated.value and step and round(stated.value / step) % 10 == 0 and (step >= 1 and step < abs(stated.value)):
        step *= 10
    return step
