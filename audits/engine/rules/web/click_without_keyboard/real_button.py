"""Turns a clickable element into a button that looks the same, with what that takes in the project's own styles."""

import re
from collections.abc import Iterator

from audits.engine.edits.model import Edit, Fix
from audits.engine.rules.fixers.class_rules import declared_in_own_rule
from audits.engine.rules.site import Site
from audits.engine.rules.web.click_without_keyboard import clickable

MAY_CHANGE = ("tag", "role", "name", "focus")
# With Bootstrap's classes that it documents for a link and a button alike.
STYLED_AS_BUTTON = re.compile(r"btn|button|dropdown-item|page-link|list-group-item-action", re.IGNORECASE)
TAILWIND = {"display: block": "block", "width: 100%": "w-full", "text-align: inherit": "text-start"}


def propose(site: Site) -> Fix | None:
    if not clickable.may_become_button(site):
        return None
    resets = clickable.resets_of(site)
    if resets is None:
        # A framework's button class expects a button, and undoes the browser's look for one.
        if not any(map(STYLED_AS_BUTTON.fullmatch, site.element.classes)):
            return None
        return clickable.as_button(site, also=() if site.case.styles_complete else ("look", "layout"))
    edits = next(_styling(site, resets), None)
    return None if edits is None else clickable.as_button(site, *edits)


def _styling(site: Site, resets: list[str]) -> Iterator[list[Edit]]:
    if not resets:
        yield []
    if site.case.scene.styles.palette and TAILWIND.keys() >= set(resets):
        yield [site.write.add_class(site.element, " ".join(TAILWIND[it] for it in resets))]
    if edit := declared_in_own_rule(site, resets):
        yield [edit]
