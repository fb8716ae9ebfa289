"""Words for one finding: the rule's own, made specific where the page gave details."""

from collections.abc import Callable
from difflib import get_close_matches

from audits.engine.markup.unknowns import for_people, has_unknown
from audits.engine.markup.vocabulary import ARIA_ATTRIBUTES, ARIA_ROLES
from audits.engine.rules.case import Case
from audits.engine.rules.catalog import RULES

Words = tuple[str | None, str | None]  # message and suggestion; None keeps the rule's


def words_for(case: Case) -> tuple[str, str]:
    rule = RULES[case.seen.rule]
    specific = SPECIFIC.get(rule.id)
    message, suggestion = specific(case) if specific and not case.seen.frame else (None, None)
    return for_people(message or rule.title), for_people(suggestion or rule.suggestion)


def _field(case: Case) -> Words:
    field_id = case.element.attributes.get("id")
    return None, f'Add a <label for="{field_id}">.' if field_id and not has_unknown(field_id) else None


def _label(case: Case) -> Words:
    target = case.element.attributes.get("for")
    if tag := case.seen.detail("target"):
        return f"This label points at a <{tag}>, which a label cannot name.", "Use aria-labelledby on that element."
    return f'This label is for "{target}", but no field has that id.' if target else None, None


def _contrast(case: Case) -> Words:
    detail = case.seen.detail
    if not detail("contrastRatio"):
        return "This text may have too little contrast with its background.", None
    return (
        f"This text has a contrast of {detail('contrastRatio')}:1 ({detail('fgColor')} on {detail('bgColor')}); "
        f"it needs {detail('expectedContrastRatio')}.",
        None,
    )


def complaints_of(case: Case) -> list[str]:
    """The attributes, roles or values that the rule objects to."""
    data = case.seen.data
    values = data.get("values") or data.get("prohibited") or [] if isinstance(data, dict) else data or []
    return [values] if isinstance(values, str) else [str(value) for value in values]


def likely_meant(word: str, known: frozenset[str]) -> str | None:
    return next(iter(get_close_matches(word, sorted(known), n=1, cutoff=0.75)), None)


def _naming(sentence: str) -> Callable[[Case], Words]:
    return lambda case: (sentence.format(", ".join(complaints_of(case))) if complaints_of(case) else None, None)


def _misspelling(sentence: str, known: frozenset[str]) -> Callable[[Case], Words]:
    def words(case: Case) -> Words:
        wrong = complaints_of(case)
        meant = likely_meant(wrong[0], known) if wrong else None
        return _naming(sentence)(case)[0], f"Did you mean {meant}?" if meant else None

    return words


def _click(case: Case) -> Words:
    if case.seen.detail("reason") == "no-keys":
        return "This element takes focus and reacts to a click, but not to Enter or Space.", None
    return None, None


def _skip_link(case: Case) -> Words:
    if target := case.seen.detail("target"):
        return f'The skip link leads to "#{target}", which is not on the page.', f'Give the main content id="{target}".'
    return None, None


def _detailed(sentence: str) -> Callable[[Case], Words]:
    return lambda case: (sentence.format_map(case.seen.data), None)


def _dialog(case: Case) -> Words:
    is_about_closing = case.seen.detail("reason") == "not-given-back"
    return "This dialog does not give focus back when it closes." if is_about_closing else None, None


SPECIFIC: dict[str, Callable[[Case], Words]] = {
    "label": _field,
    "select-name": _field,
    "label-without-field": _label,
    "color-contrast": _contrast,
    "color-contrast-enhanced": _contrast,
    "placeholder-contrast": _contrast,
    "field-border-contrast": _detailed("This field's border has a contrast of {ratio}:1; it needs 3:1."),
    "reflow": _detailed("On a screen 320 pixels wide this is {width}, so its text needs scrolling sideways."),
    "page-language-wrong": _detailed("The page declares {declared}, but reads as {found}."),
    "part-language-wrong": _detailed("This text declares {declared}, but reads as {found}."),
    "single-key-shortcut": _detailed("Pressing {keys} alone sets something off."),
    "sensory-reference": _detailed('"{words}" points to a control by its place, colour or shape.'),
    "lost-in-forced-colours": _detailed("This {what} vanishes in a high-contrast theme."),
    "dialog-focus": _dialog,
    "click-without-keyboard": _click,
    "skip-link-missing": _skip_link,
    "aria-valid-attr": _misspelling("There is no ARIA attribute {}.", ARIA_ATTRIBUTES),
    "aria-roles": _misspelling("The role {} is not one that authors can use.", ARIA_ROLES),
    "aria-valid-attr-value": _naming("This value is not allowed: {}."),
    "aria-allowed-attr": _naming("This element's role does not support {}."),
    "aria-prohibited-attr": _naming("This element's role does not allow {}."),
    "aria-required-attr": _naming("This element's role needs {}."),
    "aria-required-parent": _naming("This element must be inside one with the role {}."),
}
