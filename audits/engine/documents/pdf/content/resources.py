"""What a stream's names stand for, looked up once each."""

from functools import lru_cache
from typing import Any, NamedTuple

import pikepdf

from audits.engine.documents.pdf.content.lexer import floats
from audits.engine.documents.pdf.fonts.font import Font, Fonts
from audits.engine.documents.pdf.objects import dictionary, listed, name, number

Colour = tuple[int, int, int]

# Spaces whose numbers are grey, RGB or CMYK as they stand. Others need a palette, a function or a pattern.
PLAIN_SPACES = frozenset({"DeviceGray", "DeviceRGB", "DeviceCMYK", "CalGray", "CalRGB", "ICCBased"})


class Parameters(NamedTuple):
    """What an ExtGState sets, where it sets it."""

    opaque: bool | None
    font: Font | None
    size: float


class Resources:
    def __init__(self, source: Any, fonts: Fonts) -> None:
        self.source = dictionary(source)
        self._fonts = fonts
        self._found: dict[tuple[str, bytes], Any] = {}
        self._named_fonts: dict[bytes, Font | None] = {}
        self._parameters: dict[bytes, Parameters] = {}

    def get(self, kind: str, key: bytes) -> Any:
        if (kind, key) not in self._found:
            self._found[kind, key] = dictionary(self.source.get(kind)).get(parsed(key) or pikepdf.Name.Missing)
        return self._found[kind, key]

    def font(self, key: bytes) -> Font | None:
        if key not in self._named_fonts:
            self._named_fonts[key] = self._fonts.get(self.get("/Font", key))
        return self._named_fonts[key]

    def parameters(self, key: bytes) -> Parameters:
        if key not in self._parameters:
            source = dictionary(self.get("/ExtGState", key))
            opaque = number(source["/ca"], 1) >= 1 if "/ca" in source else None
            blends = name(source.get("/BM")) not in ("", "Normal", "Compatible")
            if blends or isinstance(source.get("/SMask"), pikepdf.Dictionary):
                opaque = False
            font, size, *_ = *listed(source.get("/Font")), None, None
            self._parameters[key] = Parameters(opaque, self._fonts.get(font), number(size))
        return self._parameters[key]

    def is_plain_space(self, key: bytes) -> bool:
        family = next(iter(listed(self.get("/ColorSpace", key))), None)
        return (name(family) or key[1:].decode("latin-1")) in PLAIN_SPACES


def parsed(source: bytes) -> Any:
    try:
        return pikepdf.Object.parse(source)
    except (pikepdf.PikepdfError, RuntimeError):  # a reference, which a content stream may not hold
        return None


@lru_cache(maxsize=1024)
def colour_of(operands: bytes) -> Colour | None:
    match [min(1, max(0, it)) for it in floats(operands)]:
        case [grey]:
            red = green = blue = grey
        case [red, green, blue]:
            pass
        case [cyan, magenta, yellow, black]:
            red, green, blue = ((1 - it) * (1 - black) for it in (cyan, magenta, yellow))
        case _:
            return None
    return round(red * 255), round(green * 255), round(blue * 255)
