"""Tells a page's main content from the header, navigation and footer around it."""

import re

from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import HEADINGS, words
from audits.engine.rules.site import Site

MAIN_NAME = re.compile(r"(?:main|page|site)[-_]?content|main|content", re.IGNORECASE)
AROUND_MAIN = words("header nav footer aside")
AROUND_NAME = re.compile(r"header|footer|nav|sidebar|menu|banner|skip", re.IGNORECASE)
BAR_ID = re.compile(r"(?:(?:site|page|main|top)[-_]?)?(?:header|footer|menu|nav|navbar|navigation)", re.IGNORECASE)
SIDEBAR = re.compile(r"side[-_]?(?:bar|nav|menu)", re.IGNORECASE)
SECTIONS = words("article section aside blockquote")
NOT_SHOWN = words("script style template noscript link")


def named_as_content(site: Site) -> Element | None:
    """The one element whose id or class says that it holds the content, and that leaves the page's bars out."""
    named = [
        it
        for it in site.elements
        if it.tag in ("div", "section", "article") and "role" not in it.attributes and _is_named_main(it)
        if not (is_in_bar(it) or holds_bars(it))
    ]
    outermost = [it for it in named if not any(ancestor in named for ancestor in it.ancestors())]
    if len(outermost) != 1:
        return None
    heading = next((it for it in site.elements if it.tag == "h1" and not is_in_bar(it)), None)
    return outermost[0] if heading is None or outermost[0] in heading.ancestors() else None


def is_in_bar(element: Element) -> bool:
    """Whether it is in a header, a navigation, a sidebar or a footer."""
    return any(it.tag in AROUND_MAIN or BAR_ID.fullmatch(it.attributes.get("id", "")) for it in element.ancestors())


def holds_bars(holder: Element) -> bool:
    """Whether the page's header, footer or navigation is in it. An article may have its own, and a list its pager."""
    has_heading = False
    for element in holder.descendants():
        if BAR_ID.fullmatch(element.attributes.get("id", "")) or (element.tag == "nav" and not has_heading):
            return True
        if not has_heading and any(map(SIDEBAR.fullmatch, _names(element))):
            return True
        if element.tag in ("header", "footer") and not any(it.tag in SECTIONS for it in element.ancestors()):
            return True
        has_heading = has_heading or element.tag in HEADINGS
    return False


def _names(element: Element) -> list[str]:
    return [element.attributes.get("id", ""), element.attributes.get("role", ""), *element.classes]


def _is_named_main(element: Element) -> bool:
    return any(map(MAIN_NAME.fullmatch, _names(element)))


def surrounds_content(element: Element) -> bool:
    is_skip_link = element.tag == "a" and element.attributes.get("href", "").startswith("#")
    return is_skip_link or element.tag in AROUND_MAIN or any(map(AROUND_NAME.search, _names(element)))
