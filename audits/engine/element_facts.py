"""What policies and people's answers need to know of a finding's element, long after the audit."""

import html
from itertools import islice

from audits.engine.markup.components.marks import OWN_HOST
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import for_people
from audits.engine.workspace import digest

SELECTABLE = ("id", "class", "role", "type", "name", "aria-hidden")
ANCESTORS_KEPT = 12
VALUE_LENGTH = 200
DESCENDANTS_DIGESTED = 200


def lineage_of(element: Element) -> str:
    written = [element, *(it for it in element.ancestors() if OWN_HOST not in it.attributes)]
    return "".join(map(_start_tag, reversed(written[: ANCESTORS_KEPT + 1])))


def content_digest(element: Element) -> str:
    parts = (element, *islice(element.descendants(), DESCENDANTS_DIGESTED))
    return digest(ascii([_content(part) for part in parts]).encode())


def _start_tag(element: Element) -> str:
    kept = ((name, value) for name, value in element.attributes.items() if name in SELECTABLE or name[:5] == "data-")
    attributes = "".join(f' {name}="{html.escape(for_people(value)[:VALUE_LENGTH])}"' for name, value in kept)
    return f"<{element.tag}{attributes}>"


def _content(element: Element) -> object:
    words = " ".join(child for child in element.children if isinstance(child, str)).split()
    return element.tag, sorted((name, value.split()) for name, value in element.attributes.items()), words
