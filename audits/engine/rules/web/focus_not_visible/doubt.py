from audits.engine.rules.case import LIKELY, MAY_BE_RESTYLED, UNSTYLED, Case, Doubt
from audits.engine.rules.doubts.probed import about_layout
from audits.engine.rules.doubts.visual import MADE_FOR_ELSEWHERE


def about_focus_ring(case: Case) -> Doubt | None:
    """Only the element's own classes can give it a ring, so what is unknown around it does not matter."""
    declared, detail = case.seen.declared, case.seen.detail
    if declared is None or (not (declared.resolved and declared.settled) and about_layout(case) == UNSTYLED):
        return UNSTYLED
    if detail("hasRing") and (declared.ground != "painted" or declared.layered) and declared.neighbours != "fits":
        return MADE_FOR_ELSEWHERE
    if detail("mayBeRestyled"):
        return MAY_BE_RESTYLED
    if detail("mayBeScripted") or (case.scripts_missing and not case.scene.is_template):
        return Doubt("Does a script that could not be run here mark the focus?")
    return None if case.styles_complete and not case.element.open_attributes else LIKELY


def focus_words(case: Case) -> tuple[str | None, str | None]:
    if not case.seen.detail("hasRing"):
        return None, None
    return (
        "This has a focus ring that changes no pixel.",
        "Give the ring a colour that stands out from the background, and room to be drawn.",
    )
