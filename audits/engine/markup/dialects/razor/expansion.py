"""From one file's nodes to pieces, in the ways that views and components have in common."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from audits.engine.errors import FileError
from audits.engine.findings import NotChecked
from audits.engine.limits import MAX_TEMPLATE_DEPTH, MAX_TEMPLATE_PIECES
from audits.engine.markup.components.budget import Budget
from audits.engine.markup.dialects.razor import csharp
from audits.engine.markup.dialects.razor.expressions import MAX_LENGTH, NOTHING, Output, Place
from audits.engine.markup.dialects.razor.nodes import (
    Attribute,
    Block,
    Branch,
    EndTag,
    Expression,
    Fragment,
    Node,
    Scan,
    Section,
    Statement,
    Tag,
    has_output,
)
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece, Stylesheet, Template, Value, View
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

NAMING_ATTRIBUTES = words("alt aria-label aria-labelledby title")
JUDGED_BY_VALUE = words("role style")
EXITS = ("return", "continue")
CALLED_NAME = re.compile(r"(?:await\s+|this\.)?(\w+)(?:\s*\(.*\))?", re.DOTALL)


@dataclass
class Composition:
    """All that goes into one file's audit."""

    project: ProjectFiles
    page: str
    template: Template = field(default_factory=lambda: Template([]))
    stylesheets: dict[str, Stylesheet] = field(default_factory=dict)
    apart: list[list[Piece]] = field(default_factory=list)  # markup whose place in the page is not known
    open_files: list[str] = field(default_factory=list)
    uses: Iterator[int] = field(default_factory=count)  # numbers the uses of components
    partials: int = 0
    size: int = 0
    depth: int = 0

    def __post_init__(self) -> None:
        self.budget = Budget(self.page, self.project)

    def note_missing(self, check: str, reason: str) -> None:
        self.template.not_checked.append(NotChecked(check=check, reason=reason))

    def finish(self, pieces: list[Piece]) -> Template:
        sheets = list(self.stylesheets.values())
        self.template.views = [View(it, sheets) for it in (pieces, *self.apart) if not is_blank(it)]
        self.template.components = self.budget.followed
        return self.template


