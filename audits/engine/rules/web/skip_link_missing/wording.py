from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words


def words(case: Case) -> Words:
    if target := case.seen.detail("target"):
        return f'The skip link leads to "#{target}", which is not on the page.', f'Give the main content id="{target}".'
    return None, None
