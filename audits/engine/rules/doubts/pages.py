"""Two kinds of file look like a whole page and are none: an app's shell, and an e-mail."""

from audits.engine.markup.emails import is_email
from audits.engine.markup.scene import AppMain
from audits.engine.markup.vocabulary import words
from audits.engine.rules.case import LIKELY, Case, Doubt

PAGE_STRUCTURE = words("landmark-one-main region bypass page-has-heading-one skip-link-missing skip-link-broken")
IN_THE_APP = Doubt(dropped_because="The app that fills this page brings its own landmarks, headings and links.")
ABOUT_MAIN = {
    AppMain.PRESENT: IN_THE_APP,
    AppMain.UNSURE: Doubt("No file of the app writes one. Does a library's layout render it?"),
    AppMain.ABSENT: LIKELY,
}


def about_kind_of_page(case: Case) -> Doubt | None:
    if case.rule.id not in PAGE_STRUCTURE:
        return None
    if is_email(case.scene):
        return Doubt(dropped_because="An e-mail is shown inside a mail program, which has the landmarks.")
    if case.scene.app_main is None:
        return None
    if case.rule.id == "landmark-one-main":
        return ABOUT_MAIN[case.scene.app_main]
    writes_navigation = case.rule.id == "skip-link-missing" and not case.seen.detail("target")
    return None if writes_navigation else IN_THE_APP
