"""Angular's structural directives, template references and bindings."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from audits.engine.markup.dialects.angular.blocks import continues, read_chain
from audits.engine.markup.dialects.angular.expressions import (
    Conditional,
    conditional,
    first_expression,
    without_pipe_arguments,
)
from audits.engine.markup.dialects.angular.outline import AngularOutliner
from audits.engine.markup.dialects.javascript.bindings import NAMING, declaration
from audits.engine.markup.dialects.javascript.directives import attribute_for
from audits.engine.markup.dialects.javascript.outline import INTERPOLATION, Block, Part, Tag, every_tag
from audits.engine.markup.dialects.javascript.reader import TemplateReader
from audits.engine.markup.dialects.javascript.values import case_condition, content_of, text_of
from audits.engine.markup.pieces import Arm, Choice, Piece, Unreadable, every_piece, markup
from audits.engine.markup.tokenizer import Attribute
from audits.engine.source import SourceText

BOUND = re.compile(r"\[\(?([^()\[\]]+)\)?\]|bind(?:on)?-(.+)")
ALIASES = {"ngclass": "class", "ngstyle": "style", "ngsrc": "src", "ngsrcset": "srcset"}
NOT_RENDERED = re.compile(r"[*#]|let-|ref-|i18n(?:-|$)|\[?@|\(@")
CASES = ("*ngSwitchCase", "[ngSwitchCase]", "*ngSwitchDefault", "ngSwitchDefault", "ngSwitchCase")
OUTLETS = ("*ngTemplateOutlet", "[ngTemplateOutlet]")
ONLY_REPEATS = ("ngFor", "[ngForOf]", "[ngIf]", "[ngPluralCase]", "ngPluralCase", *CASES, *OUTLETS)
MAX_SPLICED_PIECES = 50_000


def bound_name(written: str) -> str | None:
    """The attribute that a binding sets. `class.x` and `style.x` keep their second part."""
    found = BOUND.fullmatch(written)
    return plain_name(found[1] or found[2]) if found else None


def plain_name(name: str) -> str:
    return ALIASES.get(name.lower()) or attribute_for(name.removeprefix("attr."))


class AngularReader(TemplateReader):
    def __init__(self, source: SourceText, is_styled: bool) -> None:
        super().__init__(source, is_styled)
        self._outline = AngularOutliner(source).read()
        self._templates: dict[str, list[Tag]] = defaultdict(list)
        self._referred_to: set[str] = set()
        self._shown: set[Tag] = set()
        self._showing: set[Tag] = set()
        self._spliced = 0
        self._switches: list[str] = []
        for tag in every_tag(self._outline):
            for name in _references_to(tag):
                self._templates[name].append(tag)
            self._referred_to.update(_references_from(tag))

    def read(self) -> list[Piece]:
        pieces = self.parts(self._outline)
        for template in (it for tags in self._templates.values() for it in tags):
            if template not in self._shown:  # only it refers to itself, or another has its name
                pieces += self.element(template, self._content_of(template))
        return pieces

    def as_javascript(self, code: str) -> str:
        return without_pipe_arguments(code)

    def parts(self, parts: Sequence[Part]) -> list[Piece]:
        pieces: list[Piece] = []
        for group in self._groups(parts):
            first = group[0]
            if isinstance(first, Block):
                chain = [it for it in group if isinstance(it, Block)]
                pieces += read_chain(chain, self.source.span(first.start, first.start + 1), self.parts)
            elif not isinstance(first, Tag):
                pieces += self.leaf(first)
            elif first.value(*CASES) is not None:
                pieces.append(self._switch([it for it in group if isinstance(it, Tag)]))
            else:
                pieces += self._conditionally(first)
        return pieces

    def attribute(self, attribute: Attribute, start: int) -> list[Piece]:
        if NOT_RENDERED.match(attribute.name):
            return []
        name = bound_name(attribute.name)
        if name is None or attribute.value is None:
            return self._interpolated(attribute, start)
        binding = self.binding(name, attribute, start)
        kind, *details = attribute.name.strip("[]").split(".")
        if kind == "class" and details:
            return self.bound(attribute, binding, lambda it: binding.around(binding.class_if(details[0], it)))
        if kind == "style" and details:
            unit = details[1] if len(details) > 1 else ""
            return self.bound(attribute, binding, lambda it: binding.around(declaration(details[0], it, unit)))
        return self.bound(attribute, binding)

    def _interpolated(self, attribute: Attribute, position: int) -> list[Piece]:
        pieces: list[Piece] = []
        render = content_of if plain_name(attribute.name) in NAMING else text_of
        for found in INTERPOLATION.finditer(self.source.text, *self.value_range(attribute)):
            if found["end"]:
                pieces.append(markup(self.source, position, found.start()))
                pieces += self.evaluate(found.start() + 2, found.end() - 2, render)
                position = found.end()
        return [*pieces, markup(self.source, position, attribute.end)]

    def _groups(self, parts: Sequence[Part]) -> list[list[Part]]:
        """A block with those that continue it; the cases of an ngSwitch; anything else alone."""
        groups: list[list[Part]] = []
        cases: list[Part] = []
        chain: list[Block] = []
        for part in parts:
            if chain and self.is_blank(part):
                continue
            if chain and isinstance(part, Block) and continues(chain, part):
                chain.append(part)
                groups[-1].append(part)
                continue
            chain = [part] if isinstance(part, Block) else []
            if isinstance(part, Tag) and part.value(*CASES) is not None:
                groups += [] if cases else [cases]
                cases.append(part)
            else:
                groups.append([part])
        return groups

    def _switch(self, cases: list[Tag]) -> Choice:
        subject = self._switches[-1] if self._switches else "ngSwitch"
        bodies: dict[str | None, list[Piece]] = defaultdict(list)
        for tag in cases:
            value = f"'{tag.value('ngSwitchCase')}'" if "ngSwitchCase" in tag.attributes else tag.value(*CASES)
            bodies[case_condition(subject, [value]) if value else None] += self._conditionally(tag)
        arms = [Arm(condition, body) for condition, body in bodies.items()]
        return Choice(sorted(arms, key=lambda arm: arm.condition is None), self.span_of(cases[0]))

    def _conditionally(self, tag: Tag) -> list[Piece]:
        test = _conditional_of(tag)
        if test is None:
            return self._tag(tag)
        arms = [Arm(test.condition, self._splice(test.then, tag) if test.then else self._tag(tag))]
        if test.otherwise:
            arms.append(Arm(None, self._splice(test.otherwise, tag)))
        return [Choice(arms, self.span_of(tag))]

    def _tag(self, tag: Tag) -> list[Piece]:
        if tag.is_literal:
            return self.literally(tag)
        if tag.name == "ng-content":
            return self.slot(tag)
        if outlet := tag.value(*OUTLETS):
            spliced = self._splice(first_expression(outlet), tag)
            # With the star, the element is itself a template that is never shown.
            is_shown = "[ngTemplateOutlet]" in tag.attributes and tag.name not in ("ng-template", "ng-container")
            return [*self.element(tag, self._content_of(tag)), *spliced] if is_shown else spliced
        if tag.name == "ng-template" and tag.value(*ONLY_REPEATS) is not None:
            return self._content_of(tag)
        if self._referred_to.intersection(_references_to(tag)):
            return []
        content = self._content_of(tag)
        if tag.name == "ng-container" and tag.attributes and all(map(self.is_blank, tag.children)):
            return [self.unknown_markup(tag)]  # some directive fills it
        return self.element(tag, content)

    def _content_of(self, tag: Tag) -> list[Piece]:
        subject = tag.value("[ngSwitch]", "ngSwitch")
        self._shown.add(tag)
        self._showing.add(tag)
        self._switches += [] if subject is None else [subject]
        pieces = self.parts(tag.children)
        if subject is not None:
            self._switches.pop()
        self._showing.discard(tag)
        return pieces

    def _splice(self, reference: str, at: Tag) -> list[Piece]:
        namesakes = self._templates.get(reference.strip(), [])
        after = bisect_left(namesakes, at.opening.start, key=lambda it: it.opening.start)
        candidates = namesakes[max(0, after - 1) : after + 1]
        template = min(candidates, key=lambda it: abs(it.opening.start - at.opening.start), default=None)
        if template is None or template in self._showing:
            return [self.unknown_markup(at)]
        if self._spliced > MAX_SPLICED_PIECES:
            return [Unreadable("Templates use each other too often to be followed.", self.span_of(at))]
        pieces = self._content_of(template)
        self._spliced += 1 + sum(1 for _ in every_piece(pieces))
        return pieces


def _conditional_of(tag: Tag) -> Conditional | None:
    if (condition := tag.value("[ngIf]")) is not None:
        return Conditional(condition, tag.value("[ngIfThen]"), tag.value("[ngIfElse]"))
    for name, attribute in tag.attributes.items():
        if name.startswith("*") and name not in OUTLETS:
            test = conditional(attribute.value or "")
            if name in ("*ngIf", "*rxIf"):
                return test
            if test.otherwise:  # a directive of the project's own, such as one for permissions
                return test._replace(condition=f"{name[1:]}({test.condition})")
    return None


def _references_to(tag: Tag) -> list[str]:
    return [name[1:] for name in tag.attributes if name.startswith("#")] if tag.name == "ng-template" else []


def _references_from(tag: Tag) -> Iterator[str]:
    if test := _conditional_of(tag):
        yield from filter(None, (test.then, test.otherwise))
    if outlet := tag.value(*OUTLETS):
        yield first_expression(outlet)