class Expansion:
    """A dialect overrides the public methods to give its own elements and calls their meaning."""

    def __init__(self, source: SourceText, scanner: Callable[[SourceText], Scan], composition: Composition) -> None:
        self.source = source
        self.composition = composition
        self.project = composition.project
        self.scan = self.project.scan(source, scanner)
        self._fragments: dict[str | None, list[Fragment]] = {}
        for fragment in self.scan.fragments:
            self._fragments.setdefault(fragment.name, []).append(fragment)
        self._called: set[Fragment] = set()
        self._calling: list[Fragment] = []
        if sheet := self.project.source(f"{source.path}.css"):
            composition.stylesheets[sheet.path] = Stylesheet(sheet.path, scope=source.path)

    def whole(self, is_audited: bool) -> list[Piece]:
        """`is_audited` is false for a layout and what it includes, which have an audit of their own."""
        self.composition.open_files.append(self.source.path)
        pieces = self.expand(self.scan.nodes)
        for fragment in reversed(self.scan.fragments) if is_audited else ():
            if fragment not in self._called:
                self.composition.apart.append(self._call(fragment, Place.CONTENT))
        self.composition.open_files.pop()
        return pieces

    def expand(self, nodes: list[Node], place: Place = Place.CONTENT) -> list[Piece]:
        composition = self.composition
        composition.size += len(nodes)
        composition.depth += 1
        if composition.size > MAX_TEMPLATE_PIECES:
            raise FileError(f"With its partials, the template has more than {MAX_TEMPLATE_PIECES:,} parts.")
        if composition.depth > MAX_TEMPLATE_DEPTH:
            raise FileError(f"Blocks and partials are nested deeper than the limit of {MAX_TEMPLATE_DEPTH}.")
        pieces: list[Piece] = []
        rest = iter(nodes)
        for node in rest:
            pieces += self._pieces(node, rest, place)
        composition.depth -= 1
        return pieces

    def element(self, tag: Tag, rest: Iterator[Node]) -> list[Piece]:
        """`rest` follows the tag; take the element's content from it with `content_of` to replace it too."""
        return [*tag.opening, *self.expand(tag.content, Place.TAG), tag.closing]

    def attribute(self, attribute: Attribute) -> list[Piece]:
        value, name = attribute.value, attribute.name.lower()
        if attribute.written.text and not value and "@*" not in attribute.written.text:
            return self.code_attribute(attribute)
        if len(value) != 1 or not isinstance(value[0], Expression):
            return [*attribute.opening, *self.expand(value, Place.VALUE), attribute.closing]

        output = Output(value[0].span, Place.VALUE, self.known, splits_literals=name in JUDGED_BY_VALUE)

        def written_as(code: str) -> list[Piece]:
            if code == "null" or (code == "false" and not name.startswith(("aria-", "data-"))):
                return []  # Razor leaves the whole attribute out
            pieces = output.of(code)
            if not attribute.closing.text and not (len(pieces) == 1 and isinstance(pieces[0], Value)):
                pieces = [output.markup('"'), *pieces, output.markup('"')]
            return [*attribute.opening, *pieces, attribute.closing]

        code = self.resolve(value[0].code)
        three = _conditional(code) if name in NAMING_ATTRIBUTES else None
        if three and any(it in NOTHING for it in three[1:]):
            return [Choice([Arm(three[0], written_as(three[1])), Arm(None, written_as(three[2]))], output.span)]
        return written_as(code)

    def code_attribute(self, attribute: Attribute, prefix: str = "", is_resolved: bool = False) -> list[Piece]:
        """An attribute whose value is C# that `lower` reads, and not text."""
        written, code = attribute.written, prefix + (attribute.code if is_resolved else self.resolve(attribute.code))
        if code == written.text and not re.search(r"[\"'&]", code):
            return [*attribute.opening, written, attribute.closing]
        quote = "" if attribute.closing.text else '"'
        return [*attribute.opening, Generated(f"{quote}{html.escape(code)}{quote}", written.span), attribute.closing]

    def resolve(self, code: str) -> str:
        """The code, with what is known of its names put in."""
        return code

    def expression(self, expression: Expression, place: Place) -> list[Piece]:
        return Output(expression.span, place, self.known).of(self.resolve(expression.code))

    def known(self, code: str, output: Output) -> list[Piece] | None:
        name = CALLED_NAME.fullmatch(code)
        fragments = self._fragments.get(name[1], []) if name else []
        if len(fragments) == 1 and fragments[0] not in self._calling:
            return self._call(fragments[0], output.place)
        return [Value(code, output.span, output.place is Place.CONTENT)] if fragments else None

    def statement(self, statement: Statement, place: Place) -> list[Piece]:
        is_call = statement.code.endswith(")") and len(statement.code) <= MAX_LENGTH
        output = Output(statement.span, place, self.known)
        return (Expansion.known(self, statement.code, output) or []) if is_call else []

    def block(self, block: Block, place: Place) -> list[Piece]:
        return self.expand(block.body, place)

    def section(self, section: Section) -> list[Piece]:
        return self.expand(section.body)

    def decide(self, condition: str) -> bool | None:
        """The value of a condition, if it is known here."""
        return {"true": True, "false": False}.get(condition)

    def _pieces(self, node: Node, rest: Iterator[Node], place: Place) -> list[Piece]:
        match node:
            case Tag():
                return self.element(node, rest)
            case EndTag():
                return self.expand(node.written, Place.VALUE)
            case Attribute():
                return self.attribute(node)
            case Expression():
                return self.expression(node, place)
            case Statement():
                return self.statement(node, place)
            case Block():
                return self.block(node, place)
            case Section():
                return self.section(node)
            case Branch():
                return self._choice(_with_rest_as_else(node, rest), place)
        return [node]

    def _choice(self, branch: Branch, place: Place) -> list[Piece]:
        arms = []
        for written, body in branch.arms:
            condition = written and self.resolve(written)
            holds = True if condition is None else self.decide(condition)
            if holds is not False:
                arms.append(Arm(None if holds else condition, self.expand(body, place)))
            if holds:
                break
        if arms and arms[0].condition is None:
            return list(arms[0].body)
        return [Choice(arms, branch.span)] if any(arm.body for arm in arms) else []

    def _call(self, fragment: Fragment, place: Place) -> list[Piece]:
        self._called.add(fragment)
        self._calling.append(fragment)
        pieces = self.expand(fragment.body, place)
        self._calling.pop()
        return pieces


def content_of(tag: Tag, rest: Iterator[Node]) -> list[Node]:
    """Takes the nodes up to the tag's end from `rest`."""
    content: list[Node] = []
    level = 1
    for node in () if tag.closes_itself else rest:
        if isinstance(node, Tag | EndTag) and node.name == tag.name:
            level += -1 if isinstance(node, EndTag) else not node.closes_itself
        if level == 0:
            break
        content.append(node)
    return content


def is_blank(parts: list[Piece] | list[Node]) -> bool:
    return all(isinstance(it, Markup) and not it.text.strip() for it in parts)


def _with_rest_as_else(branch: Branch, rest: Iterator[Node]) -> Branch:
    """After `if (…) { <p>…</p> return; }`, what follows shows only if the condition is false."""
    exits = (it is not None and body and getattr(body[-1], "code", None) in EXITS for it, body in branch.arms)
    if branch.arms and all(exits) and has_output([branch]):
        return replace(branch, arms=[*branch.arms, (None, list(rest))])
    return branch


def _conditional(code: str) -> tuple[str, str, str] | None:
    try:
        return csharp.conditional(csharp.unbracketed(code)) if len(code) <= MAX_LENGTH else None
    except csharp.Broken:
        return None
