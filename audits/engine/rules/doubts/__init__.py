"""A verdict that depends on something unknown is never a violation. These doubts serve several rules each."""

from audits.engine.markup.components.marks import OWN_HOST
from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import LIKELY, POSSIBLE, STAND_IN, Case, Doubt
from audits.engine.rules.doubts.pages import about_kind_of_page

LEFT_TO_LIBRARY = Doubt(dropped_because="The component's library sees to this.")
JUDGED_AT_USE = Doubt(dropped_because="A component's host element is judged where the component is used.")


def doubt_about(case: Case) -> Doubt | None:
    if OWN_HOST in case.element.attributes:
        return JUDGED_AT_USE
    if case.anchor and case.rule.left_to_library in case.anchor.handled:
        return LEFT_TO_LIBRARY
    doubt = about_kind_of_page(case) or (case.rule.load(case.rule.doubt)(case) if case.rule.doubt else None)
    if doubt and doubt.confidence is None:
        return doubt
    if not case.seen.decided:
        return _undecided(case)
    if case.seen.hidden_in:
        return doubt or (LIKELY if case.seen.toggled else POSSIBLE)
    return doubt


def _undecided(case: Case) -> Doubt:
    """Where the browser could not decide, asks a person, unless a stand-in for an unknown value is the cause."""
    if any(has_unknown(str(check.data)) for check in case.seen.checks):
        return STAND_IN
    messages = [check.message.rstrip(". ") for check in case.seen.checks if check.message]
    return Doubt(question=f"{messages[0]}." if messages else "A program cannot tell.")
