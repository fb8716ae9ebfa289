"""Tells a page's main content from the header, navigation and footer around it."""

import re

from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import words
from audits.engine.rules.site import Site

MAIN_NAME = re.compile(r"(?:main|page)[-_]?content|main|content", re.IGNORECASE)
AROUND_MAIN = words("header nav footer aside")
AROUND_NAME = re.compile(r"header|footer|nav|sidebar|menu|banner|skip", re.IGNORECASE)
NOT_SHOWN = words("script style template noscript link")


def named_as_content(site: Site) -> Element | None:
    named = [it for it in site.elements if it.tag == "div" and "role" not in it.attributes and _is_named_main(it)]
    outermost = [it for it in named if not any(ancestor in named for ancestor in it.ancestors())]
    is_plain = len(outermost) == 1 and not any(it.tag in AROUND_MAIN for it in outermost[0].ancestors())
    return outermost[0] if is_plain else None


def _names(element: Element) -> list[str]:
    return [element.attributes.get("id", ""), element.attributes.get("role", ""), *element.classes]


def _is_named_main(element: Element) -> bool:
    return any(map(MAIN_NAME.fullmatch, _names(element)))


def surrounds_content(element: Element) -> bool:
    is_skip_link = element.tag == "a" and element.attributes.get("href", "").startswith("#")
    return is_skip_link or element.tag in AROUND_MAIN or any(map(AROUND_NAME.search, _names(element)))
