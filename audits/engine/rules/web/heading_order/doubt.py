from audits.engine.markup.tree import UNKNOWN_TAG
from audits.engine.markup.unknowns import has_unknown
from audits.engine.markup.vocabulary import HEADINGS, words
from audits.engine.rules.case import ELSEWHERE, Case, Doubt

HOLDS_NO_HEADINGS = HEADINGS | words("a button label p span td th select")


def about_heading_order(case: Case) -> Doubt | None:
    if case.seen.made or case.anchor is None:
        return None
    for element in reversed(case.scene.elements[: case.scene.numbers[case.anchor] + 1]):
        is_heading = element.tag in HEADINGS or element.attributes.get("role") == "heading"
        if is_heading and case.is_dynamic("aria-level", "role", on=element):
            return ELSEWHERE
        if is_heading and element is not case.anchor:
            return None
        if element.opaque and not any(it.tag in HOLDS_NO_HEADINGS for it in element.ancestors()):
            is_named = element.tag != UNKNOWN_TAG and not has_unknown(element.tag)
            return Doubt(f"<{element.tag}> may hold the missing level.") if is_named else ELSEWHERE
    return None
