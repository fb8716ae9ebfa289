import re

from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import MAY_GET_ATTRIBUTES, STAND_IN, UNSTYLED, Case, Doubt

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
