"""Nests a template's tags. A tag that nobody here knows has a body if the file also holds its end tag."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from audits.engine.errors import FileError
from audits.engine.limits import MAX_TEMPLATE_DEPTH
from audits.engine.markup.dialects.django.code import split
from audits.engine.markup.dialects.django.lexer import Output, Tag, Token, tokens_of
from audits.engine.markup.pieces import Generated, Markup, Unreadable, Value
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText

NEEDS_END = words(
    "if for block with macro call filter autoescape spaceless blocktrans blocktranslate ifchanged ifequal ifnotequal"
)
# Tags for what other languages have and Jinja lacks. No template can spell them. `wrappers.py` says what each does.
EMBED, LAYOUT, COMPONENT, HELPER, DEFAULT = "@embed", "@layout", "@component", "@helper", "@default"
DIVIDERS = words("elif elseif elsif else empty plural pluralize when")
ENDS = {"blocktrans": "blocktranslate", "blocktranslate": "blocktrans"}


@dataclass(eq=False, slots=True)
class Section:
    tag: Tag
    body: list["Node"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Compound:
    """A tag with a body, in sections if tags such as `else` divide it."""

    sections: list[Section]

    @property
    def tag(self) -> Tag:
        return self.sections[0].tag

    @property
    def body(self) -> list["Node"]:
        return self.sections[0].body

    @property
    def label(self) -> str:
        """A block's name."""
        return split(self.tag.code, " ")[0]


Node = Markup | Generated | Value | Unreadable | Output | Tag | Compound


@dataclass(eq=False)
class Parsed:
    path: str
    nodes: list[Node]
    blocks: dict[str, Compound]
    macros: list[Compound]
    extends: Tag | None


def parse(source: SourceText) -> Parsed:
    return nest(source.path, list(tokens_of(source)))


def nest(path: str, tokens: Sequence[Token]) -> Parsed:
    tags = [it for it in tokens if isinstance(it, Tag)]
    nester = _Nester(tags)
    for token in tokens:
        if isinstance(token, Tag):
            nester.add_tag(token)
        else:
            nester.body.append(token)
    nester.abandon_from(0)
    return parsed_from(path, nester.root, next((it for it in tags if it.name == "extends"), None))


def parsed_from(path: str, nodes: list[Node], extends: Tag | None) -> Parsed:
    compounds = [it for it in every_node(nodes) if isinstance(it, Compound)]
    embedded = {id(inner) for it in compounds if it.tag.name == EMBED for inner in every_node(it.body)}
    blocks = {it.label: it for it in compounds if it.tag.name == "block" and id(it) not in embedded}
    return Parsed(path, nodes, blocks, [it for it in compounds if it.tag.name == "macro"], extends)


def every_node(nodes: Sequence[Node]) -> Iterator[Node]:
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Compound):
            pending += [inner for section in reversed(node.sections) for inner in reversed(section.body)]


class _Nester:
    def __init__(self, tags: list[Tag]) -> None:
        self.root: list[Node] = []
        self.open: list[Compound] = []
        self.with_body = _tags_with_an_end(tags)

    @property
    def body(self) -> list[Node]:
        return self.open[-1].sections[-1].body if self.open else self.root

    def add_tag(self, tag: Tag) -> None:
        if tag.name in NEEDS_END or tag in self.with_body:
            compound = Compound([Section(tag)])
            self.body.append(compound)
            self.open.append(compound)
            if len(self.open) > MAX_TEMPLATE_DEPTH:
                raise FileError(f"Tags are nested deeper than the limit of {MAX_TEMPLATE_DEPTH}.")
        elif tag.name in DIVIDERS and self.open and self.open[-1].tag.name not in ("block", "with", "macro"):
            self.open[-1].sections.append(Section(tag))
        elif (depth := self._depth_ended_by(tag)) is not None:
            self.abandon_from(depth + 1)
            self.open.pop()
        elif tag.name in DIVIDERS or _ended_name(tag):
            self.body.append(Unreadable(f"{{% {tag.name} %}} belongs to no open tag.", tag.span))
        else:
            self.body.append(tag)

    def abandon_from(self, depth: int) -> None:
        while len(self.open) > depth:
            tag = self.open.pop().tag
            self.body.append(Unreadable(f"{{% {tag.name} %}} is never closed.", tag.span))

    def _depth_ended_by(self, tag: Tag) -> int | None:
        name = _ended_name(tag)
        depths = (depth for depth, it in enumerate(self.open) if it.tag.name in (name, ENDS.get(name), f"#{name}"))
        return max(depths, default=None)


def _tags_with_an_end(tags: list[Tag]) -> set[Tag]:
    """Read backwards, each end tag takes the nearest start of its name: one name may serve with and without a body."""
    waiting: Counter[str] = Counter()
    paired = set()
    for tag in reversed(tags):
        if ended := _ended_name(tag):
            waiting[ended] += 1
        elif waiting[name := tag.name.lstrip("#")] and not _stands_alone(tag):
            waiting[name] -= 1
            paired.add(tag)
    return paired


def _stands_alone(tag: Tag) -> bool:
    if tag.name == "set":
        return len(split(split(tag.code, "|")[0], "=")) > 1
    return tag.code.endswith(" /")


def _ended_name(tag: Tag) -> str:
    name = tag.name
    return name[3:].lstrip("_-") if name.startswith("end") else name[1:] if name.startswith("/") else ""
