"""Lists, containers, headings and landmarks, whose other parts may be in another file."""

from audits.engine.markup.tree import UNKNOWN_TAG, Element
from audits.engine.markup.unknowns import UNKNOWN, has_unknown
from audits.engine.markup.vocabulary import HEADINGS, words
from audits.engine.rules.case import ARTEFACT, Case, Doubt

HOLDS_NO_HEADINGS = HEADINGS | words("a button label p span td th select")
MOUNT_POINTS = words("app root app-root __next __nuxt")


def about_children(case: Case) -> Doubt | None:
    container = case.element
    if _role_is_open(container):
        return ARTEFACT
    strays = case.related
    if any(not _is_in_doubt(stray, container) for stray in strays):
        return None
    if any(isinstance(child, str) and UNKNOWN.sub("", child).strip() for child in container.children):
        return None
    is_unsure = any(map(_role_is_open, container.descendants())) or has_unknown(container.text)
    return ARTEFACT if strays or is_unsure or (not case.seen.decided and case.scene.is_template) else None


def about_description_list(case: Case) -> Doubt | None:
    """A term and its description may be rendered by different conditions or components."""
    return ARTEFACT if any(map(_role_is_open, case.element.descendants())) else about_children(case)


def about_parent(case: Case) -> Doubt | None:
    ancestors = list(case.element.ancestors())
    if case.seen.made:
        return None
    if case.seen.rule == "aria-required-parent":
        is_outermost = not any(_has_role(it) or it.tag in ("ul", "ol") for it in ancestors)
    else:
        ancestors = ancestors[: 2 if case.seen.rule == "dlitem" else 1]
        is_outermost = not ancestors or (case.seen.rule == "dlitem" and [it.tag for it in ancestors] == ["div"])
    is_unsure = any(map(_role_is_open, [case.element, *ancestors]))
    return ARTEFACT if is_unsure or (is_outermost and not case.scene.is_page) else None


def about_heading_order(case: Case) -> Doubt | None:
    if case.seen.made or case.anchor is None:
        return None
    for element in reversed(case.scene.elements[: case.scene.numbers[case.anchor] + 1]):
        is_heading = element.tag in HEADINGS or element.attributes.get("role") == "heading"
        if is_heading and case.is_dynamic("aria-level", "role", on=element):
            return ARTEFACT
        if is_heading and element is not case.anchor:
            return None
        if element.opaque and not any(it.tag in HOLDS_NO_HEADINGS for it in element.ancestors()):
            is_named = element.tag != UNKNOWN_TAG and not has_unknown(element.tag)
            return Doubt(f"<{element.tag}> may hold the missing level.") if is_named else ARTEFACT
    return None


def about_whole_page(case: Case) -> Doubt | None:
    """The landmark or heading may be in any part that was not seen."""
    is_unseen = case.scene.opaque_elements or (case.scripts_missing and _has_mount_point(case))
    return ARTEFACT if is_unseen or any(case.is_dynamic("role", on=it) for it in case.scene.elements) else None


def about_title(case: Case) -> Doubt | None:
    if any(not any(it.tag == "body" for it in element.ancestors()) for element in case.scene.opaque_elements):
        return Doubt("The title may be in markup that comes from elsewhere.")
    return None


def about_table(case: Case) -> Doubt | None:
    cells = [case.element, *case.element.descendants()]
    is_unsure = any(it.opaque or case.is_dynamic("headers", "id", "colspan", "rowspan", on=it) for it in cells)
    return ARTEFACT if is_unsure or not (case.seen.decided or case.sees_everything) else None


def about_header_cell(case: Case) -> Doubt | None:
    """Loops are shown once and rows may be in another branch or file, so only a fixed table shows its real cells."""
    table = next((it for it in (case.element, *case.element.ancestors()) if it.tag == "table"), None)
    if case.scene.is_template:
        decisions = case.scene.variant.decisions
        if table is None or has_unknown(table.text) or any(table.start < it.start < table.end for it in decisions):
            return ARTEFACT
    return about_table(case)


def _has_role(element: Element) -> bool:
    return element.attributes.get("role", "none") not in ("none", "presentation")


def _role_is_open(element: Element) -> bool:
    return element.opaque or element.open_attributes or has_unknown(element.attributes.get("role"))


def _is_in_doubt(stray: Element, container: Element) -> bool:
    for element in (stray, *stray.ancestors()):
        if element is container:
            break
        if _role_is_open(element) or has_unknown(element.attributes.get("tabindex")):
            return True
    return False


def _has_mount_point(case: Case) -> bool:
    """Whether a script that did not run is to fill the page. Until then it may show a spinner."""
    shown = [it for it in case.scene.elements if any(up.tag == "body" for up in it.ancestors())]
    if shown and all(it.tag in ("script", "noscript") for it in shown):
        return True
    if any(it.attributes.get("id", it.tag) in MOUNT_POINTS and len(it.text.split()) < 4 for it in shown):
        return True
    empty = (it for it in case.scene.elements if not it.child_elements and not it.text.strip())
    return any("-" in it.tag or (it.tag == "div" and "id" in it.attributes) for it in empty)


DOUBTS = {
    **dict.fromkeys(("list", "aria-required-children"), about_children),
    **dict.fromkeys(("listitem", "dlitem", "aria-required-parent"), about_parent),
    **dict.fromkeys(("landmark-one-main", "page-has-heading-one", "region", "bypass"), about_whole_page),
    "td-headers-attr": about_table,
    "th-has-data-cells": about_header_cell,
    "definition-list": about_description_list,
    "heading-order": about_heading_order,
    "document-title": about_title,
}
