"""A simple font's encoding names a glyph for each code."""

from functools import cache
from typing import Any

from fontTools import agl
from fontTools.encodings.MacRoman import MacRoman
from fontTools.encodings.StandardEncoding import StandardEncoding

from audits.engine.documents.pdf.objects import dictionary, listed, name

NOTDEF = ".notdef"


class Encoding:
    def __init__(self, source: Any) -> None:
        self.is_given = source is not None
        self.base = name(source) or name(dictionary(source).get("/BaseEncoding"))
        self.differences: dict[int, str] = {}
        code = 0
        for entry in listed(dictionary(source).get("/Differences")):
            if isinstance(entry, int):
                code = entry
            else:
                self.differences[code] = name(entry)
                code += 1

    def glyph_name(self, code: int) -> str | None:
        """None where the font program's own encoding decides."""
        table = named_encoding(self.base)
        return self.differences.get(code) or (table[code] if table else None)


@cache
def named_encoding(encoding: str) -> list[str] | None:
    if encoding == "WinAnsiEncoding":
        # ISO 32000-1, annex D: it repeats the space and the hyphen, and has a bullet at every unused code.
        own = {0xA0: "space", 0xAD: "hyphen", 0xB2: "twosuperior", 0xB3: "threesuperior", 0xB9: "onesuperior"}
        letters = bytes(range(256)).decode("cp1252", "replace")
        return [NOTDEF] * 32 + [
            own.get(code) or agl.UV2AGL.get(ord(letters[code]), "bullet") for code in range(32, 256)
        ]
    if encoding == "MacRomanEncoding":
        return [NOTDEF] * 32 + ["space" if code == 0xCA else MacRoman[code] for code in range(32, 256)]
    return StandardEncoding if encoding == "StandardEncoding" else None


def text_of_name(glyph: str, font: str = "") -> str | None:
    return agl.toUnicode(glyph, "Dingbats" in font) or None
