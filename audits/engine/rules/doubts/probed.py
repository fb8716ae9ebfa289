"""The rules in probes.toml. Missing CSS or scripts may do what a probe saw left undone, and wording takes judgement."""

from collections.abc import Callable

from audits.engine.rules.case import (
    LIKELY,
    MAY_BE_RESTYLED,
    POSSIBLE,
    UNSTYLED,
    Case,
    Doubt,
)

QUESTIONS = {
    "single-key-shortcut": "Can people turn it off, or change it to need a modifier key?",
    "focus-order": "Does the order still make sense to someone who follows it by eye?",
    "zoom-clipped": "Does a control show the whole text?",
    "text-spacing-clipped": "Does a control show the whole text?",
    "hover-only": "Does a script open it for a keyboard?",
    "motion-without-pause": "Can people stop it, or is the movement essential?",
    "link-vague": "Is the heading above it enough to tell where it leads?",
    "links-alike": "Do both lead to the same content?",
    "heading-says-nothing": "Does it describe its section?",
    "fake-heading": "Does it head the text below it?",
    "sensory-reference": "Is the control also named in words?",
    "page-language-wrong": "There is too little prose to be sure. Which language is it?",
    "part-language-wrong": "There is too little prose to be sure. Which language is it?",
    "keyboard-trap": "The page names a key that could not be tried. Does it lead out?",
}


def asked_or(doubt: Doubt | None) -> Callable[[Case], Doubt | None]:
    return lambda case: doubt if case.seen.decided else Doubt(QUESTIONS[case.seen.rule])


def about_layout(case: Case) -> Doubt | None:
    """Without all of the CSS, only an element that no unseen class can restyle is judged."""
    declared = case.seen.declared
    if declared is None or (declared.unknown_colours and "contrast" in case.seen.rule):
        return UNSTYLED
    if not case.styles_complete and (not declared.resolved or case.scene.missing_sheets or _links_styles(case)):
        return UNSTYLED
    return MAY_BE_RESTYLED if declared.varies or case.element.open_attributes else asked_or(LIKELY)(case)


def _links_styles(case: Case) -> bool:
    return any(it.tag == "link" and "stylesheet" in it.attributes.get("rel", "") for it in case.scene.elements)


def about_focus_ring(case: Case) -> Doubt | None:
    doubt = about_layout(case)
    if doubt in (UNSTYLED, MAY_BE_RESTYLED):
        return doubt
    if case.scripts_missing and not case.scene.is_template:
        return Doubt("Does a script that is not among the files mark the focus?")
    return None if case.styles_complete else doubt


def about_finished_page(case: Case) -> Doubt | None:
    """Positions and the colours around a field mean something only where the whole page was seen."""
    is_whole = case.styles_complete and case.scene.is_page and not case.scripts_missing
    return about_layout(case) if is_whole else UNSTYLED


def about_hover(case: Case) -> Doubt | None:
    if not case.styles_complete and case.scene.is_page:
        return UNSTYLED
    return Doubt(QUESTIONS["hover-only"]) if case.scripts_missing or not case.scene.is_page else asked_or(LIKELY)(case)


def about_behaviour(case: Case) -> Doubt | None:
    if case.scripts_missing:
        return Doubt("A script is not among the files. Does it work with that script?")
    return asked_or(None if case.seen.rule == "keyboard-trap" else LIKELY)(case)


DOUBTS = {
    **dict.fromkeys(
        ("keyboard-trap", "arrow-keys-ignored", "skip-link-broken", "dialog-focus", "single-key-shortcut"),
        about_behaviour,
    ),
    **dict.fromkeys(("reflow", "zoom-clipped", "text-spacing-clipped", "placeholder-contrast"), about_layout),
    **dict.fromkeys(
        ("focus-on-hidden", "focus-covered", "focus-order", "lost-in-forced-colours", "field-border-contrast"),
        about_finished_page,
    ),
    **dict.fromkeys(("page-language-wrong", "part-language-wrong"), asked_or(LIKELY)),
    **dict.fromkeys(
        (
            *("link-vague", "links-alike", "alt-says-nothing", "title-says-nothing", "heading-says-nothing"),
            *("fake-heading", "fake-list", "sensory-reference", "motion-without-pause"),
        ),
        asked_or(POSSIBLE),
    ),
    "direction-missing": lambda case: LIKELY if case.styles_complete else UNSTYLED,
    "focus-not-visible": about_focus_ring,
    "hover-only": about_hover,
}
