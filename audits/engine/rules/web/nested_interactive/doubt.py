from audits.engine.rules.case import STAND_IN, Case, Doubt


def about_nesting(case: Case) -> Doubt | None:
    inner = case.related
    if case.is_dynamic("role"):
        return STAND_IN
    if inner and all(case.is_dynamic("tabindex", "disabled", "type", on=it) for it in inner):
        return Doubt("Whether the inner control takes focus is decided at run time. Does it ever?")
    return None
