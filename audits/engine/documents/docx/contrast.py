"""The colour of each run of text, and of what lies behind it."""

from collections.abc import Iterator
from typing import NamedTuple

from audits.engine.documents.docx.document import Document, Paragraph, Run, Table
from audits.engine.documents.docx.drawings import is_watermark, objects_in
from audits.engine.documents.docx.styles import VAL, Style, is_set, value
from audits.engine.documents.docx.tables import looks
from audits.engine.documents.office.colours import BLACK, USUAL_MAP, WHITE, Colour, Palette, from_hex, tinted
from audits.engine.documents.office.contrast import ContrastLedger
from audits.engine.documents.office.graphics import fill_of
from audits.engine.documents.office.recolouring import Paint, Source
from audits.engine.documents.office.survey import Survey, integer, local_name
from studio.formats.ooxml import Element, is_on, q

SLOTS = {
    **{"dark1": "dk1", "light1": "lt1", "dark2": "dk2", "light2": "lt2"},
    **{"hyperlink": "hlink", "followedHyperlink": "folHlink"},
    **{"text1": "tx1", "background1": "bg1", "text2": "tx2", "background2": "bg2"},
}
HIGHLIGHTS = {
    **{"black": "000000", "blue": "0000FF", "cyan": "00FFFF", "green": "00FF00", "magenta": "FF00FF"},
    **{"red": "FF0000", "yellow": "FFFF00", "white": "FFFFFF", "darkBlue": "000080", "darkCyan": "008080"},
    **{"darkGreen": "008000", "darkMagenta": "800080", "darkRed": "800000", "darkYellow": "808000"},
    **{"darkGray": "808080", "lightGray": "C0C0C0"},
}
TEXT_EFFECTS = ("{*}textFill", "{*}textOutline", "{*}glow", "{*}outline")


class _Cell(NamedTuple):
    table: Table
    formats: Style  # the parts of the table's style that apply to it, strongest first


def check_contrast(survey: Survey, document: Document) -> None:
    ledger, painter = ContrastLedger(survey), _Painter(document)
    for paragraph in document.paragraphs():
        cell = None if paragraph.cell is None else painter.cells.get(paragraph.cell)
        for run in paragraph.runs:
            if not run.text.strip():
                continue
            colour, is_own = document.run_property(paragraph, run, "w:color")
            if cell and not is_own and colour is document.styles.defaults.find("w:rPr/w:color"):
                colour = _first(cell.formats.find("w:rPr/w:color"), colour)
            # Word shows automatic text in black or white, whichever stands out.
            if colour is None or (colour.get(VAL) == "auto" and not colour.get(q("w:themeColor"))):
                if cell and run is paragraph.runs[0]:  # it must still stand out if a fix darkens the fill
                    ledger.note_use(Paint(BLACK), painter.behind(paragraph, run, cell)[0], 0, False, None, True)
                continue
            has_effect = run.properties is not None and any(map(_is_effect, run.properties.iterchildren(*TEXT_EFFECTS)))
            ink = Paint(None) if has_effect else painter.ink(paragraph, colour)
            paper, is_page = painter.behind(paragraph, run, cell)
            size, bold = (document.run_property(paragraph, run, name)[0] for name in ("w:sz", "w:b"))
            if cell:
                bold = _first(bold, cell.formats.find("w:rPr/w:b"))
            place = paragraph.place
            if is_page and not is_own and not place.inherited_from:
                place = place._replace(inherited_from="styles")
            doubt = "A picture or shape may lie behind it." if is_page and painter.has_backdrop else ""
            ledger.note(
                place, run.text, ink, paper, _points(size), is_set(bold), Source(place.part, run.element), doubt
            )
    ledger.report()


def _is_effect(element: Element) -> bool:
    """Word writes an outline with no fill on text that has none."""
    return element.find("{*}noFill") is None and is_set(element)


def _first(*elements: Element | None) -> Element | None:
    return next((it for it in elements if it is not None), None)


def _points(size: Element | None) -> float:
    text = "" if size is None else size.get(VAL, "")
    return integer(text.removesuffix("pt").partition(".")[0], 10) if text.endswith("pt") else integer(text, 20) / 2


