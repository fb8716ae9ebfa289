"""Rules that read an attribute's value or an element's role, which a template may leave open."""

from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import LIKELY, MAY_GET_ATTRIBUTES, STAND_IN, Case, Doubt


def about_value(case: Case) -> Doubt | None:
    if case.is_dynamic(*case.rule.reads):
        return STAND_IN
    return MAY_GET_ATTRIBUTES if case.element.open_attributes else None


def about_attributes_for_role(case: Case) -> Doubt | None:
    element = case.element
    if case.is_dynamic("role", "type"):
        return STAND_IN
    if element.open_attributes and "role" not in element.attributes:
        return Doubt("It gets attributes at run time. Is a role that allows this among them?")
    # A bound attribute is left out when its value is null.
    return LIKELY if has_unknown(str(case.seen.data)) else None
