"""Marks the main content, where the page leaves no doubt which it is."""

import re

from audits.engine.edits.model import Fix
from audits.engine.fixes.site import Site
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import words

RULES = ("landmark-one-main",)
MAY_CHANGE = ("tag", "role")
MAIN_NAME = re.compile(r"(?:main|page)[-_]?content|main|content", re.IGNORECASE)
AROUND_MAIN = words("header nav footer aside")
AROUND_NAME = re.compile(r"header|footer|nav|sidebar|menu|banner|skip", re.IGNORECASE)
APP_ROOTS = words("app root __next __nuxt")
NOT_SHOWN = words("script style template noscript link")


def propose(site: Site) -> Fix | None:
    named, content = named_as_content(site), content_of_body(site)
    if named and not site.case.scene.is_template and not _is_written_out(named):
        return None
    holder = named or (content[0] if len(content) == 1 else None)
    if holder is None or holder.tag != "div" or "role" in holder.attributes:
        return None
    return site.fix("review", "Makes the <div> that holds the content a <main>.", *site.write.rename(holder, "main"))


def content_of_body(site: Site) -> list[Element]:
    """What lies between the header and the footer, or nothing if that is in doubt."""
    body = next((it for it in site.elements if it.tag == "body"), None)
    if body is None or any(isinstance(child, str) and child.strip() for child in body.children):
        return []
    shown = [it for it in body.child_elements if it.tag not in NOT_SHOWN]
    content = [it for it in shown if not surrounds_content(it)]
    if not content or shown[shown.index(content[0]) :][: len(content)] != content:
        return []
    holds_landmarks = any(inner.tag in ("header", "footer", "nav") for it in content for inner in it.descendants())
    return content if all(map(_is_written_out, content)) and not holds_landmarks else []


def named_as_content(site: Site) -> Element | None:
    named = [it for it in site.elements if it.tag == "div" and "role" not in it.attributes and _is_named_main(it)]
    outermost = [it for it in named if not any(ancestor in named for ancestor in it.ancestors())]
    is_plain = len(outermost) == 1 and not any(it.tag in AROUND_MAIN for it in outermost[0].ancestors())
    return outermost[0] if is_plain else None


def _is_written_out(element: Element) -> bool:
    """An app's root, a component or an empty container gets its content at run time, with landmarks of its own."""
    parts = [element, *element.descendants()]
    has_component = any(it.opaque or "-" in it.tag for it in parts)
    is_container = element.tag == "div" and (len(parts) == 1 and not element.text.strip())
    return not (has_component or is_container or element.attributes.get("id") in APP_ROOTS)


def _names(element: Element) -> list[str]:
    return [element.attributes.get("id", ""), element.attributes.get("role", ""), *element.classes]


def _is_named_main(element: Element) -> bool:
    return any(map(MAIN_NAME.fullmatch, _names(element)))


def surrounds_content(element: Element) -> bool:
    is_skip_link = element.tag == "a" and element.attributes.get("href", "").startswith("#")
    return is_skip_link or element.tag in AROUND_MAIN or any(map(AROUND_NAME.search, _names(element)))
