from audits.engine.rules.case import ELSEWHERE, Case, Doubt


def about_title(case: Case) -> Doubt | None:
    if case.scene.evidence.exports_title:
        return ELSEWHERE
    if any(not any(it.tag == "body" for it in element.ancestors()) for element in case.scene.opaque_elements):
        return Doubt("The title may be in markup that comes from elsewhere.")
    return None
