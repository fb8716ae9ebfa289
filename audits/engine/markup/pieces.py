"""What a dialect makes of a template: markup, unknown values and choices, each with its place in the source.

Pieces are resolved before any tag is read, so a choice may stand inside a start tag or split an element in two.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from audits.engine.findings import NotChecked
from audits.engine.source import SourceText, Span


@dataclass(frozen=True, slots=True)
class Markup:
    """Source text, exactly as written. Make one with `markup`."""

    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class Generated:
    """Markup that the source at `span` stands for, such as the <input> of `Html.TextBoxFor`."""

    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class OpensClasses(Generated):
    """The space before classes that were worked out. A fingerprint takes `as_written` in their place."""

    as_written: Callable[[], Sequence["Piece"]] = field(compare=False)


@dataclass(frozen=True, slots=True)
class ClosesClasses(Generated):
    """The space after them."""


@dataclass(frozen=True, slots=True)
class Value:
    """An expression's output. Where an attribute's name belongs, it stands for any attributes."""

    code: str
    span: Span
    may_be_markup: bool = False


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Syntax that the scanner does not know. The region counts as unknown markup and the file as partial."""

    reason: str  # a sentence, without the line
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    """One use of a component that was followed into its definition."""

    name: str  # as the caller writes it
    span: Span  # the start tag of the use
    definition: Span  # the component's function or template
    parent: "Call | None"  # the call in whose definition `span` lies; None in the audited file

    def chain(self) -> list["Call"]:
        """From the audited file's call down to this one."""
        return [*(self.parent.chain() if self.parent else ()), self]


@dataclass(frozen=True, slots=True)
class Boundary:
    """Opens or closes markup that another component wrote. It has no text. Make a pair with `written_in`."""

    call: Call | None
    opens: bool
    span: Span


@dataclass(frozen=True, slots=True)
class Arm:
    condition: str | None  # as written, in any of the dialects' languages; None for `else`
    body: Sequence["Piece"]


@dataclass(frozen=True, slots=True)
class Choice:
    """if / else if / else: the first arm whose condition holds. Without an `else`, an empty one is implied.

    A switch is a choice over `subject == case`. A loop is its body, once; with an arm for no items, it is a choice
    between the collection and `else`.
    """

    arms: Sequence[Arm]
    span: Span

    @property
    def outcomes(self) -> int:
        return len(self.arms) + all(arm.condition is not None for arm in self.arms)


Piece = Markup | Generated | Value | Unreadable | Boundary | Choice


@dataclass(frozen=True, slots=True)
class Stylesheet:
    """Styles that no <link> or <style> in the markup names, such as Angular's `styleUrls`."""

    path: str | None = None  # root-relative; it need not exist, nor be plain CSS
    text: str | None = None
    block: Span | None = None  # in place of `path`: the content of a <style> or of a string in a script
    language: str = "css"  # of `block`
    scope: str | None = None  # the template to whose elements alone it applies
    is_module: bool = False  # a CSS module, whose classes `module_class` names


@dataclass(slots=True)
class View:
    """Markup that renders together: a page, or one component of a file that has several."""

    pieces: Sequence[Piece]
    stylesheets: Sequence[Stylesheet] = ()


@dataclass(slots=True)
class Template:
    views: list[View]
    # Files spliced in whole. They are judged here, where their context is known, and not alone.
    includes: set[str] = field(default_factory=set)
    # Files that wrap this one. Their own audit covers their choices, so this one need not.
    layouts: set[str] = field(default_factory=set)
    # Files whose components were expanded here. They are audited by themselves too.
    components: set[str] = field(default_factory=set)
    not_checked: list[NotChecked] = field(default_factory=list)
    has_app_source: bool = False  # so that, with a mount point, it is the shell of a bundled app


def markup(source: SourceText, start: int, end: int) -> Markup:
    return Markup(source.text[start:end], source.span(start, end))


def written_in(call: Call | None, pieces: Sequence[Piece]) -> list[Piece]:
    """Says who wrote the pieces: `call`'s definition or, for None, the audited file.

    It goes around a component's expansion, and again around children and slots, with the call that passed them.
    """
    if not pieces:
        return []
    return [Boundary(call, True, pieces[0].span), *pieces, Boundary(call, False, pieces[-1].span)]


def every_piece(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """All pieces in source order, those in every arm included."""
    pending = list(reversed(pieces))
    while pending:
        piece = pending.pop()
        yield piece
        if isinstance(piece, Choice):
            pending += [inner for arm in reversed(piece.arms) for inner in reversed(arm.body)]
