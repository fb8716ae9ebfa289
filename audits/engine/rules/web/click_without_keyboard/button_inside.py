"""Puts an unstyled button inside an element that cannot become one, or around an image. Its click bubbles up."""

import re

from audits.engine.edits.model import Edit, Fix
from audits.engine.edits.writer import CannotEdit
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import HEADINGS, words
from audits.engine.rules.site import Site
from audits.engine.rules.web.click_without_keyboard import clickable
from audits.engine.rules.web.click_without_keyboard.clickable import BARE

MAY_CHANGE = ("role", "name", "focus")
LAID_OUT_AS_PARENT = "display: inherit; gap: inherit; align-items: inherit; justify-content: inherit; width: 100%"
MAY_HOLD_BUTTON = HEADINGS | words("div span li td th p b strong small dt dd header")
# With these, the handler or its directive cannot move to another element.
BOUND_IN_PLACE = re.compile(r"\bthis\b(?!\.\w+\()|[tT]arget\b|\.self\b|v-(?:for|if|else|show)|\*ng|\bkey=")


def propose(site: Site) -> Fix | None:
    element, attributes = site.element, clickable.button_attributes(site)
    if not clickable.may_be_button(element):
        return None
    if heading := clickable.heading_in(element):
        edits = _put_button_inside(site, heading, attributes)
    else:
        edits = _put_button_inside(site, element, attributes) or _put_button_around(site, attributes)
    if not edits:
        return None
    reason = "Adds a real button, which takes focus and answers Enter and Space, and keeps the look."
    fix = clickable.fix_or_question(site, reason, edits + clickable.without_button_role(site))
    return clickable.with_inline_style(site, fix)


def _put_button_inside(site: Site, element: Element, attributes: list[str]) -> list[Edit] | None:
    write = site.write
    outer, inner = map(site.case.scene.span_of, (site.element, element))
    if inner.path != outer.path:
        return None  # other pages may use that file with no click around it
    tag = write.source_of(outer) + write.source_of(inner)
    is_empty = not (element.text.strip() or element.child_elements)
    if element.tag not in MAY_HOLD_BUTTON or is_empty or re.search(r"\.self\b|\.target\b", tag):
        return None
    if "aria-label" in element.attributes or not _has_own_words_or_parts(element):
        return None
    is_container = (
        element.tag == "div" and len([it for it in element.children if not isinstance(it, str) or it.strip()]) > 1
    )
    style = write.spelt("style", f"{BARE}; {LAID_OUT_AS_PARENT}" if is_container else BARE)
    return [write.prepend(element, f"<button {' '.join(attributes)} {style}>"), write.append(element, "</button>")]


def _has_own_words_or_parts(element: Element) -> bool:
    """An icon font draws its text as a glyph, so that element is the picture and goes inside the button."""
    return bool(element.child_elements) or not any("icon" in name or "symbols" in name for name in element.classes)


def _put_button_around(site: Site, attributes: list[str]) -> list[Edit] | None:
    element, write = site.element, site.write
    if element.tag in ("a", "tr", "td", "th", "li") or any(it.tag == "svg" for it in element.ancestors()):
        return None
    handlers = clickable.click_handlers(site)
    if len(handlers) != 1 or BOUND_IN_PLACE.search(write.source_of(site.case.scene.span_of(element))):
        raise CannotEdit
    edits = [write.remove_written(handlers[0])]
    if "aria-label" in element.attributes:
        attributes = [*attributes, write.copied(element, "aria-label", "aria-label")]
        edits.append(write.remove(element, "aria-label"))
    opening = f"<button {' '.join(attributes)} {write.source_of(handlers[0])} {write.spelt('style', BARE)}>"
    return [*write.wrap(element, opening, "</button>"), *edits]
