"""The colour of each run of text on a slide, and of what lies behind it."""

from collections.abc import Iterator
from typing import NamedTuple

from audits.engine.documents.office.colours import USUAL_MAP, WHITE, Colour, Palette
from audits.engine.documents.office.contrast import ContrastLedger
from audits.engine.documents.office.graphics import fill_of
from audits.engine.documents.office.recolouring import Paint, Source
from audits.engine.documents.office.survey import Survey, attribute, integer, local_name
from audits.engine.documents.pptx.deck import Deck, Slide
from audits.engine.documents.pptx.shapes import MARGINAL, Box, Shape
from studio.formats.ooxml import Element, is_on, q

COVERED, UNTOUCHED = 0.9, 0.05  # shares of a text's box
SOLID_OUTLINES = ("rect", "roundRect", "round1Rect", "round2SameRect", "snip1Rect", "flowChartProcess")
BACKGROUND_STYLES = 1000  # a theme's background fills are numbered from just above this


class _Layer(NamedTuple):
    colour: Colour | None
    origin: str | None  # the part of the template that sets it, or None for the slide itself
    source: Source | None = None

    @property
    def paint(self) -> Paint:
        return Paint(self.colour, self.source)


def check_contrast(survey: Survey, deck: Deck) -> None:
    ledger = ContrastLedger(survey)
    for slide in deck.slides:
        painter = _Painter(deck, slide)
        for shape in slide.leaves:
            is_off_slide = shape.box is not None and shape.box.area and not shape.box.within(painter.page).area
            if shape.text and not is_off_slide and not shape.is_decorative:
                painter.note_shape(ledger, shape)
            elif shape.table is not None:
                painter.note_table(ledger, shape, shape.table)
    ledger.report()


