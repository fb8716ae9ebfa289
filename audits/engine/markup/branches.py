"""Says under which conditions a fault shows, and whether those conditions can really come about."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from audits.engine.findings import Confidence
from audits.engine.markup.conditions import subjects_of
from audits.engine.markup.pieces import Generated, Markup, Value, every_piece
from audits.engine.markup.scene import Scene
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import normal_form
from audits.engine.markup.variants import Decision

MAX_NAMED_CONDITIONS = 3
MAX_CONDITION_LENGTH = 80
REBOUND = re.compile(r"′\d*")  # tells apart the values that one name has had


class Circumstances(NamedTuple):
    conditions: list[str]
    confidence: Confidence = Confidence.HIGH
    question: str | None = None


def circumstances_of(element: Element, failing: Sequence[Scene], passing: Sequence[Scene]) -> Circumstances:
    """`element` is in the first failing scene. In the passing ones it is there too, without the fault."""
    scene = failing[0]
    holder = scene.route_of(element)[0].path
    enclosing = [it for it in scene.variant.decisions if it.start <= element.start < it.end]
    named = [it for it in reversed(enclosing) if it.choice.span.path in (holder, scene.path)]
    if not passing:
        return Circumstances(_describe(named))

    if themed := [it for it in scene.variant.decisions if _is_deciding_theme(it, scene, passing)]:
        return Circumstances(_describe([*named, *themed]), Confidence.MEDIUM)
    deciding = _deciding(element, failing, passing, enclosing)
    conditions = _describe([*named, *deciding])
    if all(any(it.choice is each.variant.forced for it in deciding) for each in failing):
        return Circumstances(conditions, question="The conditions around it seem to rule this branch out.")
    skipped = [it for it in deciding if it.is_implied]
    tests = {normal_form(arm.condition or "") for it in skipped for arm in it.choice.arms}
    if len(tests) > 1 and len(skipped) == len(deciding):
        return Circumstances(conditions, question="It has the fault only if none of several conditions holds.")
    # An image with an empty alt is valid, so leaving the attribute out is a fault whatever the data.
    if element.tag != "img" and any(map(_guards_its_own_value, skipped)):
        return Circumstances(conditions, question="It has the fault only if that value can be empty.")
    if not all(_holds(outer, inner) for outer in named for inner in deciding):
        return Circumstances(conditions, question="It has the fault only if these conditions can hold together.")
    return Circumstances(conditions, Confidence.MEDIUM)


def _is_deciding_theme(decision: Decision, failing: Scene, passing: Sequence[Scene]) -> bool:
    taken = (it.arm for scene in passing for it in scene.variant.decisions if it.choice is decision.choice)
    return any(it is decision.choice for it in failing.themes) and decision.arm not in taken


def _deciding(
    element: Element, failing: Sequence[Scene], passing: Sequence[Scene], enclosing: list[Decision]
) -> list[Decision]:
    """The decisions that differ between the failing and the passing scenes, and most likely make the difference."""
    passing_arms = [{id(it.choice): it.arm for it in scene.variant.decisions} for scene in passing]
    candidates = [
        it
        for it in failing[0].variant.decisions
        if it not in enclosing and any(arms.get(id(it.choice), it.arm) != it.arm for arms in passing_arms)
    ]
    if inside := _within(element, candidates):
        return inside
    element_id = element.attributes.get("id")
    for label in (it for it in failing[0].elements if it.tag == "label"):
        is_its_label = label.attributes.get("for", "") == element_id or label in element.ancestors()
        if is_its_label and (inside := _within(label, candidates)):
            return inside
    about_it = [it for it in candidates if _mentions(it, element_id or "label")]
    by_distance = sorted(about_it or candidates, key=lambda it: abs(it.start - element.start))
    return by_distance[:1]


def _within(element: Element, decisions: Sequence[Decision]) -> list[Decision]:
    return [it for it in decisions if element.start < it.start < element.end]


def _holds(outer: Decision, inner: Decision) -> bool:
    return any(piece is inner.choice for piece in every_piece([outer.choice]))


def _mentions(decision: Decision, word: str) -> bool:
    pieces = every_piece([decision.choice])
    return any(word in piece.text for piece in pieces if isinstance(piece, Markup | Generated))


def _guards_its_own_value(decision: Decision) -> bool:
    """`if label` around `label`: whether the text is there is up to the data, as it is for a bare `label`."""
    subjects = {subject for arm in decision.choice.arms for subject in subjects_of(arm.condition or "")}
    if any(it.rpartition(".")[2] == "label" for it in subjects):
        return True  # even if a filter or a helper prints it
    values = (normal_form(piece.code) for piece in every_piece([decision.choice]) if isinstance(piece, Value))
    return any(re.search(rf"(?<![\w.]){re.escape(it)}(?!\w)", value) for value in values for it in subjects if it)


def _describe(decisions: Sequence[Decision]) -> list[str]:
    described: dict[str, None] = {}
    for decision in decisions:
        arms = decision.choice.arms
        taken = None if decision.is_implied else arms[decision.arm].condition
        if taken is not None:
            described[f"`{_short(taken)}` is true"] = None
        else:
            described |= {f"`{_short(arm.condition)}` is false": None for arm in arms if arm.condition is not None}
    return list(described)[-MAX_NAMED_CONDITIONS:]


def _short(condition: str) -> str:
    text = " ".join(REBOUND.sub("", condition).split())
    return text if len(text) <= MAX_CONDITION_LENGTH else f"{text[: MAX_CONDITION_LENGTH - 1]}…"
