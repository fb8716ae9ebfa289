"""Rules that read an attribute's value or an element's role, which a template may leave open."""

import re

from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import ARTEFACT, LIKELY, Case, Doubt

READS = {
    "autocomplete-valid": ("autocomplete", "type"),
    "valid-lang": ("lang", "xml:lang"),
    "html-lang-valid": ("lang", "xml:lang"),
    "html-xml-lang-mismatch": ("lang", "xml:lang"),
    "html-has-lang": (),
    "meta-viewport": ("content",),
    "meta-viewport-large": ("content",),
    "scope-attr-valid": ("scope",),
    "accesskeys": ("accesskey",),
    "avoid-inline-spacing": ("style",),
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
HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")
SHORTENED = re.compile(r"\b([^\W\d]+)\.(?!\.)")
REFERENCE = re.compile(r"aria-(?:controls|describedby|labelledby|owns|activedescendant|details|errormessage|flowto)=")


def about_value(case: Case) -> Doubt | None:
    return ARTEFACT if case.element.open_attributes or case.is_dynamic(*READS[case.seen.rule]) else None


def about_attributes_for_role(case: Case) -> Doubt | None:
    element = case.element
    if case.is_dynamic("role", "type") or (element.open_attributes and "role" not in element.attributes):
        return ARTEFACT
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
            return ARTEFACT
    return None if any(not has_unknown(item) for item in complaints) else ARTEFACT


def about_visible_label(case: Case) -> Doubt | None:
    element = case.element
    if has_unknown(element.text) or any(it.opaque for it in element.descendants()):
        return ARTEFACT
    if case.is_dynamic("aria-label", "aria-labelledby") or (
        case.scene.is_template and "aria-labelledby" in element.attributes
    ):
        return ARTEFACT
    name, shown = element.attributes.get("aria-label", "").lower(), element.text.lower()
    if shown.strip() and not any(map(str.isalnum, shown)):
        return ARTEFACT  # a symbol, such as ×, has no words to say
    if shown.strip() and HYPHEN.sub("", " ".join(shown.split())) == HYPHEN.sub("", name.strip()):
        return ARTEFACT  # spoken, they are the same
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
