"""A shape on a slide, with the placeholders that it inherits from and its place on the slide."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from audits.engine.documents.office.graphics import holder_of, is_decorative, members_of
from audits.engine.documents.office.survey import attribute, integer, local_name
from studio.formats.ooxml import Element, is_on, q

TITLES = ("title", "ctrTitle")
MARGINAL = ("dt", "ftr", "sldNum", "hdr")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return max(0, self.right - self.left) * max(0, self.bottom - self.top)

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def share_under(self, other: "Box") -> float:
        """How much of this box the other covers."""
        return self.within(other).area / self.area if self.area else 0


def text_of(paragraph: Element) -> str:
    """With the characters of its equations."""
    return "".join(
        " " if it.tag == q("a:br") else it.text or "" for it in paragraph.iter(*map(q, ("a:t", "m:t", "a:br")))
    )


class Shape:
    def __init__(self, element: Element, above: "list[Shape]", group: "Shape | None" = None) -> None:
        """`above` are the shapes of the layout, for a slide's, or of the master, for a layout's."""
        self.element, self.group = element, group
        self.kind = local_name(element)
        holder = holder_of(element)
        self.holder = element.makeelement("none") if holder is None else holder
        self.is_hidden = is_on(self.holder.get("hidden"))
        placeholder = element.find(q("*/p:nvPr/p:ph"))
        self.role = None if placeholder is None else placeholder.get("type", "obj")
        self.index = None if placeholder is None else placeholder.get("idx", "0")
        self.members = [Shape(it, above, self) for it in members_of(element)] if self.kind == "grpSp" else []
        model = self._model(above) if self.role else None
        self.chain: list[Element] = [element, *(model.chain if model else ())]

    @property
    def is_title(self) -> bool:
        return self.role in TITLES

    @property
    def is_decorative(self) -> bool:
        return is_decorative(self.holder)

    @property
    def is_arrow(self) -> bool:
        return "arrow" in (attribute(self.element, q("p:spPr/a:prstGeom"), "prst") or "").lower()

    @cached_property
    def paragraphs(self) -> list[Element]:
        return self.element.findall(q("p:txBody/a:p"))

    @cached_property
    def text(self) -> str:
        return " ".join(map(text_of, self.paragraphs)).strip()

    @cached_property
    def table(self) -> Element | None:
        return self.element.find(q("a:graphic/a:graphicData/a:tbl")) if self.kind == "graphicFrame" else None

    @cached_property
    def transform(self) -> Element | None:
        paths = (q("p:spPr/a:xfrm"), q("p:xfrm"), q("p:grpSpPr/a:xfrm"))
        return next((it for link in self.chain for path in paths if (it := link.find(path)) is not None), None)

    @cached_property
    def box(self) -> Box | None:
        box = _box(self.transform, "a:off", "a:ext")
        if box is None or self.group is None:
            return box
        outer, inner = self.group.box, _box(self.group.transform, "a:chOff", "a:chExt")
        if outer is None or inner is None or not inner.area:
            return None
        across = (outer.right - outer.left) / (inner.right - inner.left)
        down = (outer.bottom - outer.top) / (inner.bottom - inner.top)
        left, right = (outer.left + (it - inner.left) * across for it in (box.left, box.right))
        top, bottom = (outer.top + (it - inner.top) * down for it in (box.top, box.bottom))
        return Box(left, top, right, bottom)

    @property
    def is_turned(self) -> bool:
        """Then its box is not where it is drawn."""
        is_own = self.transform is not None and integer(self.transform.get("rot")) % (180 * 60_000) != 0
        return is_own or bool(self.group and self.group.is_turned)

    def leaves(self) -> "Iterator[Shape]":
        if self.is_hidden:
            return
        if self.kind != "grpSp":
            yield self
        for member in self.members:
            yield from member.leaves()

    def _model(self, above: "list[Shape]") -> "Shape | None":
        """A slide finds its layout's placeholder by index, and a layout finds its master's by type."""
        family = _family(self.role)
        kin = [it for it in above if it.role and _family(it.role) == family]
        return next((it for it in kin if it.index == self.index), kin[0] if kin else None)


def _family(role: str | None) -> str | None:
    return "title" if role in TITLES else role if role in MARGINAL else "body"


def _box(transform: Element | None, offset: str, extent: str) -> Box | None:
    corner, size = (None if transform is None else transform.find(q(name)) for name in (offset, extent))
    if corner is None or size is None:
        return None
    left, top = integer(corner.get("x")), integer(corner.get("y"))
    return Box(left, top, left + integer(size.get("cx")), top + integer(size.get("cy")))
