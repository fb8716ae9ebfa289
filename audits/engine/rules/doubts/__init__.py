"""A verdict that depends on something unknown is never a violation. Each module knows one family of rules."""

from collections.abc import Callable

from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import LIKELY, POSSIBLE, STAND_IN, Case, Doubt
from audits.engine.rules.doubts import (
    attributes,
    clicks,
    fields,
    good_practice,
    keyboard,
    names,
    probed,
    structure,
    visual,
)

DOUBTS: dict[str, Callable[[Case], Doubt | None]] = {
    **attributes.DOUBTS,
    **clicks.DOUBTS,
    **fields.DOUBTS,
    **good_practice.DOUBTS,
    **keyboard.DOUBTS,
    **names.DOUBTS,
    **probed.DOUBTS,
    **structure.DOUBTS,
    **visual.DOUBTS,
}


def doubt_about(case: Case) -> Doubt | None:
    weigh = DOUBTS.get(case.seen.rule)
    doubt = weigh(case) if weigh else None
    if doubt and doubt.confidence is None:
        return doubt
    if not case.seen.decided:
        return _undecided(case)
    if case.seen.hidden_in:
        return doubt or (LIKELY if case.seen.toggled else POSSIBLE)
    return doubt


def _undecided(case: Case) -> Doubt:
    """The browser could not tell. That is worth a person's time unless our own stand-ins are the cause."""
    if any(has_unknown(str(check.data)) for check in case.seen.checks):
        return STAND_IN
    messages = [check.message.rstrip(". ") for check in case.seen.checks if check.message]
    return Doubt(question=f"{messages[0]}." if messages else "A program cannot tell.")
