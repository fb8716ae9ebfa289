"""A tag, and the pieces of page content that it owns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from audits.engine.documents.pdf.geometry import Box, Spot, gathered
from audits.engine.documents.pdf.objects import ObjectId
from audits.engine.documents.pdf.roles import Role

Point = tuple[float, float]

# These only group: what they hold counts as held by their parent.
TRANSPARENT = frozenset({"NonStruct", "Div", "Part"})
WORD_GAP = 0.17  # of the font's size


@dataclass(slots=True, eq=False)
class Content:
    """One marked-content sequence. The tree names it, and reading the page fills it in."""

    owner: "Element"
    holder: ObjectId | None  # the page or form whose stream it is in
    mcid: int | None
    page: int | None = None
    box: Box | None = None
    text: str = ""
    start: Point = (0, 0)
    end: Point = (0, 0)
    size: float = 0  # of its smallest letters
    bold: bool = True  # all of it
    images: tuple[Any, ...] = ()
    lacks_language: bool = False  # holds text for which the page's stream names none
    holds_others: bool = False


@dataclass(slots=True, eq=False)
class Element:
    index: int  # in reading order
    source: Any
    parent: "Element | None"
    named: Role
    role: str
    page: int | None
    alt: str | None
    actual_text: str | None
    language: str | None  # its own, or the nearest ancestor's
    kids: list["Element | Content"] = field(default_factory=list)
    annotations: tuple[Any, ...] = ()

    @property
    def level(self) -> int | None:
        return int(self.role[1:]) if self.role[:1] == "H" and self.role[1:].isdigit() else None

    @property
    def is_heading(self) -> bool:
        return self.role == "H" or self.level is not None

    @property
    def children(self) -> list["Element"]:
        found: list[Element] = []
        for kid in self.kids:
            if isinstance(kid, Element):
                found += kid.children if kid.role in TRANSPARENT else [kid]
        return found

    @property
    def container(self) -> "Element | None":
        return next((it for it in self.ancestors() if it.role not in TRANSPARENT), None)

    @property
    def spot(self) -> Spot | None:
        drawn = gathered(Spot(it.page, it.box) for it in self.contents() if it.page)
        page = self.page or next((it.page for it in self.ancestors() if it.page), None)
        return drawn or (Spot(page) if page else None)

    @property
    def is_left_over(self) -> bool:
        """It names content, and none of that is on any page: the page was deleted, and its tags stayed."""
        pages = [it.page for it in self.contents()]
        return bool(pages) and not any(pages)

    def ancestors(self) -> Iterator["Element"]:
        element = self.parent
        while element:
            yield element
            element = element.parent

    def is_within(self, *roles: str) -> bool:
        return any(it.role in roles for it in self.ancestors())

    def walk(self) -> Iterator["Element"]:
        yield self
        for kid in self.kids:
            if isinstance(kid, Element):
                yield from kid.walk()

    def contents(self) -> Iterator[Content]:
        for kid in self.kids:
            if isinstance(kid, Element):
                yield from kid.contents()
            else:
                yield kid

    def text(self, spoken: bool = False) -> str:
        """What is printed; or what is `spoken`, where alt text stands for what it describes."""
        return text_of([self], spoken)


def text_of(kids: list[Element | Content], spoken: bool = False) -> str:
    parts: list[str] = []
    last: Content | None = None
    waiting = kids[::-1]
    while waiting:
        kid = waiting.pop()
        if isinstance(kid, Content):
            if kid.text:
                parts.append(" " + kid.text if last and is_apart(last.end, kid.start, kid.size) else kid.text)
                last = kid
        elif spoken and kid.alt and kid.role in ("Figure", "Formula"):
            parts.append(f" {kid.alt} ")
        elif kid.actual_text:
            parts.append(kid.actual_text)
            last = None
        else:
            waiting += kid.kids[::-1]
    return " ".join("".join(parts).split())


def is_apart(end: Point, start: Point, size: float) -> bool:
    """Many files draw no spaces, and only move on."""
    return not -size < start[0] - end[0] < WORD_GAP * size or abs(start[1] - end[1]) > size / 2
