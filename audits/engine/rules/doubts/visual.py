"""Rules about looks are judged only from what the submitted styles declare."""

from audits.engine.browser.observations import Declared
from audits.engine.rules.case import LIKELY, MAY_BE_RESTYLED, STAND_IN, UNSTYLED, Case, Doubt
from audits.engine.rules.doubts.probed import about_layout

LARGE_TEXT_RATIO = 3
# Text this close to a background that nothing vouches for was surely written for another one.
LIGHT_ON_DARK_RATIO = 1.6
# The same on the app's own page background, where a pale grey is more often a mistake.
SAME_TONE_RATIO = 1.2
SAME_COLOUR_RATIO = 1.05
# No browser paints these by default, so the submitted styles declare them.
PAINTED_BACKGROUNDS = ("bgGradient", "bgImage")

MADE_FOR_ELSEWHERE = Doubt(dropped_because="Its colours were made for another background than the one assumed here.")
UNKNOWN_BACKGROUND = Doubt("The files do not say what is behind the text; this ratio assumes the browser's default.")


def about_contrast(case: Case) -> Doubt | None:
    declared = case.seen.declared
    if declared is None:
        return None
    if declared.unknown_colours:
        return STAND_IN
    if declared.inactive and case.scene.is_template:
        return Doubt(dropped_because="It is styled as disabled, and what cannot be used needs no contrast.")
    if _is_made_for_elsewhere(case, declared):
        return MADE_FOR_ELSEWHERE
    doubt = _about_declared_colours(case, declared)
    if doubt and doubt.dropped_because:
        return doubt
    if declared.colours_vary or (declared.ground == "component" and declared.neighbours != "fits"):
        # It is judged as it looks without what is unknown. Text that would then vanish surely gets another background.
        would_vanish = _ratio(case) < LIGHT_ON_DARK_RATIO and not (declared.background and declared.colour)
        return UNSTYLED if would_vanish or case.seen.state else MAY_BE_RESTYLED
    return _about_exemptions(case, declared) or doubt


def about_placeholder(case: Case) -> Doubt | None:
    """Missing CSS has rules for every field, and not only for classes."""
    declared = case.seen.declared
    if declared and declared.colours_vary:
        return STAND_IN
    return about_contrast(case) if case.styles_complete or (declared and declared.settled) else about_layout(case)


def assumes_the_page(case: Case) -> bool:
    """Whether the verdict holds only if the component is used on the page's own background, in its text colour."""
    declared = case.seen.declared
    reads_colours = case.rule.family == "contrast" or case.rule.reads_colours or case.seen.detail("hasRing")
    return bool(declared and reads_colours and (declared.ground == "page" or declared.inherits_colour))


def _ratio(case: Case) -> float:
    return case.seen.detail("contrastRatio") or 0


def _is_made_for_elsewhere(case: Case, declared: Declared) -> bool:
    """As white text is for a dark sidebar, along with the grey text beside it."""
    ratio = _ratio(case)
    if declared.ground == "painted":
        return declared.inherits_colour and 0 < ratio < LIGHT_ON_DARK_RATIO
    least = SAME_COLOUR_RATIO if declared.neighbours == "fits" else SAME_TONE_RATIO
    return declared.neighbours == "another" or ratio < least


def _about_exemptions(case: Case, declared: Declared) -> Doubt | None:
    if any("disabled" in it.classes for it in (case.element, *case.element.ancestors())):
        return Doubt("Its class says that it is disabled. If it cannot be used, it needs no contrast.")
    if declared.layered and case.seen.decided:
        return Doubt("It lies over another element here. The real content decides what is behind it.")
    if declared.icon:
        return Doubt("CSS seems to draw an icon in place of the text. An icon needs 3:1.")
    return None


def _about_declared_colours(case: Case, declared: Declared) -> Doubt | None:
    is_assumed = declared.ground != "painted" or declared.inherits_colour
    if case.styles_complete and case.scene.is_page and not is_assumed:
        return None
    are_both_declared = declared.colour and declared.background
    if not case.seen.decided:
        return None if are_both_declared or case.seen.detail("messageKey") in PAINTED_BACKGROUNDS else UNSTYLED
    if not (case.styles_complete or are_both_declared or (declared.colour and declared.settled)):
        return UNKNOWN_BACKGROUND if declared.colour else UNSTYLED
    if _ratio(case) >= LARGE_TEXT_RATIO and not declared.font_size and not case.styles_complete:
        return Doubt("It passes if CSS that is not among the files makes the text large.")
    return None if are_both_declared and not is_assumed else LIKELY


def is_as_people_see_it(case: Case) -> bool:
    return case.styles_complete and not case.scene.is_template
