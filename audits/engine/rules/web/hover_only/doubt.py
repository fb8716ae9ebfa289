from audits.engine.rules.case import UNSTYLED, Case, Doubt
from audits.engine.rules.doubts.probed import likely


def about_hover(case: Case) -> Doubt | None:
    if not case.styles_complete and case.scene.is_page:
        return UNSTYLED
    return Doubt(case.rule.question) if case.scripts_missing or not case.scene.is_page else likely(case)
