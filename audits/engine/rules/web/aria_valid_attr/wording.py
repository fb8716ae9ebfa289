from audits.engine.markup.vocabulary import ARIA_ATTRIBUTES
from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words, complaint_words


def words(case: Case) -> Words:
    return complaint_words(case, ARIA_ATTRIBUTES)
