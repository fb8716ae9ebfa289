"""Chooses the nearest colours that pass, and where to write them: in the style if that harms none of its other uses."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from lxml import etree

from audits.engine.colours.contrast import contrast_ratio
from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.colours import WHITE, Colour, tinted, to_hex
from audits.engine.documents.office.graphics import has_text
from audits.engine.documents.office.survey import address
from studio.formats.ooxml import Element, q

STEPS = 51  # Word keeps a tint in 255ths
MARGIN = 0.05  # each program rounds a tint in its own way
PALEST_FILL = 1.6  # against white. Darkening a paler fill would remake the design, so the text changes
DRAWING_COLOUR = (
    "+srgbClr -srgbClr -sysClr -prstClr srgbClr@val +lumMod -lumMod lumMod@val +lumOff -lumOff lumOff@val "
    "-satMod -tint -shade -alpha schemeClr/order"
)


class Source(NamedTuple):
    """The element that sets a colour."""

    part: str
    element: Element
    theme_colour: Colour | None = None  # where it names one: before any tint
    shared_as: str = ""  # such as "the style “Heading 2”". Empty where it is set on the text itself


class Paint(NamedTuple):
    colour: Colour | None
    source: Source | None = None


class Use(NamedTuple):
    ink: Paint
    paper: Paint
    required: float
    run: Source | None  # where this text alone can be given a colour
    is_sure: bool


class Shade(NamedTuple):
    colour: Colour
    tint: float | None  # of the theme's colour, so that it goes on following the theme

    def __str__(self) -> str:
        return to_hex(self.colour)[1:] + ("" if self.tint is None else f" {self.tint:.6f}")


def read_shade(detail: str) -> tuple[str, float | None]:
    rgb, _, tint = detail.partition(" ")
    return rgb, float(tint) if tint else None


class Recolourer:
    def __init__(self) -> None:
        # For each source, the colours that it must stand out from. None is one that cannot be told.
        self._against: dict[Element, set[tuple[Colour | None, float]]] = defaultdict(set)

    def note(self, use: Use) -> None:
        for own, other in ((use.ink, use.paper), (use.paper, use.ink)):
            if own.source:
                self._against[own.source.element].add((other.colour if use.is_sure else None, use.required))

    def fix(self, uses: Sequence[Use]) -> DocumentFix | None:
        """The uses have one pair of colours."""
        edits: dict[Source, Shade] = {}
        for use in uses:
            if (edit := self._edit(use)) is None:
                return None
            edits.setdefault(*edit)
        first, (source, shade) = uses[0], next(iter(edits.items()))
        assert first.ink.colour and first.paper.colour
        ink, paper, new = to_hex(first.ink.colour), to_hex(first.paper.colour), to_hex(shade.colour)
        is_fill = source == first.paper.source
        what, old = ("the fill behind the text", paper) if is_fill else ("the text", ink)
        places = list(dict.fromkeys(it.shared_as for it in edits if it.shared_as))
        reason = f"Changes {what} from {old} to {new}, the nearest shade with enough contrast."
        if places:
            reason += f" The change is made in {' and '.join(places[:3])}, so it applies wherever that is used."
        lines = (f"{address(it.part, one)}\t{to}" for it, to in edits.items() for one in _with_empty_cells(it.element))
        return DocumentFix(
            grade="review",
            reason=reason,
            action="colour",
            target="\n".join(dict.fromkeys(lines)),
            before=f"{ink} on {paper}",
            value=f"{ink} on {new}" if is_fill else f"{new} on {paper}",
        )

    def _edit(self, use: Use) -> tuple[Source, Shade] | None:
        ink, paper = use.ink.colour, use.paper.colour
        assert ink and paper
        # Light text that cannot get light enough keeps its colour, and its fill gets darker.
        on_white = contrast_ratio(WHITE, paper)
        darkens_fill = contrast_ratio(WHITE, ink) < PALEST_FILL <= on_white < use.required + MARGIN
        for colour, source in [use.paper] * darkens_fill + [use.ink]:
            if colour and source:
                against = frozenset(self._against[source.element])
                if shade := _nearest(colour, source.theme_colour, against):
                    return source, shade
        shade = _nearest(ink, None, frozenset([(paper, use.required)]))
        return (use.run, shade) if use.run and shade else None


@lru_cache(maxsize=1024)
def _nearest(old: Colour, theme: Colour | None, against: frozenset[tuple[Colour | None, float]]) -> Shade | None:
    tints = (step / STEPS for step in range(-STEPS, STEPS + 1))
    shades = (Shade(tinted(theme or old, it), it if theme else None) for it in tints)
    passing = (it for it in shades if _passes(it.colour, against))
    return min(passing, key=lambda it: contrast_ratio(it.colour, old), default=None)


def _passes(colour: Colour, against: Iterable[tuple[Colour | None, float]]) -> bool:
    return all(other and contrast_ratio(colour, other) >= required + MARGIN for other, required in against)


def _with_empty_cells(element: Element) -> list[Element]:
    """A cell's fill, with the same fill in the empty cells of its row, which would otherwise be left as patches."""
    parent, row = element.getparent(), next(element.iterancestors("{*}tr"), None)
    if parent is None or row is None or parent.tag not in (q("w:tcPr"), q("a:tcPr")):
        return [element]
    spelt = etree.tostring(element, with_tail=False)
    fills = (it for cell in row.iterfind("{*}tc") if not has_text(cell) for it in cell.iterfind("{*}tcPr/*"))
    return [element, *(it for it in fills if etree.tostring(it, with_tail=False) == spelt)]


def set_drawing_colour(holder: Element, detail: str) -> None:
    """`holder` is an a:solidFill or the like."""
    rgb, tint = read_shade(detail)
    if tint is None:
        holder[:] = [holder.makeelement(q("a:srgbClr"), {"val": rgb})]
        return
    colour = next(holder.iterchildren("{*}*"))
    del colour[:]
    etree.SubElement(colour, q("a:lumMod"), val=str(round((1 - abs(tint)) * 100_000)))
    if tint > 0:
        etree.SubElement(colour, q("a:lumOff"), val=str(round(tint * 100_000)))
