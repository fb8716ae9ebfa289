"""Rules that read an attribute's value or an element's role, which a template may leave open."""

import re

from audits.engine.markup.unknowns import UNKNOWN, has_unknown
from audits.engine.rules.case import (
    ELSEWHERE,
    LIKELY,
    MAY_GET_ATTRIBUTES,
    STAND_IN,
    Case,
    Doubt,
)

# The attributes in which a stand-in can make the rule fail.
READS = {
    "autocomplete-valid": ("autocomplete",),
    "valid-lang": ("lang", "xml:lang"),
    "html-lang-valid": ("lang", "xml:lang"),
    "html-xml-lang-mismatch": ("lang", "xml:lang"),
    "html-has-lang": (),
    "meta-viewport": (),
    "meta-viewport-large": (),
    "scope-attr-valid": ("scope",),
    "accesskeys": ("accesskey",),
    "avoid-inline-spacing": (),
    "duplicate-id-aria": ("id",),
    "frame-title-unique": ("title",),
    "form-field-multiple-labels": ("id",),
    "landmark-unique": ("aria-label", "aria-labelledby", "role"),
    "image-redundant-alt": ("alt",),
    "aria-conditional-attr": ("role", "type", "aria-checked"),
    "aria-allowed-role": ("type", "href"),
    "aria-braille-equivalent": (),
    "presentation-role-conflict": ("tabindex", "role"),
    "video-caption": (),
    "no-autoplay-audio": ("autoplay", "muted"),
}
WORD = re.compile(r"[^\W\d_]+")
HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")
SHORTENED = re.compile(r"\b([^\W\d]+)\.(?!\.)")
REFERENCE = re.compile(r"aria-(?:controls|describedby|labelledby|owns|activedescendant|details|errormessage|flowto)=")


def about_value(case: Case) -> Doubt | None:
    if case.is_dynamic(*READS[case.seen.rule]):
        return STAND_IN
    return MAY_GET_ATTRIBUTES if case.element.open_attributes else None


def about_attributes_for_role(case: Case) -> Doubt | None:
    element = case.element
    if case.is_dynamic("role", "type"):
        return STAND_IN
    if element.open_attributes and "role" not in element.attributes:
        return Doubt("It gets attributes at run time. Is a role that allows this among them?")
    # A bound attribute is left out when its value is null.
    return LIKELY if has_unknown(str(case.seen.data)) else None


def about_required_state(case: Case) -> Doubt | None:
    if case.element.open_attributes or case.is_dynamic("type", "tabindex"):
        return Doubt("It gets attributes at run time, and the state may be one of them.")
    return None


def about_aria_value(case: Case) -> Doubt | None:
    complaints = [item for check in case.seen.checks for item in _as_list(check.data)]
    if not case.sees_everything or case.scene.is_template:
        # The element that an id names may be in another file, or in another branch.
        complaints = [item for item in complaints if not REFERENCE.search(item)]
        if any(check.id == "aria-errormessage" for check in case.seen.checks):
            return ELSEWHERE
    return None if any(not has_unknown(item) for item in complaints) else STAND_IN if complaints else ELSEWHERE


def about_visible_label(case: Case) -> Doubt | None:
    element = case.element
    if any(it.opaque for it in element.descendants()) or (
        case.scene.is_template and "aria-labelledby" in element.attributes
    ):
        return ELSEWHERE
    name, shown = element.attributes.get("aria-label", "").lower(), element.text.lower()
    if has_unknown(name + shown):
        named, seen = (set(WORD.findall(UNKNOWN.sub(" ", it))) for it in (name, shown))
        return (
            Doubt("Part of it is known only at run time. Do the words match?") if named and seen - named else STAND_IN
        )
    if shown.strip() and not any(map(str.isalnum, shown)):
        return Doubt(dropped_because="Its text is a symbol, which has no words to say.")
    if shown.strip() and HYPHEN.sub("", " ".join(shown.split())) == HYPHEN.sub("", name.strip()):
        return Doubt(dropped_because="Its text and its name sound the same.")
    if any(word != short and word.startswith(short) for short in SHORTENED.findall(shown) for word in name.split()):
        return Doubt("Its text is abbreviated, and the name may spell the same words out.")
    # Missing CSS may turn the text into an icon, or hide it.
    if not case.styles_complete and any(it.classes and it.text.strip() for it in element.descendants()):
        return Doubt("CSS that is not among the files may hide the text or draw it as an icon.")
    return None


def _as_list(data: object) -> list[str]:
    return [str(item) for item in data] if isinstance(data, list) else [str(data)]


DOUBTS = {
    **dict.fromkeys(READS, about_value),
    **dict.fromkeys(("aria-allowed-attr", "aria-prohibited-attr"), about_attributes_for_role),
    "aria-required-attr": about_required_state,
    "aria-valid-attr-value": about_aria_value,
    "label-content-name-mismatch": about_visible_label,
}
