"""From a variant's text to a tree of plain HTML, in which what is unknown is marked so."""

from collections.abc import Mapping

from audits.engine.config import Component
from audits.engine.markup.components.libraries.catalog import Catalog, Match
from audits.engine.markup.components.libraries.entries import entry_for, plain
from audits.engine.markup.components.libraries.naming import give_name
from audits.engine.markup.components.libraries.placing import place
from audits.engine.markup.components.libraries.rendering import render
from audits.engine.markup.components.libraries.uses import Use
from audits.engine.markup.components.marks import HOST, SLOT
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.parser import Document, parse
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown
from audits.engine.markup.variants import TemplateVariant
from audits.engine.markup.vocabulary import HTML_ELEMENTS


def lower(
    variant: TemplateVariant, dialect: Dialect, components: Mapping[str, Component], libraries: Catalog
) -> Document:
    document = parse(variant.text, dialect.frontend.syntax)
    root = document.root
    if not dialect.is_template:
        for element in root.descendants():
            element.listeners = {name[2:]: code for name, code in element.attributes.items() if name.startswith("on")}
        return document

    for element in list(root.descendants()):
        if not element.opaque:
            dialect.frontend.lower(element)
        for spread in [name for name in element.attributes if has_unknown(name)]:
            element.open_attributes = True
            del element.attributes[spread]
    described = {plain(name): Match("", name, entry_for(component)) for name, component in components.items()}
    uses: list[Use] = []
    for element in list(root.descendants()):
        own = described.get(plain(element.tag)) if _is_component(element) else None
        for match in [own] if own else list(libraries.matches(element)):
            if render(use := Use(element, match, libraries), variant.call_at):
                uses.append(use)
    for element in root.descendants():
        _finish(element)
    page = next((it for it in root.descendants() if it.tag == "body"), root) if document.is_page else root
    for use in uses:
        give_name(use, uses, page)
    for use in uses:
        place(use, uses, page)
    for slot in [it for it in root.descendants() if it.tag == SLOT]:
        slot.unwrap()
    return document


def _finish(element: Element) -> None:
    element.opaque |= _is_component(element)
    written, element.attributes = element.attributes, {}
    for name, value in written.items():
        if name.lower().startswith("on") and not element.opaque:
            element.listeners.setdefault(name[2:].lower(), value)
        else:
            element.attributes[name.lower()] = value


def _is_component(element: Element) -> bool:
    is_plain = element.tag in HTML_ELEMENTS or element.tag == SLOT or HOST in element.attributes
    return not (is_plain or _is_drawing(element))


def _is_drawing(element: Element) -> bool:
    is_plain_name = element.tag[0].islower() and element.tag.isalpha()
    return is_plain_name and any(ancestor.tag in ("svg", "math") for ancestor in element.ancestors())
