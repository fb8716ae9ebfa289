from audits.engine.rules.case import LIKELY, UNSTYLED, Case, Doubt


def about_direction(case: Case) -> Doubt:
    return LIKELY if case.styles_complete else UNSTYLED
