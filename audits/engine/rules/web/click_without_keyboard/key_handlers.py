"""Adds a role, a tab stop and key handlers to an element that cannot become a button."""

from audits.engine.edits.model import Fix
from audits.engine.markup.vocabulary import words
from audits.engine.rules.site import Site
from audits.engine.rules.web.click_without_keyboard import clickable

MAY_CHANGE = ("role", "name", "focus")
MAY_ACT_AS_BUTTON = words("div span a i p b strong small img")


def propose(site: Site) -> Fix | None:
    element, write = site.element, site.write
    if element.tag not in MAY_ACT_AS_BUTTON or element.attributes.get("role", "button") != "button":
        return None
    if clickable.is_material_icon(element):
        return None
    takes_focus = "tabindex" in element.attributes
    if clickable.has_keys(element) and not takes_focus:
        keys = []
        reason = "Lets it take focus as a button. Check that its key handler takes Enter and Space."
    elif not clickable.has_keys(element) and not clickable.heading_in(element) and (keys := _key_handlers(site)):
        reason = "Lets it take focus as a button, and answer Enter and Space as it answers a click."
    else:
        return None
    added = [
        *([] if "role" in element.attributes else [write.spelt("role", "button")]),
        *([] if takes_focus else [write.spelt("tabindex", "0")]),
        *clickable.name_if_needed(site),
        *keys,
    ]
    fix = clickable.fix_or_question(site, reason, [write.add(element, *added)])
    if keys and "role" not in element.attributes and (element.tag == "a" or not write.spelling.has_key_modifiers):
        return site.offer(fix, "It cannot become a button and keep its look. Give it a button's role and keys?")
    return fix


def _key_handlers(site: Site) -> list[str]:
    handlers = clickable.click_handlers(site)
    written = site.write.source_of(handlers[0]) if len(handlers) == 1 else ""
    spelling = site.write.spelling
    # Such a link needs an address or a real button, and not a role with inline code.
    is_bare_link = site.element.tag == "a" and "role" not in site.element.attributes
    return [] if is_bare_link and not spelling.has_key_modifiers else spelling.key_handlers(written)
