"""Marks the main content, where the page leaves no doubt which it is."""

from audits.engine.edits.model import Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import HEADINGS, words
from audits.engine.rules.fixers.main_content import NOT_SHOWN, holds_bars, named_as_content, surrounds_content
from audits.engine.rules.site import Site

MAY_CHANGE = ("tag", "role")
APP_ROOTS = words("app root __next __nuxt")


def propose(site: Site) -> Fix | None:
    if site.case.scene.app_main:  # it belongs in a component
        return None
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
    if body is None or site.case.scene.app_main:
        return []
    if any(isinstance(child, str) and child.strip() for child in body.children):
        return []
    shown = [it for it in body.child_elements if it.tag not in NOT_SHOWN]
    content = [it for it in shown if not surrounds_content(it)]
    if not content or shown[shown.index(content[0]) :][: len(content)] != content:
        return []
    holds_landmarks = any(inner.tag in ("header", "footer", "nav") for it in content for inner in it.descendants())
    holds_landmarks = holds_landmarks or any(map(holds_bars, content)) or _begins_with_links(content)
    return content if all(map(_is_written_out, content)) and not holds_landmarks else []


def _begins_with_links(content: list[Element]) -> bool:
    """Links that come before any heading or paragraph are the site's bar, whatever it is called."""
    parts = (it for element in content for it in (element, *element.descendants()))
    return next((it.tag for it in parts if it.tag in (*HEADINGS, "p", "a")), "") == "a"


def _is_written_out(element: Element) -> bool:
    """An app's root, a component or an empty container gets its content at run time, with landmarks of its own."""
    parts = [element, *element.descendants()]
    has_component = any(it.opaque or "-" in it.tag for it in parts)
    is_container = element.tag == "div" and (len(parts) == 1 and not element.text.strip())
    return not (has_component or is_container or element.attributes.get("id") in APP_ROOTS)
