"""Angular's structural directives, template references and bindings."""

import re
from abc import abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from audits.engine.markup.characters import unescape
from audits.engine.markup.dialects.angular.attributes import bound_name, bound_to, plain_name
from audits.engine.markup.dialects.angular.blocks import continues, read_chain, variables_of
from audits.engine.markup.dialects.angular.expressions import (
    Conditional,
    conditional,
    first_expression,
    without_pipe_arguments,
)
from audits.engine.markup.dialects.javascript.bindings import NAMING
from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.evaluation import resolve
from audits.engine.markup.dialects.javascript.outline import INTERPOLATION, Block, Part, Tag, every_tag
from audits.engine.markup.dialects.javascript.reader import TemplateReader
from audits.engine.markup.dialects.javascript.styling import Styling
from audits.engine.markup.dialects.javascript.syntax import Frame, Node
from audits.engine.markup.dialects.javascript.synthetic import joined, place, unknown_named
from audits.engine.markup.dialects.javascript.values import case_condition, code_of, content_of, literal_of, text_of
from audits.engine.markup.pieces import Piece, Unreadable, every_piece, markup
from audits.engine.markup.tokenizer import Attribute
from audits.engine.source import SourceText

NOT_RENDERED = re.compile(r"[*#]|let-|ref-|i18n(?:-|$)|\[?@|\(@")
CASES = ("*ngSwitchCase", "[ngSwitchCase]", "*ngSwitchDefault", "ngSwitchDefault", "ngSwitchCase")
OUTLETS = ("*ngTemplateOutlet", "[ngTemplateOutlet]")
ONLY_REPEATS = ("ngFor", "[ngForOf]", "[ngIf]", "[ngPluralCase]", "ngPluralCase", *CASES, *OUTLETS)
LET = re.compile(r"@let\s+([\w$]+)")
PIPE = re.compile(r"(?<!\|)\|(?!\|)\s*(\w+)")
KEEPS_EMPTY = re.compile(r"translate|transloco|i18n\w*|(?:upper|lower|title)case|async|safe\w*|sanitize\w*")
MAX_SPLICED_PIECES = 50_000


