"""From a variant's text to a tree of plain HTML, in which what is unknown is marked so."""

import re
from collections.abc import Mapping

from audits.engine.config import Component
from audits.engine.markup.components.marks import HOST
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.parser import Document, parse
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown
from audits.engine.markup.vocabulary import HEADINGS, HTML_ELEMENTS, words

NAMED_BY_CONTENT = HEADINGS | words("a button label legend summary option th td li p span")
NAME_ATTRIBUTES = {"img": "alt", "area": "alt", "iframe": "title"}


def lower(text: str, dialect: Dialect, components: Mapping[str, Component]) -> Document:
    document = parse(text, dialect.frontend.syntax)
    if not dialect.is_template:
        for element in document.root.descendants():
            element.listeners = {name[2:]: code for name, code in element.attributes.items() if name.startswith("on")}
        return document

    for element in list(document.root.descendants()):
        if not element.opaque:
            dialect.frontend.lower(element)
    described = {_plain(name): component for name, component in components.items()}
    for element in list(document.root.descendants()):
        _finish(element, described)
    return document


def _finish(element: Element, described: Mapping[str, Component]) -> None:
    if element.tag not in HTML_ELEMENTS and HOST not in element.attributes and not _is_drawing(element):
        component = described.get(_plain(element.tag))
        element.opaque = component is None
        if component:
            _render_as(element, component)

    written, element.attributes = element.attributes, {}
    for name, value in written.items():
        if has_unknown(name):
            element.open_attributes = True
        elif name.lower().startswith("on") and not element.opaque:
            element.listeners.setdefault(name[2:].lower(), value)
        else:
            element.attributes[name.lower()] = value


def _is_drawing(element: Element) -> bool:
    is_plain_name = element.tag[0].islower() and element.tag.isalpha()
    return is_plain_name and any(ancestor.tag in ("svg", "math") for ancestor in element.ancestors())


def _render_as(element: Element, component: Component) -> None:
    given = {_plain(name): name for name in element.attributes}

    def take(name: str | None) -> str | None:
        return element.attributes.pop(given[_plain(name)], None) if name and _plain(name) in given else None

    element.tag = component.renders.lower()
    for child in element.child_elements:
        if child.tag == "ChildContent":  # Blazor's name for the content
            child.unwrap()
    name = take(component.name)
    renamed = {attribute: take(name) for name, attribute in component.properties.items()}
    element.attributes |= {attribute: value for attribute, value in renamed.items() if value is not None}
    element.attributes = component.attributes | element.attributes
    if name is not None and element.tag in NAMED_BY_CONTENT:
        element.append(name)
    elif name is not None:
        element.attributes[NAME_ATTRIBUTES.get(element.tag, "aria-label")] = name


def _plain(name: str) -> str:
    """AppButton, app-button and appButton are one component."""
    return re.sub(r"[-_]", "", name).lower()
