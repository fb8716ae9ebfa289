"""Turns a clickable element into a button, with a style attribute that keeps its look."""

import re

from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site
from audits.engine.rules.web.click_without_keyboard import clickable

MAY_CHANGE = ("tag", "role", "name", "focus")
OF_THE_BOX = ("display", "width")


def propose(site: Site) -> Fix | None:
    element, write, resets = site.element, site.write, clickable.resets_of(site)
    # An inline declaration would beat a class's rule for a hover or an active state.
    if not (resets and clickable.may_become_button(site)) or element.classes:
        return None
    declarations = "; ".join([clickable.BARE, *(it for it in resets if it.startswith(OF_THE_BOX))])
    if (style := write.attribute(element, "style")) is None:
        fix = clickable.as_button(site, attributes=[write.spelt("style", declarations)])
        return clickable.with_inline_style(site, fix)
    opening = re.match(r"""style\s*=\s*["']""", style.text, re.IGNORECASE)
    if opening is None or not write.spelling.style_is_text:
        return None
    return clickable.as_button(
        site, write.replace(style.span, f"{opening[0]}{declarations}; {style.text[opening.end() :]}")
    )
