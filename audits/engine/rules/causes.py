"""One cause is one finding. Where two rules fail for the same reason, the second becomes an alias of the first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from audits.engine.markup.scene import Scene
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import FIELDS
from audits.engine.rules.case import Case

UNLABELLED = ("label", "select-name", "placeholder-as-label")
UNNAMED_CONTROL = ("link-name", "button-name", "aria-command-name")
WRONG_CHILDREN = ("list", "aria-required-children")
WRONG_PARENT = ("listitem", "aria-required-parent")
# The rule that stands for the cause, and those on the same element that it explains.
EXPLAINS = {
    "label": ("label-title-only",),
    "placeholder-as-label": ("label-title-only",),
    "meta-viewport": ("meta-viewport-large",),
    "aria-roles": ("aria-allowed-role", "aria-allowed-attr", "aria-prohibited-attr"),
    "aria-valid-attr": ("aria-required-attr",),
    "image-alt": ("presentation-role-conflict",),
}


def explained_cases(cases: Sequence[Case]) -> Iterator[tuple[Case, Case]]:
    """Pairs of a cause and a case that is only its effect."""
    on: dict[Element, dict[str, Case]] = defaultdict(dict)
    by_rule = {case.seen.rule: case for case in cases}
    for case in cases:
        on[case.element][case.seen.rule] = case

    for case in cases:
        rule, element = case.seen.rule, case.element
        for effect in EXPLAINS.get(rule, ()):
            if effect in on[element]:
                yield case, on[element][effect]
        if rule == "label-without-field" and (cause := _first(on, fields_beside(element, case.scene), UNLABELLED)):
            yield cause, case
        elif rule in ("image-alt", "functional-image-empty-alt", "svg-img-alt"):
            # A control with nothing but a nameless image: mend the image and both are mended.
            if control := _first(on, list(element.ancestors()), UNNAMED_CONTROL):
                yield (control, case) if rule == "functional-image-empty-alt" else (case, control)
        elif rule in WRONG_PARENT and (cause := _first(on, list(element.ancestors())[:2], WRONG_CHILDREN)):
            yield cause, case
        elif rule in ("region", "bypass") and "landmark-one-main" in by_rule:
            yield by_rule["landmark-one-main"], case


def _first(on: dict[Element, dict[str, Case]], elements: list[Element], rules: Sequence[str]) -> Case | None:
    return next((on[element][rule] for element in elements for rule in rules if rule in on[element]), None)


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
