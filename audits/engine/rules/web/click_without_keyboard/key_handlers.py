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
    return clickable.fix_or_question(site, reason, [write.add(element, *added)])


def _key_handlers(site: Site) -> list[str]:
    handlers = clickable.click_handlers(site)
    written = site.write.source_of(handlers[0]) if len(handlers) == 1 else ""
    # Inline code is written only for a link, which cannot hold a button, or where the author chose the role.
    may_be_long = site.element.tag == "a" or "role" in site.element.attributes
    spelling = site.write.spelling
    return spelling.key_handlers(written) if may_be_long or spelling.has_key_modifiers else []
