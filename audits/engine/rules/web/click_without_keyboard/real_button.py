"""Turns a clickable element into a button that looks the same and submits no form."""

import re

from audits.engine.edits.model import Edit, Fix
from audits.engine.rules.site import Site
from audits.engine.rules.web.click_without_keyboard import clickable

MAY_CHANGE = ("tag", "role", "name", "focus")
STYLED_AS_BUTTON = re.compile(r"btn|button", re.IGNORECASE)


def propose(site: Site) -> Fix | None:
    element, case = site.element, site.case
    if element.tag not in ("div", "span", "a") or clickable.heading_in(element) or not clickable.may_be_button(element):
        return None
    sees_its_styles = case.styles_complete or not (case.scene.is_template and element.classes)
    resets = case.seen.remedy.resets if sees_its_styles else None
    # A framework's button class expects a button, and undoes the browser's look for one.
    has_button_class = resets is None and any(map(STYLED_AS_BUTTON.fullmatch, element.classes))
    edits = _become_button(site, [] if has_button_class else resets)
    if edits is None:
        return None
    return clickable.fix_or_question(
        site,
        f"Replaces the <{element.tag}> with a button, which takes focus and answers Enter and Space.",
        edits + clickable.without_button_role(site),
        also=("look", "layout") if has_button_class and not case.styles_complete else (),
    )


def _become_button(site: Site, resets: list[str] | None) -> list[Edit] | None:
    element, write, attributes = site.element, site.write, clickable.button_attributes(site)
    if resets is None:
        return None
    style = write.attribute(element, "style")
    if resets and style and (style.binding or not write.spelling.style_is_text):
        return None
    if resets and style:
        styled = [
            write.replace(style.span, re.sub(r"""=\s*(["'])""", rf"=\g<1>{'; '.join(resets)}; ", style.text, count=1))
        ]
        if styled[0].new == styled[0].old:
            return None
    else:
        styled, attributes = [], attributes + ([write.spelt("style", "; ".join(resets))] if resets else [])
    return [*write.rename(element, "button"), *styled, write.add(element, *attributes)]
