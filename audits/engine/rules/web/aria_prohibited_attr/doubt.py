from audits.engine.rules.case import Case, Doubt
from audits.engine.rules.doubts.attributes import about_attributes_for_role
from audits.engine.rules.wording import complaints_of


def about_prohibited(case: Case) -> Doubt | None:
    if not case.seen.decided and complaints_of(case) == ["aria-labelledby"]:
        return Doubt(dropped_because="The words that it refers to are on the page, so nothing is lost.")
    return about_attributes_for_role(case)
