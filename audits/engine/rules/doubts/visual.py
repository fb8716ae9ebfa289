"""Rules about looks are judged only from what the submitted styles declare."""

from audits.engine.browser.observations import Declared
from audits.engine.rules.case import LIKELY, MAY_BE_RESTYLED, STAND_IN, UNSTYLED, Case, Doubt

LARGE_TEXT_RATIO = 3
# Text this close to its background was surely written for another one.
LIGHT_ON_DARK_RATIO = 1.6
# No browser paints these by default, so the submitted styles declare them.
PAINTED_BACKGROUNDS = ("bgGradient", "bgImage")


def about_contrast(case: Case) -> Doubt | None:
    declared = case.seen.declared
    if declared is None:
        return None
    if declared.unknown_colours:
        return STAND_IN
    doubt = _about_declared_colours(case, declared)
    if not declared.varies or (doubt and doubt.dropped_because):
        return doubt
    # It is judged as it looks without what is unknown. Text that would then vanish surely gets another background.
    ratio = case.seen.detail("contrastRatio") or 0
    is_for_another_background = not declared.background and ratio < LIGHT_ON_DARK_RATIO
    return UNSTYLED if is_for_another_background else MAY_BE_RESTYLED


def _about_declared_colours(case: Case, declared: Declared) -> Doubt | None:
    ratio = case.seen.detail("contrastRatio") or 0
    if any("disabled" in it.classes for it in (case.element, *case.element.ancestors())):
        return Doubt("Its class says that it is disabled. If it cannot be used, it needs no contrast.")
    if declared.layered and case.seen.decided:
        return Doubt("It lies over another element here. The real content decides what is behind it.")
    if declared.icon:
        return Doubt("CSS seems to draw an icon in place of the text. An icon needs 3:1.")
    if case.styles_complete and case.scene.is_page:
        return None
    if not case.seen.decided:
        is_painted = case.seen.detail("messageKey") in PAINTED_BACKGROUNDS
        return None if is_painted or (declared.colour and declared.background) else UNSTYLED
    if declared.colour and declared.background:
        if ratio >= LARGE_TEXT_RATIO and not declared.font_size and not case.styles_complete:
            return Doubt("It passes if CSS that is not among the files makes the text large.")
        return None
    if case.styles_complete and ratio >= LIGHT_ON_DARK_RATIO:
        return LIKELY
    if declared.colour or case.styles_complete:
        return Doubt("The files do not say what is behind the text; this ratio assumes the browser's default.")
    return UNSTYLED


def is_as_people_see_it(case: Case) -> bool:
    return case.styles_complete and not case.scene.is_template
