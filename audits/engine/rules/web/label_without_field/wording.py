from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words


def words(case: Case) -> Words:
    target = case.element.attributes.get("for")
    if tag := case.seen.detail("target"):
        return f"This label points at a <{tag}>, which a label cannot name.", "Use aria-labelledby on that element."
    return f'This label is for "{target}", but no field has that id.' if target else None, None
