from audits.engine.rules.case import Case, Doubt


def about_title(case: Case) -> Doubt | None:
    if any(not any(it.tag == "body" for it in element.ancestors()) for element in case.scene.opaque_elements):
        return Doubt("The title may be in markup that comes from elsewhere.")
    return None