class _Painter:
    def __init__(self, deck: Deck, slide: Slide) -> None:
        self._deck, self._slide, self._master = deck, slide, slide.lineage[-1]
        package = deck.package
        self._theme = package.related_xml(self._master.part, "theme")
        maps = (
            it.root.find(q(path)) for it in slide.lineage for path in ("p:clrMapOvr/a:overrideClrMapping", "p:clrMap")
        )
        mapping = next(
            ({str(key): str(value) for key, value in it.items()} for it in maps if it is not None), USUAL_MAP
        )
        is_overridden = any(package.related(it.part, "themeOverride") for it in slide.lineage)
        self._palette = Palette(None if is_overridden else self._theme, mapping)
        width, height = (integer(attribute(deck.root, q("p:sldSz"), name), 10**9) for name in ("cx", "cy"))
        self.page = Box(0, 0, width, height)
        art = [
            (it, layer.place.inherited_from) for layer in slide.backdrops[::-1] for it in layer.leaves if not it.role
        ]
        from_the_top = reversed([*art, *((it, None) for it in slide.leaves)])
        self._stack = [(it, origin, self._fill(it)) for it, origin in from_the_top]
        self._depths = {it: depth for depth, (it, _, _) in enumerate(self._stack)}

    def note_shape(self, ledger: ContrastLedger, shape: Shape) -> None:
        paper = self._behind(shape)
        scale = attribute(shape.element, q("p:txBody/a:bodyPr/a:normAutofit"), "fontScale") or "100%"
        share = integer(scale[:-1].partition(".")[0]) / 100 if scale.endswith("%") else integer(scale) / 100_000
        for paragraph in shape.paragraphs:
            inherited = list(self._inherited(shape, integer(attribute(paragraph, q("a:pPr"), "lvl")) + 1))
            for run in paragraph.iterchildren(q("a:r"), q("a:fld")):
                text, own = run.findtext(q("a:t"), ""), run.find(q("a:rPr"))
                sources = inherited if own is None else [(own, None), *inherited]
                ink, behind = self._ink(sources), paper
                if own is not None and (highlight := own.find(q("a:highlight"))) is not None:
                    behind = _Layer(self._palette.inside(highlight), None)
                size = integer(next((it.get("sz") for it, _ in sources if it.get("sz")), None), 1800) / 100 * share
                bold = is_on(next((it.get("b") for it, _ in sources if it.get("b")), None))
                if text.strip():
                    place = self._slide.at(shape)._replace(inherited_from=behind.origin and ink.origin)
                    ledger.note(place, text, ink.paint, behind.paint, size, bold, Source(self._slide.part, run))

    def note_table(self, ledger: ContrastLedger, shape: Shape, table: Element) -> None:
        """A table's style chooses colours that suit each other, so only cells that set their own are judged."""
        for cell in table.iter(q("a:tc")):
            fill = fill_of(cell.find(q("a:tcPr")))
            for run in cell.iter(q("a:r")):
                own = run.find(q("a:rPr"))
                if (fill is not None or fill_of(own) is not None) and (text := run.findtext(q("a:t"), "").strip()):
                    size, bold = (None if own is None else own.get(name) for name in ("sz", "b"))
                    ink, paper = (self._filled(it, None).paint for it in (fill_of(own), fill))
                    look = integer(size, 1800) / 100, is_on(bold, True)
                    # The style may make it bold, which lowers the ratio that it needs.
                    ledger.note(self._slide.at(shape), text, ink, paper, *look, Source(self._slide.part, run))

    def _inherited(self, shape: Shape, level: int) -> Iterator[tuple[Element, str | None]]:
        """Where a run gets what it does not set itself, nearest first."""
        path = q(f"a:lvl{level}pPr/a:defRPr")
        holders: list[tuple[Element | None, str | None]] = []
        for link in shape.chain:
            origin = self._origin(link)
            holders += [
                (link.find(q("p:txBody/a:lstStyle/") + path), origin),
                (link.find(q("p:style/a:fontRef")), origin),
            ]
        if shape.role:
            family = "title" if shape.is_title else "other" if shape.role in MARGINAL else "body"
            holders.append((self._master.root.find(q(f"p:txStyles/p:{family}Style/") + path), "slide master"))
        holders.append((self._deck.root.find(q("p:defaultTextStyle/") + path), "theme"))
        return ((it, origin) for it, origin in holders if it is not None)

    def _origin(self, element: Element) -> str | None:
        root = element.getroottree().getroot()
        return next(it.place.inherited_from for it in self._slide.lineage if it.root is root)

    def _ink(self, sources: list[tuple[Element, str | None]]) -> _Layer:
        for element, origin in sources:
            if element.find(q("a:hlinkClick")) is not None and element.find(".//{*}hlinkClr") is None:
                return _Layer(self._palette.slot("hlink"), "theme", self._link_colour())
            if element.find(q("a:ln/a:solidFill")) is not None or element.find(q("a:effectLst/*")) is not None:
                return _Layer(None, origin)  # an outline, a glow or a shadow may set it off
            if element.tag == q("a:fontRef") and len(element):
                return _Layer(self._palette.inside(element), origin, self._source(element))
            if (fill := fill_of(element)) is not None:
                return self._filled(fill, origin)
        return _Layer(self._palette.slot("tx1"), "theme")

    def _filled(self, fill: Element | None, origin: str | None) -> _Layer:
        colour = self._solid(fill)
        return _Layer(colour, origin, self._source(fill) if colour and fill is not None else None)

    def _source(self, holder: Element) -> Source | None:
        """None for the presentation's default, which also colours notes and other text that is not judged."""
        root = holder.getroottree().getroot()
        for layer in self._slide.lineage:
            if layer.root is root:
                shared_as = f"the {layer.place.inherited_from}" if layer.place.inherited_from else ""
                return Source(layer.part, holder, self._palette.named_inside(holder), shared_as)
        return None

    def _link_colour(self) -> Source | None:
        """Only links have this colour, so it can change in the theme. Any other would repaint shapes and charts too."""
        slot = None if self._theme is None else self._theme.find(q("a:themeElements/a:clrScheme/a:hlink"))
        if slot is None or self._palette.inside(slot) != self._palette.slot("hlink"):
            return None
        return Source(self._deck.package.related(self._master.part, "theme")[0], slot, None, "the theme's link colour")

    def _behind(self, shape: Shape) -> _Layer:
        if own := self._fill(shape):
            return own
        for other, origin, fill in self._stack[self._depths[shape] + 1 :]:
            if fill is None:
                continue
            if shape.box is None or other.box is None or not shape.box.area:
                return _Layer(None, origin)
            share = shape.box.share_under(other.box)
            if share > UNTOUCHED or other.is_turned or shape.is_turned:
                outline = attribute(other.element, q("p:spPr/a:prstGeom"), "prst")
                is_covered = share >= COVERED and outline in SOLID_OUTLINES and not (other.is_turned or shape.is_turned)
                return fill._replace(colour=fill.colour if is_covered else None, origin=origin)
        return self._background()

    def _fill(self, shape: Shape) -> _Layer | None:
        """None if what is behind the shape shows through."""
        if shape.kind != "sp":
            return _Layer(None, None)
        if is_on(shape.element.get("useBgFill")):
            return self._background()
        for link in shape.chain:
            if (fill := fill_of(link.find(q("p:spPr")))) is not None:
                return None if local_name(fill) == "noFill" else self._filled(fill, self._origin(link))
            reference = link.find(q("p:style/a:fillRef"))
            if reference is not None and integer(reference.get("idx")):
                colour = self._themed(reference)
                is_plain = colour == self._palette.inside(reference)  # the theme's style adds no tint of its own
                return _Layer(colour, self._origin(link), self._source(reference) if is_plain else None)
        return None

    def _background(self) -> _Layer:
        for layer in self._slide.lineage:
            for it in layer.root.iterfind(q("p:cSld/p:bg/*")):
                colour = self._themed(it) if local_name(it) == "bgRef" else self._solid(fill_of(it))
                return _Layer(colour, layer.place.inherited_from)
        return _Layer(WHITE, "slide master")

    def _themed(self, reference: Element) -> Colour | None:
        number = integer(reference.get("idx"))
        styles = "a:bgFillStyleLst" if number > BACKGROUND_STYLES else "a:fillStyleLst"
        fills = [] if self._theme is None else self._theme.findall(q(f"a:themeElements/a:fmtScheme/{styles}/*"))
        fill = dict(enumerate(fills, 1)).get(number % BACKGROUND_STYLES)
        return self._solid(fill, self._palette.inside(reference))

    def _solid(self, fill: Element | None, placeholder: Colour | None = None) -> Colour | None:
        return self._palette.inside(fill, placeholder) if fill is not None and local_name(fill) == "solidFill" else None
