from audits.engine.rules.case import Case, Doubt
from audits.engine.rules.doubts.names import about_name, name_from_within


def about_toggle(case: Case) -> Doubt | None:
    """Its content names it. Unlike an empty link, an empty one is drawn by CSS and awaits no script."""
    return name_from_within(case) or about_name(case)
