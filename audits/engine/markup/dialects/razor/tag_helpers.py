"""What tag helpers make of an element: ASP.NET Core's own, and those whose attribute says what they add."""

import re

from audits.engine.markup.dialects.razor.fields import field_id, field_name
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import unknown_text
from audits.engine.markup.vocabulary import FIELDS, HTML_ELEMENTS, VOID_ELEMENTS, words

TRANSPARENT = words("cache distributed-cache")
ROUTING = re.compile(r"asp-(?:action|controller|area|page|route|all-route-data|fragment|host|protocol)")
# A project's own tag helper, whose name says that it supplies words or ties a label.
SUPPLIES_TEXT = re.compile(
    r"(?:asp|th)-(?!route-).*(?:label|title|alt|text|description|display|locali[sz]|resource|-for$)"
)
# Hyphenated names that belong to HTML, a script or a route.
NOT_A_HELPER = re.compile(r"(?:data|aria|ng|v|x|hx|asp-route)-")
SPREADS = re.compile(r"(?:\w+-)*attrs|(?:\w+-)+attributes")
SETS_ATTRIBUTE = re.compile(r"(?:\w+-)?attr-(.+)")
TRANSLATES = re.compile(r"\b(?:loc|locali[sz]\w+|translat\w+|i18n)\b")
SETS_LANGUAGE = re.compile(rf"{TRANSLATES.pattern}|\b(?:locale|culture|lang|language)\b")
NO_KEY = ("", "true", "false")  # such a helper translates only the words that are there
HOLDS_NO_WORDS = FIELDS | VOID_ELEMENTS
STANDS_FOR_IMAGE = re.compile(r"(?:\w+-)+(?:file|media|image|picture|model)(?:-id)?")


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
    if element.tag in HTML_ELEMENTS:
        _lower_own_helpers(element)


def _lower_own_helpers(element: Element) -> None:
    """Their code is often in a package, so the name is all there is to go by. Any other name changes nothing."""
    attributes = element.attributes
    for name, code in list(attributes.items()):
        if NOT_A_HELPER.match(name):
            continue
        if given := SETS_ATTRIBUTE.fullmatch(name):
            attributes.setdefault(given[1], unknown_text(code))
        elif SPREADS.fullmatch(name):
            element.open_attributes = True
        elif element.tag == "img" and "src" not in attributes and STANDS_FOR_IMAGE.fullmatch(name):
            element.open_attributes = True  # a stored image comes with its alt
        elif element.tag == "html" and "-" in name and SETS_LANGUAGE.search(name):
            attributes.setdefault("lang", unknown_text(name))
        elif element.tag not in HOLDS_NO_WORDS and "-" in name and TRANSLATES.search(name) and code not in NO_KEY:
            _fill(element, code)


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