class AngularReader(TemplateReader):
    def __init__(self, source: SourceText, styling: Styling, frame: Frame | None, outline: list[Part]) -> None:
        super().__init__(source, styling, frame)
        self._outline = outline
        self._templates: dict[str, list[Tag]] = defaultdict(list)
        self._referred_to: set[str] = set()
        self._shown: set[Tag] = set()
        self._showing: set[Tag] = set()
        self._spliced = 0
        self._subject = "ngSwitch"
        for tag in every_tag(self._outline):
            for name in _references_to(tag):
                self._templates[name].append(tag)
            self._referred_to.update(_references_from(tag))

    def read(self) -> list[Piece]:
        if self.frame:
            references = (name[1:] for tag in every_tag(self._outline) for name in tag.attributes if name[0] == "#")
            with self.declaring(dict.fromkeys([*references, *LET.findall(self.source.text)])):
                return self.parts(self._outline)
        pieces = self.parts(self._outline)
        for template in (it for tags in self._templates.values() for it in tags):
            if template not in self._shown:  # only it refers to itself, or another has its name
                pieces += self.element(template, self.content_of(template))
        return pieces

    def as_javascript(self, code: str) -> str:
        return without_pipe_arguments(code)

    def parse(self, code: str, start: int, source: SourceText | None = None) -> Node | None:
        node = super().parse(code, start, source)
        if node and self.frame and node.kind == "binary_expression" and node.operator == "|":
            piped = resolve(node["left"])
            is_empty = piped.kind in NULLS or literal_of(piped) == ""
            return piped if is_empty and all(map(KEEPS_EMPTY.fullmatch, PIPE.findall(code))) else node
        return node

    def input_value(self, attribute: Attribute) -> Node:
        is_bound = bound_name(attribute.name) is not None
        start, end = self.value_range(attribute)
        found = [it for it in INTERPOLATION.finditer(self.source.text, start, end) if it["end"]]
        if is_bound or not found:
            return self.value_of(attribute, is_bound)
        at = place(self.source, self.source.span(start, end))
        parts: list[str | Node] = []
        for it in found:
            value = self.parse(it[0][2:-2], it.start() + 2) or unknown_named(it[0], at)
            parts += [unescape(self.source.text[start : it.start()]), "" if resolve(value).kind in NULLS else value]
            start = it.end()
        parts = [it for it in (*parts, unescape(self.source.text[start:end])) if it]
        return parts[0] if len(parts) == 1 and isinstance(parts[0], Node) else joined(parts, at)

    def parts(self, parts: Sequence[Part]) -> list[Piece]:
        pieces: list[Piece] = []
        for group in self._groups(parts):
            first = group[0]
            if isinstance(first, Block):
                chain = [it for it in group if isinstance(it, Block)]
                pieces += read_chain(chain, self.source.span(first.start, first.start + 1), self)
            elif not isinstance(first, Tag):
                pieces += self.leaf(first)
            elif first.value(*CASES) is not None:
                pieces += self._switch([it for it in group if isinstance(it, Tag)])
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
        return self.bound(attribute, binding, partial(bound_to, attribute.name, binding))

    @abstractmethod
    def rendered(self, tag: Tag) -> list[Piece]:
        """An element with its content."""

    def content_of(self, tag: Tag) -> list[Piece]:
        variables = [name.removeprefix("let-") for name in tag.attributes if name.startswith("let-")]
        self._shown.add(tag)
        self._showing.add(tag)
        with self.switching(tag), self.declaring(dict.fromkeys(variables)):
            pieces = self.parts(tag.children)
        self._showing.discard(tag)
        return pieces

    @contextmanager
    def switching(self, tag: Tag) -> Iterator[None]:
        outer, self._subject = self._subject, tag.value("[ngSwitch]", "ngSwitch") or self._subject
        yield
        self._subject = outer

    def _interpolated(self, attribute: Attribute, position: int) -> list[Piece]:
        pieces: list[Piece] = []
        render = content_of if plain_name(attribute.name) in NAMING else _text_or_nothing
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

    def _switch(self, cases: list[Tag]) -> list[Piece]:
        bodies: dict[str | None, list[Tag]] = defaultdict(list)
        for tag in cases:
            value = f"'{tag.value('ngSwitchCase')}'" if "ngSwitchCase" in tag.attributes else tag.value(*CASES)
            bodies[case_condition(self._subject, [value]) if value else None].append(tag)
        arms = [(condition, partial(self._each, tags)) for condition, tags in bodies.items()]
        return self.choice(sorted(arms, key=lambda arm: arm[0] is None), self.span_of(cases[0]))

    def _each(self, tags: list[Tag]) -> list[Piece]:
        return [piece for tag in tags for piece in self._conditionally(tag)]

    def _conditionally(self, tag: Tag) -> list[Piece]:
        test = _conditional_of(tag)

        def shown() -> list[Piece]:
            microsyntax = next((it.value or "" for name, it in tag.attributes.items() if name[0] == "*"), "")
            with self.declaring(variables_of(microsyntax, tag.opening.start, self)):
                return self._splice(test.then, tag) if test and test.then else self._tag(tag)

        if test is None:
            return shown()
        otherwise = [(None, partial(self._splice, test.otherwise, tag))] if test.otherwise else []
        return self.choice([(test.condition, shown), *otherwise], self.span_of(tag))

    def _tag(self, tag: Tag) -> list[Piece]:
        if tag.is_literal:
            return self.literally(tag)
        if tag.name == "ng-content":
            return self.slot(tag)
        if outlet := tag.value(*OUTLETS):
            spliced = self._splice(first_expression(outlet), tag)
            # With the star, the element is itself a template that is never shown.
            is_shown = "[ngTemplateOutlet]" in tag.attributes and tag.name not in ("ng-template", "ng-container")
            return [*self.element(tag, self.content_of(tag)), *spliced] if is_shown else spliced
        if tag.name == "ng-template" and tag.value(*ONLY_REPEATS) is not None:
            return self.content_of(tag)
        if self._referred_to.intersection(_references_to(tag)):
            return []
        if tag.name == "ng-container" and tag.attributes and all(map(self.is_blank, tag.children)):
            return [self.unknown_markup(tag)]  # some directive fills it
        return self.rendered(tag)

    def _splice(self, reference: str, at: Tag) -> list[Piece]:
        if self.frame and (value := self.parse(reference, 0, SourceText(reference))):
            if resolve(value).kind in NULLS:
                return []
            own, is_own, rest = code_of(value).partition(f"′{self.frame.mark}")
            reference = own if is_own and not rest else ""
        namesakes = self._templates.get(reference.strip(), [])
        after = bisect_left(namesakes, at.opening.start, key=lambda it: it.opening.start)
        candidates = namesakes[max(0, after - 1) : after + 1]
        template = min(candidates, key=lambda it: abs(it.opening.start - at.opening.start), default=None)
        if template is None or template in self._showing:
            return [self.unknown_markup(at)]
        if self._spliced > MAX_SPLICED_PIECES:
            return [Unreadable("Templates use each other too often to be followed.", self.span_of(at))]
        pieces = self.content_of(template)
        self._spliced += 1 + sum(1 for _ in every_piece(pieces))
        return pieces


def _text_or_nothing(node: Node) -> list[Piece]:
    return [] if resolve(node).kind in NULLS else text_of(node)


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