class _Painter:
    def __init__(self, document: Document) -> None:
        self._document = document
        mapping = dict(USUAL_MAP)
        for it in () if document.settings is None else document.settings.iterfind(q("w:clrSchemeMapping")):
            for slot, name in (("bg1", "bg1"), ("tx1", "t1"), ("bg2", "bg2"), ("tx2", "t2")):
                chosen = it.get(q(f"w:{name}"), "")
                mapping[slot] = SLOTS.get(chosen, chosen) or mapping[slot]
        self._palette = Palette(document.theme, mapping)
        self.cells = {cell: it for story in document.stories for table in story.tables for cell, it in _cells(table)}
        self.has_backdrop = any(
            (is_on(frame.get("behindDoc")) or "z-index:-" in frame.get("style", "")) and not is_watermark(frame)
            for paragraph in document.paragraphs()
            for frame, _ in objects_in(paragraph)
        )
        background = document.package.xml(document.package.main).find(q("w:background"))
        shown = document.settings is not None and is_set(document.settings.find(q("w:displayBackgroundShape")))
        self._page: Colour | None = WHITE
        if background is not None and shown:
            colour = self.colour(background, "color", "themeColor", "themeTint", "themeShade") or WHITE
            self._page = None if len(background) else colour

    def colour(self, element: Element, plain: str, slot: str, tint: str, shade: str) -> Colour | None:
        """The arguments name the attributes, which differ between text and shading."""
        name = element.get(q(f"w:{slot}"), "")
        colour = self._palette.slot(SLOTS.get(name, name))
        if colour is None:
            return from_hex(element.get(q(f"w:{plain}")))
        for attribute, sign in ((tint, 1), (shade, -1)):
            if kept := from_hex(element.get(q(f"w:{attribute}"), "") * 3):
                colour = tinted(colour, sign * (1 - kept[0]))
        return colour

    def ink(self, paragraph: Paragraph, element: Element) -> Paint:
        colour = self.colour(element, "val", "themeColor", "themeTint", "themeShade")
        return Paint(colour, self._source(paragraph, element, "themeColor"))

    def _source(self, paragraph: Paragraph, element: Element, slot: str) -> Source:
        name = element.get(q(f"w:{slot}"), "")
        themed, package = self._palette.slot(SLOTS.get(name, name)), self._document.package
        style = next(element.iterancestors(q("w:style"), q("w:docDefaults")), None)
        if style is None:
            return Source(paragraph.place.part, element, themed)
        shared_as = f"the style “{named}”" if (named := value(style, "w:name")) else "the default font"
        return Source(package.related(package.main, "styles")[0], element, themed, shared_as)

    def behind(self, paragraph: Paragraph, run: Run, cell: _Cell | None) -> tuple[Paint, bool]:
        """The colour, and whether it is the page's."""
        highlight = self._document.run_property(paragraph, run, "w:highlight")[0]
        if highlight is not None and highlight.get(VAL) in HIGHLIGHTS:
            return Paint(from_hex(HIGHLIGHTS[highlight.get(VAL, "")])), False
        shadings = [self._document.run_property(paragraph, run, "w:shd")[0], paragraph.find("w:shd")]
        element = paragraph.cell
        while element is not None and cell:
            own = _first(element.find(q("w:tcPr/w:shd")), cell.formats.find("w:tcPr/w:shd"))
            table = cell.table.element
            shadings += [own, _first(table.find(q("w:tblPr/w:shd")), cell.formats.find("w:tblPr/w:shd"))]
            element = next(table.iterancestors(q("w:tc")), None) if cell.table.is_nested else None
            cell = None if element is None else self.cells.get(element)
        for shading in shadings:
            if shading is None or shading.get(VAL) == "nil":
                continue
            if shading.get(VAL) == "solid":
                return Paint(self.colour(shading, "color", "themeColor", "themeTint", "themeShade")), False
            if shading.get(VAL, "clear") != "clear":
                return Paint(None), False
            if fill := self.colour(shading, "fill", "themeFill", "themeFillTint", "themeFillShade"):
                return Paint(fill, self._source(paragraph, shading, "themeFill")), False
        if paragraph.text_box is None:
            return Paint(self._page), True
        return self._box_fill(paragraph.place.part, paragraph.text_box), False

    def _box_fill(self, part: str, text_box: Element) -> Paint:
        shape = next(text_box.iterancestors(q("wps:wsp")), None)
        fill = None if shape is None else fill_of(shape.find(q("wps:spPr")))
        if fill is None or local_name(fill) != "solidFill":
            return Paint(None)
        return Paint(self._palette.inside(fill), Source(part, fill, self._palette.named_inside(fill)))


def _cells(table: Table) -> Iterator[tuple[Element, _Cell]]:
    on = {
        name: looks(table, name) for name in ("firstRow", "lastRow", "firstColumn", "lastColumn", "noHBand", "noVBand")
    }
    band = max(1, integer(table.style.value("w:tblPr/w:tblStyleRowBandSize"), 1))
    known: dict[tuple[str, ...], _Cell] = {}
    for row, (_, cells) in enumerate(table.rows):
        for column, cell in enumerate(cells):
            is_header = on["firstRow"] and row == 0
            applies = {
                "firstRow": is_header,
                "lastRow": on["lastRow"] and row == len(table.rows) - 1,
                "firstCol": on["firstColumn"] and column == 0,
                "lastCol": on["lastColumn"] and column == len(cells) - 1,
                f"band{(row - on['firstRow']) // band % 2 + 1}Horz": not on["noHBand"] and not is_header,
                f"band{(column - on['firstColumn']) % 2 + 1}Vert": not on["noVBand"],
            }
            kinds = tuple(kind for kind, holds in applies.items() if holds)
            if kinds not in known:
                parts = (table.style.find(f"w:tblStylePr[@w:type='{kind}']") for kind in kinds)
                known[kinds] = _Cell(table, Style("", [*(it for it in parts if it is not None), *table.style.chain]))
            yield cell, known[kinds]
