"""Keyboard rules: behaviour that may come from a directive, a component or a script."""

import re

from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import ARTEFACT, Case, Doubt

PANEL = re.compile(r"modal|dialog|drawer|menu|collaps|offcanvas|panel|pane\b|popup|popover|overlay|dropdown|hidden")


def about_hidden_focus(case: Case) -> Doubt | None:
    element, focusable = case.element, case.related
    switches = ("tabindex", "disabled", "inert", "hidden", "type")
    if case.is_dynamic("inert", "hidden", "style") or (
        focusable and all(it.open_attributes or case.is_dynamic(*switches, on=it) for it in focusable)
    ):
        return ARTEFACT
    names = " ".join(element.attributes.get(name, "") for name in ("class", "id", "role")).lower()
    if not case.styles_complete and (PANEL.search(names) or has_unknown(names)):
        return ARTEFACT  # closed by CSS that is missing; the second pass opens it
    return None


def about_nesting(case: Case) -> Doubt | None:
    inner = case.related
    is_unsure = inner and all(case.is_dynamic("tabindex", "disabled", "type", on=it) for it in inner)
    return ARTEFACT if is_unsure or case.is_dynamic("role") else None


def about_skip_link(case: Case) -> Doubt | None:
    scene, related = case.scene, case.related
    if not case.seen.decided:
        return Doubt("A link that says skip leads to a route. Does a script move focus to the content?")
    if case.seen.detail("target"):
        is_elsewhere = scene.opaque_elements or any(case.is_dynamic("id", on=it) for it in scene.elements)
        return ARTEFACT if is_elsewhere or has_unknown(case.seen.detail("target")) else None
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
