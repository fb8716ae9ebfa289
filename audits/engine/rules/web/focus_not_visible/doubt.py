from audits.engine.rules.case import MAY_BE_RESTYLED, UNSTYLED, Case, Doubt
from audits.engine.rules.doubts.probed import about_layout


def about_focus_ring(case: Case) -> Doubt | None:
    doubt = about_layout(case)
    if doubt in (UNSTYLED, MAY_BE_RESTYLED):
        return doubt
    if case.scripts_missing and not case.scene.is_template:
        return Doubt("Does a script that is not among the files mark the focus?")
    return None if case.styles_complete else doubt
