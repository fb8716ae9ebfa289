"""What ASP.NET Core's built-in tag helpers make of an element."""

import re

from audits.engine.markup.dialects.razor.fields import field_id, field_name
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import unknown_text
from audits.engine.markup.vocabulary import FIELDS, HTML_ELEMENTS, words

TRANSPARENT = words("cache distributed-cache")
ROUTING = re.compile(r"asp-(?:action|controller|area|page|route|all-route-data|fragment|host|protocol)")
# A project's own tag helper, whose name says that it supplies words or ties a label.
SUPPLIES_TEXT = re.compile(r"(?:asp|th)-.*(?:label|title|alt|text|description|display|locali[sz]|resource|-for$)")


def lower_tag_helpers(element: Element) -> None:
    if element.tag in TRANSPARENT:
        element.unwrap()
        return
    attributes = element.attributes
    if "asp-for" in attributes:
        _bind(element, field_name(attributes["asp-for"]))
    if element.tag == "select" and "asp-items" in attributes:
        element.append(element.make("option", text=unknown_text(attributes["asp-items"])))
    if element.tag == "a" and (route := [f"{name}={it}" for name, it in attributes.items() if ROUTING.match(name)]):
        attributes.setdefault("href", unknown_text(" ".join(route)))
    if element.tag == "link" and (local := attributes.get("asp-fallback-href") or attributes.get("asp-href-include")):
        attributes["href"] = local
    if "asp-validation-for" in attributes:
        _fill(element, attributes["asp-validation-for"])
    elif any(map(SUPPLIES_TEXT.match, attributes)):
        element.open_attributes = True
        if element.tag not in FIELDS and element.tag != "img":
            _fill(element, str(attributes))


def _bind(element: Element, name: str) -> None:
    if element.tag in FIELDS:
        element.attributes.setdefault("id", field_id(name))
        if element.tag == "input":
            element.attributes.setdefault("value", unknown_text(name))
        return
    if element.tag == "label" or element.tag not in HTML_ELEMENTS:  # a project's own may render either half
        element.attributes.setdefault("for", field_id(name))
    _fill(element, f"display name of {name}")


def _fill(element: Element, code: str) -> None:
    if not element.child_elements and not element.text.strip():
        element.set_content(unknown_text(code))
