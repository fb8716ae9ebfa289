"""Doubts about an attribute that is missing from a field: a directive or tag helper may add it."""

from audits.engine.rules.case import ELSEWHERE, Case, Doubt


def about_field(case: Case) -> Doubt | None:
    is_helped = case.element.start_tag is None or case.element.start_tag.name.lower() != case.element.tag
    return ELSEWHERE if is_helped or case.element.open_attributes else None
