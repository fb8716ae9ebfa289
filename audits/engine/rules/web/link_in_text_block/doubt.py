from audits.engine.markup.tree import Element
from audits.engine.rules.case import UNSTYLED, Case, Doubt
from audits.engine.rules.doubts.visual import is_as_people_see_it


def about_link_in_text(case: Case) -> Doubt | None:
    if any(map(_is_navigation, case.element.ancestors())):
        return Doubt(dropped_because="Its place in the navigation shows that it is a link.")
    declared = case.seen.declared
    is_declared = declared is None or (
        not declared.unknown_colours and (case.styles_complete or not case.element.classes)
    )
    if not (is_declared and (case.seen.decided or is_as_people_see_it(case))):
        return UNSTYLED
    is_open = declared is not None and declared.varies
    return Doubt("Some classes around it are set at run time. Does one underline it?") if is_open else None


def _is_navigation(element: Element) -> bool:
    is_trail = any("breadcrumb" in element.attributes.get(name, "").lower() for name in ("class", "id"))
    return is_trail or element.tag == "nav" or element.attributes.get("role") == "navigation"
