"""What a fixer is given: the finding, its element, a writer of edits and the settings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from string import digits
from textwrap import shorten

from audits.engine.config import Config
from audits.engine.edits.model import Aspect, Edit, Fix
from audits.engine.edits.writer import Writer
from audits.engine.findings import Choice, Finding, FixGrade
from audits.engine.markup.dialects import dialect_named
from audits.engine.markup.loops import ends_in_loop
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import for_people, has_unknown
from audits.engine.rules.case import Case

MAX_NAME_LENGTH = 80
YES = Choice(value="yes", label="Make this edit")


@dataclass
class Site:
    case: Case
    finding: Finding
    write: Writer
    config: Config
    new_ids: dict[tuple[str, int], str]  # those that this file's fixes give out, by the element's place

    @property
    def element(self) -> Element:
        return self.case.element

    @property
    def elements(self) -> list[Element]:
        return self.case.scene.elements

    def fix(self, grade: FixGrade, reason: str, *edits: Edit, also: Sequence[Aspect] = ()) -> Fix:
        """`also` is what this fix may change beyond its fixer's MAY_CHANGE."""
        return Fix(grade=grade, reason=reason, edits=list(edits), may_change=list(also))

    def ask(
        self,
        question: str,
        reason: str,
        *edits: Edit,
        also: Sequence[Aspect] = (),
        may_be_blank: bool = False,
        choices: Sequence[Choice] = (),
        may_be_other: bool = False,
    ) -> Fix:
        return Fix(
            grade="input",
            reason=reason,
            edits=list(edits),
            may_change=list(also),
            question=question,
            choices=list(choices),
            may_be_other=may_be_other,
            may_be_blank=may_be_blank,
            dialect=self.write.dialect,
        )

    def offer(self, fix: Fix, question: str) -> Fix:
        """The fix as a question, for an edit that works but that a project may not want."""
        if fix.grade == "input":
            return fix
        return self.ask(question, fix.reason, *fix.edits, also=fix.may_change, choices=[YES])

    def may_repeat(self, element: Element) -> bool:
        """Whether a page may show it twice, so that a constant id would not be unique. It errs towards yes."""
        scene = self.case.scene
        span = scene.span_of(element)
        before = self.write.project.required_source(span.path).text[: span.end]
        return scene.is_template and (span.path != scene.path or ends_in_loop(before))

    def id_for(self, element: Element, *words: str) -> tuple[str, list[Edit]]:
        """The element's constant id, and the edit that gives it one if it has none."""
        if existing := element.attributes.get("id"):
            return existing, []
        new_id = self.new_id(element, *words)
        return new_id, [self.write.set(element, "id", new_id)]

    def new_id(self, element: Element, *words: str) -> str:
        """An unused id. The same element always gets the same one."""
        place = self.case.scene.span_of(element)[:2]
        if place not in self.new_ids:
            known = " ".join(word for word in words if not has_unknown(word))
            stem = "-".join(re.findall(r"[a-z0-9]+", known.lower())[:4]).lstrip(digits + "-") or "field"
            prefix = self._component_prefix(place[0])
            stem = prefix + stem.removeprefix(prefix)
            source = self.write.project.required_source(place[0]).text
            taken = {
                *self.new_ids.values(),
                *(it.attributes.get(name) for it in self.elements for name in ("id", "for")),
            }
            # A new id must not wake a style or a script that happens to use the name.
            candidates = (stem if number == 1 else f"{stem}-{number}" for number in range(1, 100_000))
            self.new_ids[place] = next(
                it
                for it in candidates
                if it not in taken and not re.search(rf"(?:#|\bid=.?|Id\(.){it}(?![\w-])", source)
            )
        return self.new_ids[place]

    def _component_prefix(self, path: str) -> str:
        """Components share a page, and two of them may each have a field of one name."""
        if self.case.scene.is_page or not dialect_named(self.write.dialect).updates_in_place:
            return ""
        file = PurePosixPath(path)
        name = file.parent.name if file.stem == "index" else file.name.partition(".")[0]
        return "".join(f"{it.lower()}-" for it in re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*", name))


def plain_words(text: str | None) -> str | None:
    """Text that is constant, and short enough to be a name."""
    words = " ".join((text or "").split())
    return words if re.search(r"\w", words) and len(words) <= MAX_NAME_LENGTH and not has_unknown(words) else None


def quoted(text: str) -> str:
    """Text of the page, as a fix's reason gives it."""
    return f"“{shorten(for_people(text), MAX_NAME_LENGTH, placeholder='…')}”"


def siblings(element: Element, step: int) -> list[Element | str]:
    """What comes after it (1) or before it (-1), nearest first, without white space and line breaks."""
    assert element.parent is not None
    children = element.parent.children
    at = children.index(element)
    nearby = children[at + 1 :] if step > 0 else children[:at][::-1]
    return [it for it in nearby if (it.strip() if isinstance(it, str) else it.tag != "br")]
