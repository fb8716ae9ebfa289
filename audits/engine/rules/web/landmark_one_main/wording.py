from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words


def words(case: Case) -> Words:
    if case.scene.app_main is None:
        return None, None
    return "This app has no main landmark.", "In its root component or layout, put the main content in <main>."
