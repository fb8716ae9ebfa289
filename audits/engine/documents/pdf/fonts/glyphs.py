"""Finds the glyph that a code draws, as a viewer would (ISO 32000-1, 9.6.6 and 9.7.4)."""

from functools import cached_property
from struct import unpack_from
from typing import Literal, NamedTuple

from audits.engine.documents.pdf.fonts.encodings import NOTDEF, named_encoding, text_of_name
from audits.engine.documents.pdf.fonts.font import Font
from audits.engine.documents.pdf.fonts.programs import TrueType, Type1
from audits.engine.documents.pdf.objects import decoded, dictionary

WINDOWS_SYMBOL, WINDOWS_UNICODE, MAC_ROMAN = (3, 0), (3, 1), (1, 0)


class Glyph(NamedTuple):
    state: Literal["present", "missing", "notdef", "unknown"]
    width: float | None = None


class Glyphs:
    def __init__(self, font: Font) -> None:
        self._font = font

    def of(self, code: int) -> Glyph:
        font, program = self._font, self._font.program
        if font.cmap:
            cid = font.cmap.cid(code)
            return Glyph("unknown") if cid is None else self.of_cid(cid)
        glyph = font.glyph_name(code)
        if glyph == NOTDEF:
            return Glyph("notdef")
        if font.kind == "Type3":
            is_drawn = glyph and ("#" in glyph or f"/{glyph}" in dictionary(font.source.get("/CharProcs")))
            return Glyph("present" if is_drawn else "missing")
        if isinstance(program, TrueType):
            return self._of_truetype(program, code, glyph)
        if program and glyph and "#" not in glyph and not program.is_cid_keyed:
            return _named(program, glyph)
        return Glyph("unknown")

    def of_cid(self, cid: int) -> Glyph:
        program = self._font.program
        if isinstance(program, TrueType):
            number = self.glyph_number(cid)
            if number >= program.count or (cid and not number):
                return Glyph("missing")
            return Glyph("present", program.width(number)) if number else Glyph("notdef")
        if cid == 0:
            return Glyph("notdef")
        if not program:
            return Glyph("unknown")
        if program.is_cid_keyed:
            return _named(program, f"cid{cid:05}")
        return _named(program, program.order[cid]) if cid < len(program.order) else Glyph("missing")

    def glyph_number(self, cid: int) -> int:
        if not self.cid_map:
            return cid
        return self.cid_map[cid] if cid < len(self.cid_map) else 0

    @cached_property
    def cid_map(self) -> tuple[int, ...]:
        data = decoded(self._font.source.get("/CIDToGIDMap"))
        return unpack_from(f">{len(data) // 2}H", data)

    def _of_truetype(self, program: TrueType, code: int, glyph: str | None) -> Glyph:
        by_code = [(WINDOWS_SYMBOL, page + code) for page in (0, 0xF000, 0xF100, 0xF200)] + [(MAC_ROMAN, code)]
        text, mac = text_of_name(glyph or ""), named_encoding("MacRomanEncoding") or []
        by_name = [(WINDOWS_UNICODE, ord(text[0]))] if text else []
        by_name += [(MAC_ROMAN, mac.index(glyph))] if glyph and glyph in mac else []
        ways = by_code + by_name if self._font.is_symbolic else by_name
        number = next((found for way in ways if (found := program.look_up(*way))), 0)
        if 0 < number < program.count:
            return Glyph("present", program.width(number))
        return Glyph("missing" if any(cmap in program.cmaps for cmap, _ in ways) else "unknown")


def _named(program: Type1, glyph: str) -> Glyph:
    return Glyph("present", program.width(glyph)) if glyph in program.glyphs else Glyph("missing")
