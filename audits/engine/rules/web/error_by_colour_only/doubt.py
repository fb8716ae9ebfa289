import re

from audits.engine.rules.case import ELSEWHERE, Case, Doubt

IS_WRONG = re.compile(r"error|valid", re.IGNORECASE)


def about_error(case: Case) -> Doubt | None:
    """A condition outside every start tag may bring the message in another variant."""
    tags = [range(it.start, it.start_tag.end) for it in case.scene.elements if it.start_tag]
    choices = (it.choice for it in case.scene.variant.decisions if not any(it.start - 1 in tag[:-1] for tag in tags))
    has_message = any(IS_WRONG.search(arm.condition or "") for choice in choices for arm in choice.arms)
    return ELSEWHERE if has_message else Doubt(case.rule.question)
