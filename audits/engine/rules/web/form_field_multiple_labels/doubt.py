from audits.engine.rules.case import Case, Doubt
from audits.engine.rules.doubts.attributes import about_value


def about_labels(case: Case) -> Doubt | None:
    own_id = case.element.attributes.get("id")
    if own_id and sum(it.attributes.get("id") == own_id for it in case.scene.elements) > 1:
        return Doubt(dropped_because="Its id is used twice, which is reported as that.")
    return about_value(case)
