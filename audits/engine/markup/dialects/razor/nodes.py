"""A Razor file as written, before helpers, partials and layouts are given their meaning."""

from dataclasses import dataclass, field

from audits.engine.markup.pieces import Markup, Unreadable
from audits.engine.source import Span


@dataclass(frozen=True, slots=True)
class Expression:
    """`@code`, whose value is written out."""

    code: str
    span: Span


@dataclass(frozen=True, slots=True)
class Statement:
    """C# without its semicolon. It writes nothing, unless it calls something that does."""

    code: str
    span: Span


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    opening: list[Markup]  # up to where the value starts
    value: list["Node"]
    closing: Markup  # the quote, if there is one
    written: Markup  # the value's source

    @property
    def code(self) -> str:
        """The value, for an attribute that takes C# with or without an @."""
        text = self.written.text.strip()
        return text[2:-1].strip() if text.startswith("@(") and text.endswith(")") else text.removeprefix("@")

    @property
    def literal(self) -> str | None:
        return self.written.text if all(isinstance(it, Markup) for it in self.value) else None


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    opening: list[Markup]
    content: list["Node"]
    closing: Markup
    span: Span

    @property
    def attributes(self) -> dict[str, Attribute]:
        return {it.name.lower(): it for it in self.content if isinstance(it, Attribute)}

    @property
    def closes_itself(self) -> bool:
        return self.closing.text == "/>"


@dataclass(frozen=True, slots=True)
class EndTag:
    name: str
    written: list["Node"]


@dataclass(frozen=True, slots=True)
class Branch:
    arms: list[tuple[str | None, list["Node"]]]
    span: Span


@dataclass(frozen=True, slots=True)
class Block:
    """The body of a loop, `using` or `lock`."""

    header: str  # what its parentheses hold
    body: list["Node"]
    span: Span


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    body: list["Node"]


Node = Markup | Unreadable | Expression | Statement | Attribute | Tag | EndTag | Branch | Block | Section


@dataclass(frozen=True, slots=True, eq=False)
class Fragment:
    """Markup that renders where it is called: a helper, a function, a templated delegate or a RenderFragment."""

    name: str | None
    body: list[Node]


@dataclass(slots=True)
class Scan:
    nodes: list[Node] = field(default_factory=list)
    fragments: list[Fragment] = field(default_factory=list)
    directives: dict[str, str] = field(default_factory=dict)


def has_output(nodes: list[Node]) -> bool:
    for node in nodes:
        if isinstance(node, Branch):
            if any(has_output(body) for _, body in node.arms):
                return True
        elif has_output(node.body) if isinstance(node, Block) else not isinstance(node, Statement):
            return True
    return False
