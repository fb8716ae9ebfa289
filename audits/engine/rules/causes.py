"""One cause is one finding. Where two rules fail for the same reason, the second becomes an alias of the first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from audits.engine.markup.scene import Scene
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import FIELDS
from audits.engine.rules.case import Case
from audits.engine.rules.catalog import Link


def explained_cases(cases: Sequence[Case]) -> Iterator[tuple[Case, Case]]:
    """Pairs of a cause and a case that is only its effect."""
    on: dict[Element, dict[str, Case]] = defaultdict(dict)
    by_rule = {case.seen.rule: case for case in cases}
    for case in cases:
        on[case.element][case.seen.rule] = case

    def linked(case: Case, link: Link) -> Case | None:
        above = islice(case.element.ancestors(), 2 if link.at == "parents" else None)
        near = fields_beside(case.element, case.scene) if link.at == "beside" else above
        places = [by_rule] if link.at == "page" else [on[it] for it in near]
        return next((place[rule] for place in places for rule in link.rules if rule in place), None)

    for case in cases:
        rule, here = case.rule, on[case.element]
        yield from ((case, here[effect]) for effect in rule.explains if effect in here)
        if rule.cause_of and (effect := linked(case, rule.cause_of)):
            yield case, effect
        if rule.effect_of and (cause := linked(case, rule.effect_of)):
            yield cause, case


def fields_beside(label: Element, scene: Scene) -> list[Element]:
    """The next field and the one before, unless another label comes first."""
    if label not in scene.numbers:
        return []
    at = scene.numbers[label]
    found = []
    for indexes in (range(at + 1, len(scene.elements)), range(at - 1, -1, -1)):
        nearby = (scene.elements[index] for index in indexes)
        found.append(next((it for it in nearby if it.tag in FIELDS or it.tag == "label"), None))
    return [element for element in found if element]
