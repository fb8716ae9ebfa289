"""Turns a described component into the element that it renders."""

from collections.abc import Callable

from audits.engine.markup.components.libraries.attributes import attributes_of
from audits.engine.markup.components.libraries.catalog import Catalog
from audits.engine.markup.components.libraries.classes import COLOURING, classes_of
from audits.engine.markup.components.libraries.entries import CHILD, CHILDREN, NOTHING, UNKNOWN
from audits.engine.markup.components.libraries.mui_colours import paint
from audits.engine.markup.components.libraries.uses import Use, is_spelt
from audits.engine.markup.components.marks import SLOT, STYLED, SURFACE
from audits.engine.markup.pieces import Call
from audits.engine.markup.tree import UNKNOWN_TAG, Element
from audits.engine.markup.unknowns import unknown_text
from audits.engine.markup.vocabulary import FIELDS, HTML_ELEMENTS, VOID_ELEMENTS, words

CONTROLS = FIELDS | words("a button")
HOLDS_NO_MARKUP = VOID_ELEMENTS | {"textarea"}
NO_ELEMENT = ("Fragment", "React.Fragment", "react:Fragment", "react:default.Fragment", "template")
PLAIN_VARIANTS = (None, "flat", "elevated", "elevation", "outlined")
OF_THE_WRAPPER = ("class", "style", "hidden")

CallAt = Callable[[int], Call | None]


def render(use: Use, call_at: CallAt) -> bool:
    """False if a prop makes it render something unknown."""
    element, tag = use.element, _tag_of(use)
    if tag is None:
        return False
    _place_trigger(use)
    if tag == CHILD:
        _hand_to_child(use, call_at)
    elif tag == CHILDREN:
        element.tag, element.attributes, element.open_attributes = SLOT, {}, False
    elif tag == NOTHING:
        element.tag, element.attributes = SLOT, {}
        element.set_content()
    elif tag == UNKNOWN:
        element.tag, element.attributes, element.opaque = UNKNOWN_TAG, {}, True
    else:
        _become(use, tag)
    return True


def _tag_of(use: Use) -> str | None:
    entry = use.entry
    chosen = use.prop(*entry.tag_from)
    if (use.match.library and use.has("asChild")) or is_spelt(chosen, *NO_ELEMENT):
        return CHILD
    if entry.tag == "a" and [it.tag for it in use.element.child_elements] == ["a"]:
        return CHILD  # as Next's Link did until version 13
    if not chosen:
        return entry.tag or use.element.tag
    if chosen in HTML_ELEMENTS:
        return chosen
    return "a" if use.has("to") or use.has("href") else None  # a router's link


def _become(use: Use, tag: str) -> None:
    element, entry = use.element, use.entry
    attributes = attributes_of(use, tag)
    if tag == "a" and (target := use.prop("to")) is not None:
        attributes.setdefault("href", target)
    if entry.tag == "button" and tag not in (*CONTROLS, "label"):
        attributes = {"role": "button", "tabindex": "0"} | attributes
    if _is_clicked_icon(use, attributes):
        del attributes["aria-hidden"]  # its first fault is that no keyboard reaches it
    element.tag, element.attributes = tag, attributes
    if entry.content == "none":
        element.set_content()
    elif entry.content == "after" or (entry.content != "label" and tag in HOLDS_NO_MARKUP):
        children, element.children = element.children, []
        element.replace_with(element, *children)
    _show_text(use)
    if entry.content == "label":
        _wrap_in_label(use)
    _mark(use, use.control)
    if use.match.library == "mui":
        paint(use)


def _is_clicked_icon(use: Use, attributes: dict[str, str]) -> bool:
    is_hidden = "aria-hidden" in use.entry.own_attributes and "tabindex" not in attributes
    is_in_control = any(it.tag in CONTROLS or "keys" in it.handled for it in use.element.ancestors())
    return is_hidden and "click" in use.element.listeners and not is_in_control


def _show_text(use: Use) -> None:
    for name in use.entry.text:
        text = unknown_text(use.match.name) if name == "?" else use.prop(name)
        if text is not None and not use.slot(name):
            use.element.append(f" {text}" if use.element.children else text)


def _wrap_in_label(use: Use) -> None:
    label = use.element
    kept = {name: label.attributes.pop(name) for name in OF_THE_WRAPPER if name in label.attributes}
    use.control = label.make(label.tag, label.attributes)
    use.control.open_attributes, label.open_attributes = label.open_attributes, False
    label.tag, label.attributes, label.listeners = "label", kept, {}
    label.children.insert(0, use.control)
    use.control.parent = label
    _mark(use, label)


def _mark(use: Use, element: Element) -> None:
    """Says what the library sees to, so that the author is not blamed for it."""
    if not use.match.library:
        return
    element.handled |= {"structure"}
    if not {"role", "tabindex"}.isdisjoint(use.entry.own_attributes):
        element.handled |= {"keys"}
    if use.entry.styled:
        element.handled |= {"looks", "colours"} if use.entry.colours_inside else {"looks"}
        element.library_classes = classes_of(use)
        fills = use.entry.fills or any(map(use.has, COLOURING)) or element.attributes.get(STYLED)
        is_plain = use.entry.is_surface and not any(map(use.has, (*COLOURING, "image")))
        is_plain &= use.prop("variant") in PLAIN_VARIANTS
        element.attributes[STYLED] = SURFACE if is_plain else "fill" if fills else ""


def _hand_to_child(use: Use, call_at: CallAt) -> None:
    element = use.element
    attributes = attributes_of(use, None)
    if child := _first_child(element):
        inner = _written_by_component(child, call_at(element.start), call_at)
        use.control = child = next((it for it in inner if _is_control(it, use.libraries)), child)
        for name, separator in (("class", " "), ("style", ";")):
            if name in attributes and name in child.attributes:
                child.attributes[name] = attributes[name] + separator + child.attributes[name]
        child.attributes = attributes | child.attributes
        child.listeners = element.listeners | child.listeners
        child.open_attributes |= element.open_attributes
        _mark(use, child)
    element.tag, element.attributes, element.listeners, element.open_attributes = SLOT, {}, {}, False


def _first_child(element: Element) -> Element | None:
    return next((it for it in element.child_elements if it.tag != SLOT), None)


def _written_by_component(child: Element, around: Call | None, call_at: CallAt) -> list[Element]:
    """If the child is one of the app's components, its elements: it may hand its props to a control deep inside."""

    def chain_of(element: Element) -> list[Call]:
        return call.chain() if (call := call_at(element.start)) else []

    outside = around.chain() if around else []
    call = next((it for it in chain_of(child) if it not in outside), None)
    return [it for it in (child, *child.descendants()) if call in chain_of(it)] if call else []


def _is_control(element: Element, libraries: Catalog) -> bool:
    entries = [it.entry for it in libraries.matches(element)]
    return element.tag in CONTROLS or any(it.tag in CONTROLS or "tabindex" in it.own_attributes for it in entries)


def _place_trigger(use: Use) -> None:
    if slot := use.slot(use.entry.trigger) if use.entry.trigger else None:
        slot.replace_with()
        use.element.replace_with(slot, use.element)
        if trigger := _first_child(slot):
            trigger.open_attributes = False  # what it spreads is the slot's props, which hold no name
