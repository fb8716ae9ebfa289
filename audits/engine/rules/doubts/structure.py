"""Lists, containers, headings and landmarks, whose other parts may be in another file."""

from audits.engine.markup.blank_files import has_mount_point
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import UNKNOWN, has_unknown
from audits.engine.rules.case import ELSEWHERE, MAY_GET_ATTRIBUTES, Case, Doubt


def about_children(case: Case) -> Doubt | None:
    container, strays = case.element, case.related
    has_sure_stray = any(not _is_in_doubt(stray, container) for stray in strays)
    if role_is_open(container):
        return MAY_GET_ATTRIBUTES if has_sure_stray and not container.opaque else ELSEWHERE
    if has_sure_stray:
        return None
    if any(isinstance(child, str) and UNKNOWN.sub("", child).strip() for child in container.children):
        return None
    is_unsure = any(map(role_is_open, container.descendants())) or has_unknown(container.text)
    return ELSEWHERE if strays or is_unsure or (not case.seen.decided and case.scene.is_template) else None


def about_parent(case: Case) -> Doubt | None:
    ancestors = list(case.element.ancestors())
    if case.seen.made:
        return None
    if case.seen.rule == "aria-required-parent":
        is_outermost = not any(_has_role(it) or it.tag in ("ul", "ol") for it in ancestors)
    else:
        ancestors = ancestors[: 2 if case.seen.rule == "dlitem" else 1]
        is_outermost = not ancestors or (case.seen.rule == "dlitem" and [it.tag for it in ancestors] == ["div"])
    unsure = list(filter(role_is_open, [case.element, *ancestors]))
    if (is_outermost and not case.scene.is_page) or any(it.opaque or case.is_dynamic("role", on=it) for it in unsure):
        return ELSEWHERE
    return Doubt("It, or what holds it, gets attributes at run time. Is the role among them?") if unsure else None


def about_whole_page(case: Case) -> Doubt | None:
    """The landmark or heading may be in any part that was not seen."""
    is_unseen = case.scene.opaque_elements or (case.scripts_missing and has_mount_point(case.scene))
    return ELSEWHERE if is_unseen or any(case.is_dynamic("role", on=it) for it in case.scene.elements) else None


def about_table(case: Case) -> Doubt | None:
    cells = [case.element, *case.element.descendants()]
    is_unsure = any(it.opaque or case.is_dynamic("headers", "id", "colspan", "rowspan", on=it) for it in cells)
    return ELSEWHERE if is_unsure or not (case.seen.decided or case.sees_everything) else None


def _has_role(element: Element) -> bool:
    return element.attributes.get("role", "none") not in ("none", "presentation")


def role_is_open(element: Element) -> bool:
    return element.opaque or element.open_attributes or has_unknown(element.attributes.get("role"))


def _is_in_doubt(stray: Element, container: Element) -> bool:
    for element in (stray, *stray.ancestors()):
        if element is container:
            break
        if role_is_open(element) or has_unknown(element.attributes.get("tabindex")):
            return True
    return False
