"""Doubts about form fields: a label or an attribute may come from another file or a component."""

import re
from collections.abc import Iterator
from itertools import islice

from audits.engine.markup.tree import UNKNOWN_TAG, Element
from audits.engine.markup.unknowns import has_unknown, is_unknown, may_equal
from audits.engine.markup.vocabulary import FIELDS
from audits.engine.rules.case import ELSEWHERE, LIKELY, Case, Doubt
from audits.engine.rules.causes import fields_beside
from audits.engine.rules.doubts.names import about_name
from audits.engine.rules.doubts.probed import about_reading

SHOWN_BY_CSS = ("data-title", "data-label", "data-text", "data-content")
WRAPS_FIELDS = re.compile(
    r"field(?!set)|label|input|control|form-?(?:group|item|row|line)|"
    r"(?:select|checkbox|radio|toggle|textarea|password|date|range)-?(?:container|wrapper)",
    re.IGNORECASE,
)


def about_field(case: Case) -> Doubt | None:
    field = case.element
    if _is_labelled_by_callers(case):
        return Doubt(dropped_because="Its id is passed in, so its label is looked for where the component is used.")
    if case.is_dynamic("type") and "placeholder" not in field.attributes:
        return Doubt("Its type is set at run time, and may be one that needs no label.")
    if doubt := about_name(case) or _label_by_id(case):
        return doubt
    worded = {name for label in _labels_of(case) for name, value in label.attributes.items() if value.strip()}
    if "title" in worded:
        return Doubt("Its label has only a title, which some browsers take as its name.")
    if "class" in worded and not worded.isdisjoint(SHOWN_BY_CSS):
        return Doubt("Its label has its words in an attribute. They name it only if CSS shows them.")
    wrappers = [it for it in field.ancestors() if it.opaque]
    for wrapper in wrappers:
        has_label = wrapper.open_attributes or any("label" in name for name in wrapper.attributes)
        if has_label or WRAPS_FIELDS.search(wrapper.tag) or has_unknown(wrapper.tag):
            return Doubt(f"<{wrapper.tag}> may give it a label.", cause=f"<{wrapper.tag}>")
    label = next((it for it in field.ancestors() if it.tag == "label"), None)
    if label and any(it.opaque or it.open_attributes for it in (label, *label.descendants())):
        return Doubt("The text of the label around it comes from elsewhere.")
    return LIKELY if wrappers else None


def _is_labelled_by_callers(case: Case) -> bool:
    """A component that is little but a field. Each use of it is followed and judged."""
    scene = case.scene
    is_alone = not any(it.tag in FIELDS | {"label"} and it is not case.element for it in scene.elements)
    is_own = scene.evidence.updates_in_place and scene.call_of(case.element) is None
    return is_own and is_alone and is_unknown(case.element.attributes.get("id"))


def _labels_of(case: Case) -> Iterator[Element]:
    field, around = case.element, list(case.element.ancestors())
    for label in (it for it in case.scene.elements if it.tag == "label"):
        target = label.attributes.get("for")
        if label in around if target is None else target == field.attributes.get("id"):
            yield label


def _label_by_id(case: Case) -> Doubt | None:
    field_id = case.element.attributes.get("id")
    if not field_id:
        return None
    taken = {it.attributes.get("id") for it in case.scene.elements if it.tag in FIELDS}
    for other in case.scene.elements:
        if other.opaque and any(field_id == value for name, value in other.attributes.items() if name != "id"):
            return ELSEWHERE
        target = other.attributes.get("for") if other.tag == "label" else None
        if target == field_id and any(it.opaque or it.open_attributes for it in (other, *other.descendants())):
            return ELSEWHERE
        if target == field_id and _is_repeated(field_id, case):
            return ELSEWHERE if has_unknown(field_id) else None
        is_free = (target and target not in taken and may_equal(target, field_id)) or other.open_attributes
        if other.tag == "label" and is_free and _may_be_meant_for(other, case):
            return Doubt("A label may refer to it: the two are tied by values that are known only at run time.")
    if any(it.tag == UNKNOWN_TAG or "label" in it.tag.lower() for it in opaque_near(case.element)):
        return Doubt("Its label may be in markup that comes from elsewhere.")
    if is_unknown(field_id) and not case.sees_everything and not any(it.tag == "label" for it in case.scene.elements):
        return Doubt("Its id is passed in, so its label may be where this is used.")
    return None


def _may_be_meant_for(label: Element, case: Case) -> bool:
    """False if the label is next to another field that it could name."""
    target = label.attributes.get("for")
    beside = [it for it in fields_beside(label, case.scene) if "id" in it.attributes and it.tag in FIELDS]
    fitting = [it for it in beside if target is None or may_equal(target, it.attributes["id"])]
    return not fitting or case.element in fitting


def _is_repeated(field_id: str, case: Case) -> bool:
    """Two loops may use one variable's name for different values."""
    return sum(it.attributes.get("id") == field_id for it in case.scene.elements) > 1


def opaque_near(element: Element) -> Iterator[Element]:
    """Components and unknown markup in the same field group, taken as two levels up."""
    group = [*islice(element.ancestors(), 2)]
    while len(group) < 2 and (parent := (group or [element])[-1].parent):
        group.append(parent)
    return (it for it in (group[-1].descendants() if group else ()) if it.opaque)


def about_missing_attribute(case: Case) -> Doubt | None:
    """A directive or a tag helper may add it."""
    is_helped = case.element.start_tag is None or case.element.start_tag.name.lower() != case.element.tag
    return ELSEWHERE if is_helped or case.element.open_attributes else None


def about_note(case: Case) -> Doubt | None:
    """A hint or an error with an id may be named in attributes that its field gets at run time."""
    field = case.related[0] if case.rule.id == "error-not-tied" and case.related else case.element
    is_helped = field.open_attributes or field.start_tag is None or field.start_tag.name != field.tag
    return ELSEWHERE if is_helped and case.seen.detail("hasId") else about_reading(case)
