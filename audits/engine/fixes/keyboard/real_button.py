"""A clickable element becomes a real button, which looks as it did and submits no form.

Where all of its styles are at hand, the element itself becomes the button, with the browser's own button styles
undone. Otherwise that could override CSS which was not seen, so a bare button goes inside it and the click bubbles
up; an image or an icon goes inside the button instead. A heading is no heading inside a button, so it gets the button.
"""

import re

from audits.engine.fixes.model import ANSWER, Edit, Fix
from audits.engine.fixes.site import Site
from audits.engine.fixes.writer import CannotEdit
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import HEADINGS, words

RULES = ("click-without-keyboard",)
BARE = "all: unset; outline: revert"
LAID_OUT_AS_PARENT = "display: inherit; gap: inherit; align-items: inherit; justify-content: inherit; width: 100%"
MAY_HOLD_BUTTON = HEADINGS | words("div span a li td th p b strong small dt dd header")
CLICK = re.compile(r"(?:onclick|\(click\)|@onclick|@click|v-on:click|x-on:click)(?![\w-])", re.IGNORECASE)
STYLED_AS_BUTTON = re.compile(r"btn|button", re.IGNORECASE)
# With these, the handler or its directive cannot move to another element.
BOUND_IN_PLACE = re.compile(r"\bthis\b(?!\.\w+\()|[tT]arget\b|\.self\b|v-(?:for|if|else|show)|\*ng|\bkey=")


def propose(site: Site) -> Fix | None:
    element = site.element
    has_keys = any(event.startswith("key") for event in element.listeners)
    if element.attributes.get("role", "button") != "button":
        return None
    if has_keys:
        return _let_it_take_focus(site)

    is_named = any(map(_has_name, (element, *element.descendants())))
    attributes = [site.write.spelt("type", "button"), *([] if is_named else [site.write.spelt("aria-label", ANSWER)])]
    if heading := next((it for it in element.descendants() if it.tag in HEADINGS), None):
        edits = _put_button_inside(site, heading, attributes)
    else:
        edits = (
            _become_button(site, attributes)
            or _put_button_inside(site, element, attributes)
            or _put_button_around(site, attributes)
        )
    if edits is None:
        return None
    edits += [site.write.remove(element, name) for name in ("role", "tabindex") if name in element.attributes]
    reason = "Uses a real button, which takes focus and answers Enter and Space, and keeps the look."
    return site.fix("review", reason, *edits) if is_named else site.ask("What does this control do?", reason, *edits)


def _let_it_take_focus(site: Site) -> Fix | None:
    """It handles keys already, so a real button would fire twice."""
    element, write = site.element, site.write
    if element.tag not in ("div", "span") or "tabindex" in element.attributes:
        return None
    edits = [] if "role" in element.attributes else [write.set(element, "role", "button")]
    reason = "Lets it take focus, so that its key handler can run. Check that the handler takes Enter and Space."
    return site.fix("review", reason, *edits, write.set(element, "tabindex", "0"))


def _has_name(element: Element) -> bool:
    is_icon = (
        any(it.attributes.get("aria-hidden") == "true" for it in (element, *element.ancestors())) or element.opaque
    )
    own_text = "".join(child for child in element.children if isinstance(child, str))
    is_icon = is_icon or (element.tag == "i" or any("icon" in name or "symbols" in name for name in element.classes))
    return bool(element.attributes.get("alt") or element.attributes.get("aria-label")) or (
        re.search(r"\w", own_text) is not None and not is_icon
    )


def _become_button(site: Site, attributes: list[str]) -> list[Edit] | None:
    element, write = site.element, site.write
    resets = site.case.seen.remedy.resets
    if resets is None and element.classes and STYLED_AS_BUTTON.fullmatch(element.classes[0]):
        resets = []  # a framework's button class expects a button
    if resets is None or element.tag not in ("div", "span", "a") or element.end_tag is None:
        return None
    style = write.attribute(element, "style")
    if resets and style and (style.binding or write.dialect == "jsx"):
        return None
    if resets and style:
        styled = [
            write.replace(style.span, re.sub(r"""=\s*(["'])""", rf"=\g<1>{'; '.join(resets)}; ", style.text, count=1))
        ]
        if styled[0].new == styled[0].old:
            return None
    else:
        styled, attributes = [], attributes + ([write.spelt("style", "; ".join(resets))] if resets else [])
    return [*write.rename(element, "button"), *styled, write.add(element, " ".join(attributes))]


def _put_button_inside(site: Site, element: Element, attributes: list[str]) -> list[Edit] | None:
    write = site.write
    outer, inner = map(site.case.scene.span_of, (site.element, element))
    if inner.path != outer.path:
        return None  # other pages may use that file with no click around it
    tag = write.source_of(outer) + write.source_of(inner)
    is_filled_by_directive = re.search(r"v-text|v-html|\[(?:inner\w+|textContent)]|\s(?:i18n|translate)[\s=>]", tag)
    is_empty = not (element.text.strip() or element.child_elements)
    if (
        element.tag not in MAY_HOLD_BUTTON
        or is_empty
        or is_filled_by_directive
        or re.search(r"\.self\b|\.target\b", tag)
    ):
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
    element, write, variant = site.element, site.write, site.case.scene.variant
    if (
        element.start_tag is None
        or element.tag in ("tr", "td", "th", "li")
        or any(it.tag == "svg" for it in element.ancestors())
    ):
        return None
    spans = [variant.origin(it.start, it.end) for it in element.start_tag.attributes]
    handlers = [span for span in spans if CLICK.match(write.source_of(span))]
    if len(handlers) != 1 or BOUND_IN_PLACE.search(write.source_of(site.case.scene.span_of(element))):
        raise CannotEdit
    edits = [write.remove_written(handlers[0])]
    if "aria-label" in element.attributes:
        attributes = [*attributes, write.copied(element, "aria-label", "aria-label")]
        edits.append(write.remove(element, "aria-label"))
    opening = f"<button {' '.join(attributes)} {write.source_of(handlers[0])} {write.spelt('style', BARE)}>"
    return [*write.wrap(element, opening, "</button>"), *edits]
