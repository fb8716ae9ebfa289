"""Doubts about an element without a name: it may get one at run time."""

import re

from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown
from audits.engine.markup.vocabulary import words
from audits.engine.rules.case import POSSIBLE, STAND_IN, Case, Doubt

HIDING_CLASSES = words("hidden hide d-none is-hidden u-hidden js-hidden invisible")
SHOWN_AGAIN = re.compile(r".+:(?:block|inline|flex|grid|table|visible).*|d-\w+-(?!none).+")
FILLED_BY_SCRIPT = re.compile(r"data-(?:i18n|l10n|bind|translate|text|.+-target).*|(?:x|v|ng)-(?:text|html|bind).*")
# A class by which a script finds the place for a value.
HOLDS_A_VALUE = re.compile(r"(?:.+[-_])?(?:count|counter|total|number|name|title|text|label|value)", re.IGNORECASE)
TOOLTIP = re.compile(r"v-(?:\w+-)?(?:tooltip|tippy)\b")
NAMING_PROPERTY = re.compile(r"label|title|tooltip|text|content|caption|aschild")


def about_name(case: Case) -> Doubt | None:
    element = case.element
    if element.open_attributes:
        return Doubt("Attributes are added to it at run time, and one of them may be its name.")
    if case.is_dynamic("role"):
        return Doubt("Its role is set at run time, and may be one that needs no name.")
    if case.is_dynamic("aria-labelledby"):
        return STAND_IN
    if element.start_tag and any(TOOLTIP.match(it.name) for it in element.start_tag.attributes):
        return Doubt("Does its tooltip directive set aria-label? Most only describe it, while the tooltip shows.")
    if not case.styles_complete and _seems_hidden(element):
        return Doubt("Its class suggests that CSS which is not among the files hides it.")
    if element.parent and element.parent.opaque and _may_name_only_child(element.parent):
        return Doubt(f"<{element.parent.tag}> may give it a name.", cause=f"<{element.parent.tag}>")
    if element.attributes.get("aria-labelledby", "").strip() and not case.sees_everything:
        is_elsewhere = bool(case.scene.opaque_elements)
        return Doubt("Its aria-labelledby may refer to an element in another file.") if is_elsewhere else POSSIBLE
    return None


def name_from_within(case: Case) -> Doubt | None:
    for inner in case.element.descendants():
        is_silenced = any(it.attributes.get("aria-hidden") == "true" for it in (inner, *inner.ancestors()))
        if inner.opaque and not is_silenced:
            return Doubt(f"It has a name only if <{inner.tag}> renders one.", cause=f"<{inner.tag}>")
        if (inner.open_attributes or case.is_dynamic("aria-labelledby", on=inner)) and not is_silenced:
            return Doubt("What it holds gets attributes at run time, and one of them may be a name.")
    return None


def about_content(case: Case) -> Doubt | None:
    element = case.element
    if doubt := name_from_within(case):
        return doubt
    if _awaits_script(case):
        return Doubt("It is empty in the source, but a script may fill it.")
    texts = [
        it for it in element.child_elements if it.classes and it.text.strip() and "aria-hidden" not in it.attributes
    ]
    if len(texts) > 1 and case.scene.is_template:
        return Doubt("CSS hides each of its texts, but a script may choose one to show.")
    return about_name(case)


def _seems_hidden(element: Element) -> bool:
    classes = element.classes
    return not HIDING_CLASSES.isdisjoint(classes) and not any(map(SHOWN_AGAIN.fullmatch, classes))


def _may_name_only_child(wrapper: Element) -> bool:
    has_words = wrapper.open_attributes or any(NAMING_PROPERTY.search(name) for name in wrapper.attributes)
    return len(wrapper.child_elements) == 1 and (has_words or has_unknown(wrapper.tag))


def _awaits_script(case: Case) -> bool:
    """Whether the element is empty and marked for a script to fill, and that script has not run."""
    element, scene = case.element, case.scene
    if not (scene.is_template or case.seen.hidden_in or case.scripts_missing):
        return False
    parts = [element, *element.descendants()]
    if any(FILLED_BY_SCRIPT.fullmatch(name) for part in parts for name in part.attributes):
        return True
    has_scripts = case.seen.hidden_in is not None or any(it.tag == "script" for it in scene.elements)
    if not has_scripts or element.text.strip():
        return False
    if not element.child_elements and ("id" in element.attributes or element.tag not in ("a", "button", "th")):
        return True
    return any(not it.child_elements and _is_place_for_value(it) for it in parts)


def _is_place_for_value(element: Element) -> bool:
    names = [*element.classes, element.attributes.get("id", "")]
    return element.tag not in ("i", "img") and any(map(HOLDS_A_VALUE.fullmatch, names))
