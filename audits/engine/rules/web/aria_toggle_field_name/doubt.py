from audits.engine.rules.case import Case, Doubt
from audits.engine.rules.doubts.names import about_name, name_from_within


def about_toggle(case: Case) -> Doubt | None:
    """As about_content, but an empty toggle is normal: CSS draws it, and no script will fill it."""
    return name_from_within(case) or about_name(case)
