"""Doubts about behaviour and layout, which missing CSS or scripts may correct, and about wording."""

from audits.engine.rules.case import ELSEWHERE, LIKELY, MAY_BE_RESTYLED, POSSIBLE, UNSTYLED, Case, Doubt


def asked_or(case: Case, doubt: Doubt | None) -> Doubt | None:
    """Asks the rule's question where the check could not decide."""
    return doubt if case.seen.decided else Doubt(case.rule.question)


def likely(case: Case) -> Doubt | None:
    return asked_or(case, LIKELY)


def possible(case: Case) -> Doubt | None:
    return asked_or(case, POSSIBLE)


def about_layout(case: Case) -> Doubt | None:
    """If some CSS is missing, judges only an element whose classes are all defined in the files."""
    declared = case.seen.declared
    if declared is None or (declared.unknown_colours and case.rule.reads_colours):
        return UNSTYLED
    if case.scene.styles.lacks_layout and not case.rule.reads_colours and not declared.resolved:
        return UNSTYLED
    if not case.styles_complete and (not declared.resolved or case.scene.missing_sheets or _links_styles(case)):
        return UNSTYLED
    return MAY_BE_RESTYLED if declared.varies or case.element.open_attributes else likely(case)


def _links_styles(case: Case) -> bool:
    return any(it.tag == "link" and "stylesheet" in it.attributes.get("rel", "") for it in case.scene.elements)


def about_finished_page(case: Case) -> Doubt | None:
    """Positions and the colours around a field mean something only where the whole page was seen."""
    is_whole = case.styles_complete and case.scene.is_page and not case.scripts_missing
    return about_layout(case) if is_whole else UNSTYLED


def about_behaviour(case: Case, otherwise: Doubt | None = LIKELY) -> Doubt | None:
    if case.scripts_missing:
        return Doubt("A script is not among the files. Does it work with that script?")
    return asked_or(case, otherwise)


def about_reading(case: Case) -> Doubt | None:
    """For a check that reads intent from names and code. It says `isUnsure`, which also holds in hidden parts."""
    if case.element.open_attributes:
        return ELSEWHERE
    return Doubt(case.rule.question) if case.seen.detail("isUnsure") else LIKELY
