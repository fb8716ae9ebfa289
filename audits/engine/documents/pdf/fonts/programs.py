"""What an embedded font program holds: which glyphs, and how wide each is, in thousandths of the size."""

import io
import logging
import re
from dataclasses import dataclass, field
from functools import cached_property
from struct import unpack_from
from typing import Any

from audits.engine.documents.pdf.fonts.encodings import NOTDEF, named_encoding
from audits.engine.documents.pdf.objects import from_hex

# Subsets break small rules of their format all the time, and fontTools remarks on each.
logging.getLogger("fontTools").setLevel(logging.CRITICAL)

EEXEC_KEY, CHARSTRING_KEY = 55665, 4330
HSBW, ESCAPE, DIVIDE = 13, 12, 12


class TrueType:
    def __init__(self, data: bytes) -> None:
        from fontTools.ttLib import TTFont

        self._font = TTFont(io.BytesIO(data), lazy=True)
        self._tables = self._font.reader
        head = self._tables["head"]
        self._scale = 1000 / unpack_from(">H", head, 18)[0]
        self._long_offsets = unpack_from(">h", head, 50)[0]
        self.count: int = unpack_from(">H", self._tables["maxp"], 4)[0]
        self._advances = unpack_from(f">{2 * unpack_from('>H', self._tables['hhea'], 34)[0]}H", self._tables["hmtx"])[
            ::2
        ]

    def width(self, glyph: int) -> float:
        return self._advances[min(glyph, len(self._advances) - 1)] * self._scale

    def outlined(self) -> set[int]:
        """A subset keeps the places of the glyphs that it drops, but leaves them empty."""
        offsets = unpack_from(f">{self.count + 1}{'I' if self._long_offsets else 'H'}", self._tables["loca"])
        return {glyph for glyph in range(self.count) if offsets[glyph + 1] > offsets[glyph]}

    @cached_property
    def cmaps(self) -> dict[tuple[int, int], Any]:
        self._font.setGlyphOrder([])  # names are then made from numbers, which spares reading them
        tables = self._font["cmap"].tables if "cmap" in self._tables else []
        return {(table.platformID, table.platEncID): table for table in tables}

    def look_up(self, cmap: tuple[int, int], code: int) -> int:
        glyph = self.cmaps[cmap].cmap.get(code) if cmap in self.cmaps else None
        return self._font.getGlyphID(glyph) if glyph else 0


@dataclass
class Type1:
    """Its glyphs have names. In a CID-keyed one, the name of CID 12 is "cid00012"."""

    glyphs: Any
    encoding: list[str]
    scale: float | None  # None where it differs between glyphs
    order: list[str] = field(default_factory=list)
    is_cid_keyed: bool = False

    def width(self, glyph: str) -> float | None:
        outline = self.glyphs[glyph]
        width = _hsbw(outline) if isinstance(outline, bytes) else _cff_width(outline)
        return None if width is None or self.scale is None else width * self.scale


def read_program(data: bytes) -> TrueType | Type1:
    """Goes by the bytes: files often put a program under the wrong key."""
    if data[:4] == b"OTTO":
        from fontTools.ttLib.sfnt import SFNTReader

        return _read_cff(SFNTReader(io.BytesIO(data))["CFF "])
    if data[:4] in (b"\0\1\0\0", b"true"):
        return TrueType(data)
    return _read_cff(data) if data[:1] == b"\1" else _read_type1(data)


def _read_cff(data: bytes) -> Type1:
    from fontTools.cffLib import CFFFontSet

    fonts = CFFFontSet()
    fonts.decompile(io.BytesIO(data), None)
    top = fonts[0]
    is_cid_keyed = hasattr(top, "ROS")
    encoding = [] if is_cid_keyed else top.Encoding
    if isinstance(encoding, str):
        encoding = named_encoding(encoding) or []
    has_several = is_cid_keyed and any("FontMatrix" in it.rawDict for it in top.FDArray)
    scale = None if has_several else top.FontMatrix[0] * 1000
    return Type1(top.CharStrings, encoding, scale, top.charset, is_cid_keyed)


def _cff_width(outline: Any) -> float | None:
    from fontTools.misc.psCharStrings import T2WidthExtractor

    class FirstOperator(T2WidthExtractor):
        def popallWidth(self, evenOdd: int = 0) -> None:
            super().popallWidth(evenOdd)
            raise StopIteration  # the width comes first, and the rest is slow to run

    private = outline.private
    reader = FirstOperator(
        getattr(private, "Subrs", []), outline.globalSubrs, private.nominalWidthX, private.defaultWidthX
    )
    try:
        reader.execute(outline)
    except StopIteration:
        return reader.width
    return None


def _read_type1(data: bytes) -> Type1:
    """fontTools would run the whole program as PostScript, which takes longer than the rest of an audit."""
    clear, _, hidden = data.partition(b"eexec")
    hidden = hidden.lstrip(b" \t\r\n")
    if hidden[:1] == b"\x80" and data[:1] == b"\x80":
        hidden = hidden[6:]  # the header of a PFB segment
    if re.match(rb"[0-9A-Fa-f\s]{64}", hidden):
        hidden = from_hex(hidden)
    private = _decrypt(hidden, EEXEC_KEY)
    padding = int(found[1]) if (found := re.search(rb"/lenIV\s+(\d)", private)) else 4
    glyphs, position = {}, private.index(b"/CharStrings")
    entry = re.compile(rb"/([^\s/]+)\s+(\d+)\s+(?:RD|-\|) ")
    while match := entry.search(private, position):
        position = match.end() + int(match[2])
        glyphs[match[1].decode("latin-1")] = _decrypt(private[match.end() : position][:24], CHARSTRING_KEY)[padding:]
    if not glyphs:
        raise ValueError("no glyphs")
    own = {int(code): it.decode("latin-1") for code, it in re.findall(rb"dup\s+(\d+)\s*/(\S+)\s+put", clear)}
    encoding = [own.get(code, NOTDEF) for code in range(256)] if own else named_encoding("StandardEncoding") or []
    matrix = re.search(rb"/FontMatrix\s*\[\s*([\d.eE-]+)", clear)
    return Type1(glyphs, encoding, float(matrix[1]) * 1000 if matrix else 1, list(glyphs))


def _decrypt(data: bytes, key: int) -> bytes:
    plain = bytearray()
    for byte in data:
        plain.append(byte ^ key >> 8)
        key = ((byte + key) * 52845 + 22719) & 0xFFFF
    return bytes(plain)


def _hsbw(outline: bytes) -> float | None:
    """An outline opens with its side bearing and its width (Adobe Type 1 Font Format, chapter 6)."""
    stack: list[float] = []
    rest = iter(outline)
    for byte in rest:
        if byte == 255:
            stack.append(int.from_bytes(bytes(next(rest, 0) for _ in range(4)), signed=True))
        elif byte >= 251:
            stack.append(-(byte - 251) * 256 - next(rest, 0) - 108)
        elif byte >= 247:
            stack.append((byte - 247) * 256 + next(rest, 0) + 108)
        elif byte >= 32:
            stack.append(byte - 139)
        elif byte == ESCAPE and next(rest, 0) == DIVIDE and len(stack) > 1 and stack[-1]:
            stack[-2:] = [stack[-2] / stack[-1]]
        else:
            return stack[1] if byte == HSBW and len(stack) == 2 else None
    return None
