from audits.engine.rules.case import ELSEWHERE, Case, Doubt
from audits.engine.rules.doubts.probed import about_reading


def about_state(case: Case) -> Doubt | None:
    """Words that the same state brings may be missing from this variant."""
    item, state = case.element, case.seen.detail("state")
    first = item.start_tag.end if item.start_tag else item.start
    choices = (it.choice for it in case.scene.variant.decisions if first <= it.start <= item.end)
    is_worded = any(state in (arm.condition or "").lower() for choice in choices for arm in choice.arms)
    return ELSEWHERE if is_worded else about_reading(case)
