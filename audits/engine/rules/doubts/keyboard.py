"""Keyboard rules: behaviour that may come from a directive, a component or a script."""

import re

from audits.engine.markup.unknowns import has_unknown, may_equal
from audits.engine.rules.case import (
    ELSEWHERE,
    MAY_GET_ATTRIBUTES,
    STAND_IN,
    UNSTYLED,
    Case,
    Doubt,
)

PANEL = re.compile(r"modal|dialog|drawer|menu|collaps|offcanvas|panel|pane\b|popup|popover|overlay|dropdown|hidden")


def about_hidden_focus(case: Case) -> Doubt | None:
    element, focusable = case.element, case.related
    switches = ("tabindex", "disabled", "inert", "hidden", "type")
    if case.is_dynamic("inert", "hidden") or (focusable and all(case.is_dynamic(*switches, on=it) for it in focusable)):
        return STAND_IN
    names = " ".join(element.attributes.get(name, "") for name in ("class", "id", "role")).lower()
    if not case.styles_complete and PANEL.search(names):
        return UNSTYLED  # closed by CSS that is missing; the second pass opens it
    if case.is_dynamic("style") or (not case.styles_complete and has_unknown(names)):
        return Doubt("A class or style that is known only at run time may hide it. Does it always?")
    return MAY_GET_ATTRIBUTES if focusable and all(it.open_attributes for it in focusable) else None


def about_nesting(case: Case) -> Doubt | None:
    inner = case.related
    if case.is_dynamic("role"):
        return STAND_IN
    if inner and all(case.is_dynamic("tabindex", "disabled", "type", on=it) for it in inner):
        return Doubt("Whether the inner control takes focus is decided at run time. Does it ever?")
    return None


def about_skip_link(case: Case) -> Doubt | None:
    scene, related = case.scene, case.related
    if not case.seen.decided:
        return Doubt("A link that says skip leads to a route. Does a script move focus to the content?")
    if target := case.seen.detail("target"):
        if scene.opaque_elements or has_unknown(target):
            return ELSEWHERE
        ids = (it.attributes["id"] for it in scene.elements if case.is_dynamic("id", on=it))
        may_match = any(may_equal(it, target.removeprefix("#")) for it in ids)
        return Doubt("Is an id that is known only at run time its target?") if may_match else None
    if case.seen.detail("isTrail"):
        return Doubt("These links are a breadcrumb trail. Is it long enough to need skipping?")
    if case.seen.detail("isInMenus") and not case.styles_complete:
        return Doubt("CSS that is not among the files may close its menus, which would leave few links to skip.")
    has_main = any(it.attributes.get("role", it.tag) == "main" for it in scene.elements)
    if scene.is_template and related and related[0].tag == "a" and not has_main:
        return Doubt("No landmark sets these links apart from the content. Do other pages repeat them?")
    before = (it for it in scene.opaque_elements if related and it.start < related[0].start)
    if any(ancestor.tag == "body" for it in before for ancestor in it.ancestors()):
        return Doubt("The skip link may be in markup that comes from elsewhere.")
    return None


DOUBTS = {
    "aria-hidden-focus": about_hidden_focus,
    "nested-interactive": about_nesting,
    "skip-link-missing": about_skip_link,
}
