"""What bindings and directives do to an element, whichever framework spells them."""

import re

from audits.engine.markup.pieces import Generated, Piece, Value
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import unknown_text
from audits.engine.markup.vocabulary import ARIA_ATTRIBUTES, FIELDS
from audits.engine.source import SourceText

SEPARATORS = {"class": " ", "style": ";"}
MAY_NAME = re.compile(r"label|a11y|aria|accessib|alt(?!er)|title|translat|i18n|l10n|attr|field|bind", re.IGNORECASE)
# Tooltips describe; they do not name.
CHANGES_NOTHING = re.compile(
    r"tooltip|tippy|ripple|waves|autofocus|^focus$|outside|click-?away|test|track|analytics|permission|"
    r"highlight|animat|lazy|loading|resize|scroll|intersect|debounce|throttle",
    re.IGNORECASE,
)
BUTTON = re.compile(r"(?:\w+-?)?(?:button|btn)", re.IGNORECASE)
REFERENCE = re.compile(r"\s(?:#\w|ref=)")
PICKER = [re.compile(r"""\stype=["']file"""), re.compile(r"\sclass"), REFERENCE]
MAKES_EDITOR = re.compile(r"fromTextArea\(|new (?:Easy|Simple)MDE\(|tiny(?:mce|MCE)\.init\(|CKEDITOR\.replace\(")
PROPERTIES = {"classname": "class", "htmlfor": "for"}


def attribute_for(property_name: str) -> str:
    """The attribute that a DOM property reflects."""
    name = property_name.lower()
    reflected = f"aria-{name.removeprefix('aria')}"  # but not a directive's input, such as ariaCurrentWhenActive
    return PROPERTIES.get(name) or (reflected if name.startswith("aria") and reflected in ARIA_ATTRIBUTES else name)


def set_attribute(element: Element, name: str, value: str) -> None:
    """Classes and styles add up. Otherwise the later value wins."""
    if name in SEPARATORS and name in element.attributes:
        value = element.attributes[name] + SEPARATORS[name] + value
    element.attributes[name] = value


def listen(element: Element, event: str, handler: str) -> None:
    """`event` may have modifiers, as `keydown.enter` has."""
    name = event.partition(".")[0].lower()
    element.listeners[name] = f"{element.listeners[name]};{handler}" if name in element.listeners else handler


def apply_content(element: Element, name: str, value: str) -> bool:
    """Whether the property is one that replaces the element's content."""
    if name in ("innerhtml", "outerhtml"):
        element.set_content(element.make_unknown(value))
    elif name in ("innertext", "textcontent"):
        element.set_content(value)
    else:
        return False
    return True


def apply_unknown_directive(element: Element, name: str) -> None:
    """It may give a role, keys or content. It seldom names a field, image or button, unless its own name says so."""
    is_button = BUTTON.fullmatch(element.tag) and (element.child_elements or element.text.strip())
    is_plain = element.tag in FIELDS or element.tag == "img" or is_button
    if MAY_NAME.search(name) or not (is_plain or CHANGES_NOTHING.search(name)):
        element.open_attributes, element.directive = True, element.directive or name


def stand_in_attributes(source: SourceText, start: int, end: int) -> list[Piece]:
    """A field that a button clicks for people, or that an editor replaces, is usually hidden and needs no label."""
    text = source.text
    if text.startswith("<textarea", start):
        has_stand_in = bool(REFERENCE.search(text, start, end) and MAKES_EDITOR.search(text))
    else:
        is_picker = text.startswith("<input", start) and all(it.search(text, start, end) for it in PICKER)
        has_stand_in = is_picker and ".click()" in text
    if not has_stand_in:
        return []
    span = source.span(start, end)
    return [Generated(" ", span), Value("hidden", span)]


def add_unknown_styles(element: Element) -> None:
    """For an element that a library paints."""
    set_attribute(element, "class", unknown_text(element.tag))
