from audits.engine.markup.emails import is_email
from audits.engine.rules.case import Case, Doubt
from audits.engine.rules.doubts.probed import possible


def about_title(case: Case) -> Doubt | None:
    if not case.seen.detail("isShared"):
        return possible(case)
    if is_email(case.scene):
        return Doubt(dropped_because="An e-mail is known by its subject.")
    return Doubt("Every page that uses this file gets the same one. Is there only one, or does a script change it?")
