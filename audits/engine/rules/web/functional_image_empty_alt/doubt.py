from audits.engine.rules.case import ELSEWHERE, Case, Doubt


def about_functional_image(case: Case) -> Doubt | None:
    for control in case.related:
        is_named_later = any(it.open_attributes or it.opaque for it in (control, *control.descendants()))
        if is_named_later or "aria-labelledby" in control.attributes:
            return ELSEWHERE
    return ELSEWHERE if case.element.open_attributes else None
