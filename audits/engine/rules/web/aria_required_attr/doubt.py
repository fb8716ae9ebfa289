from audits.engine.rules.case import Case, Doubt


def about_required_state(case: Case) -> Doubt | None:
    if case.element.open_attributes or case.is_dynamic("type", "tabindex"):
        return Doubt("It gets attributes at run time, and the state may be one of them.")
    return None
