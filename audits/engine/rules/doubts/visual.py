"""Rules about looks are judged only from what the submitted styles declare."""

from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import ARTEFACT, LIKELY, Case, Doubt

LARGE_TEXT_RATIO = 3
# Text this close to its background was surely written for another one.
LIGHT_ON_DARK_RATIO = 1.6


def about_contrast(case: Case) -> Doubt | None:
    declared, ratio = case.seen.declared, case.seen.detail("contrastRatio") or 0
    if declared is None:
        return None
    if declared.varies:
        return ARTEFACT
    if case.styles_complete and case.scene.is_page:
        return None
    if not case.seen.decided:
        return None if declared.colour and declared.background else ARTEFACT
    if declared.colour and declared.background:
        if ratio >= LARGE_TEXT_RATIO and not declared.font_size and not case.styles_complete:
            return Doubt("It passes if CSS that is not among the files makes the text large.")
        return None
    if case.styles_complete and ratio >= LIGHT_ON_DARK_RATIO:
        return LIKELY
    if declared.colour or case.styles_complete:
        return Doubt("The files do not say what is behind the text; this ratio assumes the browser's default.")
    return ARTEFACT


def about_target_size(case: Case) -> Doubt | None:
    """WCAG excuses a size that the author leaves to the browser."""
    declared = case.seen.declared
    if declared is None or (declared.box and not declared.varies and (case.seen.decided or case.styles_complete)):
        return None
    return None if _is_as_people_see_it(case) and case.has_styles else ARTEFACT


def about_layout(case: Case) -> Doubt | None:
    if case.seen.rule == "scrollable-region-focusable":
        is_real = not has_unknown(case.element.text) and not case.is_dynamic("tabindex")
        return None if is_real and not case.element.open_attributes else ARTEFACT
    declared = case.seen.declared
    is_declared = declared is None or (not declared.varies and (case.styles_complete or not case.element.classes))
    return None if is_declared and (case.seen.decided or _is_as_people_see_it(case)) else ARTEFACT


def _is_as_people_see_it(case: Case) -> bool:
    return case.styles_complete and not case.scene.is_template


DOUBTS = {
    "color-contrast": about_contrast,
    "target-size": about_target_size,
    **dict.fromkeys(("link-in-text-block", "scrollable-region-focusable"), about_layout),
}
