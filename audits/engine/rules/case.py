"""An observation together with all that is needed to judge it."""

from dataclasses import dataclass
from typing import NamedTuple

from audits.engine.browser.observations import Observation
from audits.engine.findings import Confidence
from audits.engine.markup.scene import Scene
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.catalog import RULES, Rule


class Doubt(NamedTuple):
    """Why a failure is less than certain."""

    question: str | None = None  # for a person: the failure goes to needsReview
    confidence: Confidence | None = None
    dropped_because: str | None = None  # it is only counted
    cause: str | None = None  # the component or directive that the answer depends on, wherever it is used


STAND_IN = Doubt(dropped_because="Only the stand-in for a value that is known at run time fails here.")
ELSEWHERE = Doubt(dropped_because="What seems to be missing may come from a component, another file or a script.")
UNSTYLED = Doubt(dropped_because="It depends on styles or content that the files do not show.")
MAY_BE_RESTYLED = Doubt("A class or component that is known only at run time may restyle it. Does it always?")
MAY_GET_ATTRIBUTES = Doubt("It gets attributes at run time. Do they always correct this?")
LIKELY = Doubt(confidence=Confidence.MEDIUM)
POSSIBLE = Doubt(confidence=Confidence.LOW)


@dataclass
class Case:
    seen: Observation
    scene: Scene
    styles_complete: bool  # no CSS that would apply is known or likely to be missing
    has_styles: bool
    scripts_missing: bool

    @property
    def rule(self) -> Rule:
        return RULES[self.seen.rule]

    @property
    def anchor(self) -> Element | None:
        """Where the finding points in the source."""
        return None if self.seen.node is None else self.numbered(self.seen.node)

    @property
    def element(self) -> Element:
        """The element itself, or a blank one if the source does not have it."""
        return Element("") if self.seen.made or self.anchor is None else self.anchor

    @property
    def related(self) -> list[Element]:
        found = (self.numbered(number) for check in self.seen.checks for number in check.related)
        return [element for element in found if element]

    @property
    def sees_everything(self) -> bool:
        """Whether an id that is absent here is absent from the page that people get."""
        return self.scene.is_page and not self.scene.opaque_elements

    def is_dynamic(self, *names: str, on: Element | None = None) -> bool:
        return any(has_unknown((on or self.element).attributes.get(name)) for name in names)

    def numbered(self, number: int) -> Element | None:
        # A page's script can write any number into the attribute.
        return self.scene.elements[number] if 0 <= number < len(self.scene.elements) else None
