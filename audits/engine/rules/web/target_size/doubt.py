from audits.engine.rules.case import MAY_BE_RESTYLED, UNSTYLED, Case, Doubt
from audits.engine.rules.doubts.visual import is_as_people_see_it


def about_target_size(case: Case) -> Doubt | None:
    """WCAG excuses a size that the author leaves to the browser."""
    declared = case.seen.declared
    if declared is None:
        return None
    if declared.box and (case.seen.decided or case.styles_complete):
        return MAY_BE_RESTYLED if declared.varies else None
    return None if is_as_people_see_it(case) and case.has_styles else UNSTYLED
