"""Writes a finding's message and suggestion, with details from the page. Also the wordings that rules share."""

from difflib import get_close_matches

from audits.engine.markup.unknowns import for_people, has_unknown
from audits.engine.rules.case import Case

Words = tuple[str | None, str | None]  # message and suggestion; None keeps the rule's


def words_for(case: Case) -> tuple[str, str]:
    rule, message, suggestion = case.rule, None, None
    if rule.wording and not case.seen.frame:
        message, suggestion = rule.load(rule.wording)(case)
    elif rule.message and not case.seen.frame:
        message = rule.message.format_map(case.seen.data)
    if rule.control == "name" or rule.id == "aria-dialog-name":
        suggestion = case.element.naming_advice or suggestion
    return for_people(message or rule.title), for_people(suggestion or rule.suggestion)


def field_words(case: Case) -> Words:
    field_id = case.element.attributes.get("id")
    return None, f'Add a <label for="{field_id}">.' if field_id and not has_unknown(field_id) else None


def contrast_words(case: Case) -> Words:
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


def complaint_words(case: Case, known: frozenset[str] = frozenset()) -> Words:
    """Puts the complaints into the rule's `message`, and suggests the closest of the `known` spellings."""
    if not (wrong := complaints_of(case)):
        return None, None
    meant = likely_meant(wrong[0], known)
    return case.rule.message.format(", ".join(wrong)), f"Did you mean {meant}?" if meant else None
