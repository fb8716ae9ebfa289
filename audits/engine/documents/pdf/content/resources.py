"""What a stream's names stand for, looked up once each."""

from collections.abc import Sequence
from typing import Any

import pikepdf

from audits.engine.documents.pdf.fonts.font import Font, Fonts
from audits.engine.documents.pdf.objects import dictionary, listed, name

Colour = tuple[int, int, int]

# Spaces whose numbers are grey, RGB or CMYK as they stand. Others need a palette, a function or a pattern.
PLAIN_SPACES = frozenset({"DeviceGray", "DeviceRGB", "DeviceCMYK", "CalGray", "CalRGB", "ICCBased"})


class Resources:
    def __init__(self, source: Any, fonts: Fonts) -> None:
        self.source = dictionary(source)
        self._fonts = fonts
        self._found: dict[tuple[str, bytes], Any] = {}
        self._named_fonts: dict[bytes, Font | None] = {}

    def get(self, kind: str, key: bytes) -> Any:
        if (kind, key) not in self._found:
            self._found[kind, key] = dictionary(self.source.get(kind)).get(parsed(key) or pikepdf.Name.Missing)
        return self._found[kind, key]

    def font(self, key: bytes) -> Font | None:
        if key not in self._named_fonts:
            self._named_fonts[key] = self._fonts.get(self.get("/Font", key))
        return self._named_fonts[key]

    def is_plain_space(self, key: bytes) -> bool:
        family = next(iter(listed(self.get("/ColorSpace", key))), None)
        return (name(family) or key[1:].decode("latin-1")) in PLAIN_SPACES


def parsed(source: bytes) -> Any:
    try:
        return pikepdf.Object.parse(source)
    except (pikepdf.PikepdfError, RuntimeError):  # a reference, which a content stream may not hold
        return None


def colour_of(parts: Sequence[float]) -> Colour | None:
    match [min(1, max(0, it)) for it in parts]:
        case [grey]:
            red = green = blue = grey
        case [red, green, blue]:
            pass
        case [cyan, magenta, yellow, black]:
            red, green, blue = ((1 - it) * (1 - black) for it in (cyan, magenta, yellow))
        case _:
            return None
    return round(red * 255), round(green * 255), round(blue * 255)
