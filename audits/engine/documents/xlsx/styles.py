"""Cell styles, with Excel's three ways to name a colour."""

from typing import NamedTuple

from audits.engine.documents.office.colours import BLACK, WHITE, Colour, Palette, from_hex, tinted
from audits.engine.documents.office.recolouring import Source
from audits.engine.documents.office.survey import attribute, integer
from studio.formats.ooxml import Element, is_on, q

# Excel numbers each light colour before its dark one: the reverse of their order in the theme.
THEME_SLOTS = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")
INDEXED = """
    000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF
    800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF
    000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99
    3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333
""".split()  # noqa: SIM905
SYSTEM_COLOURS = 64  # from this index on, the colour is the window's or its text's


class Look(NamedTuple):
    ink: Colour | None
    paper: Colour | None
    is_filled: bool
    size: float
    bold: bool


class Styles:
    def __init__(self, root: Element | None, theme: Element | None) -> None:
        def listed(path: str) -> list[Element]:
            return [] if root is None else root.findall(q(path))

        self._palette = Palette(theme)
        self._looks: dict[int, Look] = {}
        self._indexed = [it.get("rgb", "") for it in listed("x:colors/x:indexedColors/*")] or INDEXED
        self._formats, self._fonts, self._fills = listed("x:cellXfs/*"), listed("x:fonts/*"), listed("x:fills/*")
        self.differences = listed("x:dxfs/*")
        self.number_formats = {it.get("numFmtId"): it for it in listed("x:numFmts/*")}
        self.custom_names = [it.get("name", "") for it in listed("x:cellStyles/*") if it.get("builtinId") is None]

    def number_format(self, style: int) -> Element | None:
        return (
            self.number_formats.get(self._formats[style].get("numFmtId")) if 0 <= style < len(self._formats) else None
        )

    def look(self, style: int) -> Look:
        if style not in self._looks:
            self._looks[style] = self._resolve(style)
        return self._looks[style]

    def sources(self, part: str, style: int) -> tuple[Source | None, Source | None, Source | None]:
        """What sets the colours of its text and its fill, and the format itself. `part` holds the styles."""

        def source(holder: Element | None, path: str, shared_as: str) -> Source | None:
            colour = None if holder is None else holder.find(q(path))
            if colour is None:
                return None
            slot = dict(enumerate(THEME_SLOTS)).get(integer(colour.get("theme"), -1), "")
            return Source(part, colour, self._palette.slot(slot), shared_as)

        return (
            source(self._part(style, "fontId", self._fonts), "x:color", "the cells' format"),
            source(self._part(style, "fillId", self._fills), "x:patternFill/x:fgColor", "the cells' format"),
            Source(part, self._formats[style], None, "the cells' format") if 0 <= style < len(self._formats) else None,
        )

    def _resolve(self, style: int) -> Look:
        font, fill = self._part(style, "fontId", self._fonts), self._part(style, "fillId", self._fills)
        pattern = attribute(fill, q("x:patternFill"), "patternType") or "none"
        is_filled = pattern != "none" or (fill is not None and fill.find(q("x:gradientFill")) is not None)
        paper = None if is_filled else WHITE
        if fill is not None and pattern == "solid":
            paper = self._colour(fill.find(q("x:patternFill/x:fgColor")), None)
        ink = self._colour(None if font is None else font.find(q("x:color")), BLACK)
        size = integer((attribute(font, q("x:sz"), "val") or "").partition(".")[0], 11)
        bold = None if font is None else font.find(q("x:b"))
        return Look(ink, paper, is_filled, size, bold is not None and is_on(bold.get("val"), default=True))

    def _part(self, style: int, name: str, parts: list[Element]) -> Element | None:
        number = integer(self._formats[style].get(name)) if 0 <= style < len(self._formats) else 0
        return parts[number] if 0 <= number < len(parts) else None

    def _colour(self, element: Element | None, automatic: Colour | None) -> Colour | None:
        if element is None:
            return automatic
        slot, index = integer(element.get("theme"), -1), integer(element.get("indexed"), -1)
        if 0 <= slot < len(THEME_SLOTS):
            colour = self._palette.slot(THEME_SLOTS[slot])
        elif element.get("rgb"):
            colour = from_hex(element.get("rgb"))
        else:
            colour = (
                from_hex(self._indexed[index]) if 0 <= index < min(SYSTEM_COLOURS, len(self._indexed)) else automatic
            )
        try:
            return colour and tinted(colour, max(-1.0, min(1.0, float(element.get("tint", "0")))))
        except ValueError:
            return None
