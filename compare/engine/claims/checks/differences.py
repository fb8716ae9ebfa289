"""How one figure stands to another, be it over time or across rows."""

from dataclasses import replace

from compare.engine.claims.figures import Figure, derived, finding_on, judged
from compare.engine.claims.findings import Finding, Unsettled, agreed
from compare.engine.claims.language.quantities import PERCENT, POINTS, TIMES, Quantity

ALMOST_LEVEL = 0.02


def difference(figure: Figure, base: Figure) -> Figure:
    unit = POINTS if figure.unit == PERCENT else figure.unit
    return derived(figure, base, figure.value - base.value, unit, f"{figure.name} less {base.name}", "{0} − {1}")


def relative_difference(figure: Figure, base: Figure) -> Figure:
    if base.value <= 0:
        raise Unsettled(f"{base.name} is {base}, of which no percentage can be taken.")
    value, name = 100 * (figure.value - base.value) / base.value, f"The change from {base.name} to {figure.name}"
    return replace(derived(figure, base, value, PERCENT, name, "({0} − {1}) ÷ {1}"), slack=0)


def check_direction(figure: Figure, base: Figure, sign: int) -> Finding:
    gap = difference(figure, base)
    if not sign and gap.value and abs(gap.value) <= ALMOST_LEVEL * abs(base.value):
        raise Unsettled(f"{figure.name} is {figure} against {base}: nearly level, but not quite.")
    if figure.value < 0 and base.value < 0 and sign:
        raise Unsettled("Both figures are negative, so more and less can be read either way.")
    holds = (gap.value > 0) - (gap.value < 0) == sign
    return finding_on(gap, holds, f"{figure.name} is {figure}, and {base.name} is {base}.")


def check_gap(figure: Figure, base: Figure, sign: int, stated: Quantity) -> Finding:
    """`sign` is the direction that the words give, or 0 if the stated figure carries its own."""
    if stated.unit == TIMES:
        if base.value <= 0 or sign < 0:
            raise Unsettled("The multiple has no one meaning here.")
        name = f"{figure.name} over {base.name}"
        return judged(stated, derived(figure, base, figure.value / base.value, TIMES, name, "{0} ÷ {1}"))
    gaps = [relative_difference(figure, base) if stated.unit == PERCENT else difference(figure, base)]
    if stated.unit == PERCENT and figure.unit == PERCENT:
        gaps.append(replace(difference(figure, base), unit=PERCENT))
    stated = replace(stated, value=abs(stated.value)) if sign < 0 else stated
    readings = []
    for gap in gaps:
        finding = judged(stated, replace(gap, value=gap.value * (sign or 1)))
        is_right_way = not sign or gap.value * sign > 0 or not stated.value
        readings.append(finding_on(gap, finding.holds and is_right_way))
    return agreed(readings, "A percentage of a rate may mean points or a proportion, and here they differ.")
