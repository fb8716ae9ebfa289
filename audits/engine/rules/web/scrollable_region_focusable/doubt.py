from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import UNSTYLED, Case, Doubt


def about_scrolling(case: Case) -> Doubt | None:
    """Drops the failure if the overflow may come from our own frame or stand-ins, or the content may hold a control."""
    element = case.element
    is_our_frame = (
        not element.tag and (case.scene.is_template or not case.scene.is_page) and not case.scene.runs_scripts
    )
    is_unsure = has_unknown(element.text) or any(it.opaque for it in element.descendants())
    return UNSTYLED if is_our_frame or is_unsure or element.open_attributes or case.is_dynamic("tabindex") else None
