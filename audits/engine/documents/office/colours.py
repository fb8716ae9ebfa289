"""Resolves theme colours and their transforms to RGB. None stands for a colour that cannot be told."""

import colorsys
import re
from collections.abc import Mapping

from audits.engine.colours.contrast import Colour, linear
from audits.engine.documents.office.survey import local_name
from studio.formats.ooxml import Element, q

WHITE: Colour = (1.0, 1.0, 1.0)
BLACK: Colour = (0.0, 0.0, 0.0)
NAMED = {"black": BLACK, "white": WHITE, "windowText": BLACK, "window": WHITE}
USUAL_MAP = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
HEX = re.compile(r"([0-9A-Fa-f]{2})?([0-9A-Fa-f]{6})")


def from_hex(text: str | None) -> Colour | None:
    """RRGGBB, or Excel's AARRGGBB, whose alpha it ignores."""
    match = HEX.fullmatch(text or "")
    if not match:
        return None
    red, green, blue = bytes.fromhex(match[2])
    return red / 255, green / 255, blue / 255


def to_hex(colour: Colour) -> str:
    return "#" + bytes(round(channel * 255) for channel in colour).hex().upper()


def tinted(colour: Colour, amount: float) -> Colour:
    """As Word and Excel do it: towards black at -1, and towards white at 1."""
    return _relit(colour, 1 - abs(amount), max(amount, 0))


class Palette:
    def __init__(self, theme: Element | None, mapping: Mapping[str, str] = USUAL_MAP) -> None:
        self._mapping = mapping
        self._slots: dict[str, Colour | None] = {}
        for slot in () if theme is None else theme.iterfind(q("a:themeElements/a:clrScheme/*")):
            self._slots[local_name(slot)] = self.inside(slot)

    def slot(self, name: str) -> Colour | None:
        return self._slots.get(self._mapping.get(name, name))

    def named_inside(self, parent: Element) -> Colour | None:
        """The theme's colour that an a:solidFill or the like names, before any tint."""
        named = parent.find(q("a:schemeClr"))
        return None if named is None else self.slot(named.get("val", ""))

    def inside(self, parent: Element | None, placeholder: Colour | None = None) -> Colour | None:
        """The colour within an a:solidFill or the like. `placeholder` is what a theme's style calls phClr."""
        element = None if parent is None else next(parent.iterchildren("{*}*"), None)
        if element is None:
            return None
        value = element.get("val", "")
        match local_name(element):
            case "srgbClr":
                colour = from_hex(value)
            case "schemeClr":
                colour = placeholder if value == "phClr" else self.slot(value)
            case "sysClr" | "prstClr":
                colour = from_hex(element.get("lastClr")) or NAMED.get(value)
            case _:
                colour = None
        for transform in element.iterchildren("{*}*"):
            colour = colour and _transformed(colour, local_name(transform), _share(transform.get("val", "")))
        return colour


def _transformed(colour: Colour, name: str, share: float | None) -> Colour | None:
    if share is None:
        return None
    match name:
        case "lumMod":
            return _relit(colour, share, 0)
        case "lumOff":
            return _relit(colour, 1, share)
        case "satMod":
            hue, lightness, saturation = colorsys.rgb_to_hls(*colour)
            return colorsys.hls_to_rgb(hue, lightness, _clamp(saturation * share))
        case "tint" | "shade":  # DrawingML mixes with white or black in linear light
            red, green, blue = (_gamma(linear(it) * share + (1 - share) * (name == "tint")) for it in colour)
            return red, green, blue
        case "alpha" if share >= 1:
            return colour
    return None


def _share(text: str) -> float | None:
    """Thousandths of a percent, or in Strict a percentage."""
    if not re.fullmatch(r"-?\d{1,9}(\.\d+)?%?", text):
        return None
    return float(text[:-1]) / 100 if text.endswith("%") else float(text) / 100_000


def _relit(colour: Colour, scale: float, offset: float) -> Colour:
    hue, lightness, saturation = colorsys.rgb_to_hls(*colour)
    red, green, blue = map(_clamp, colorsys.hls_to_rgb(hue, _clamp(lightness * scale + offset), saturation))
    return red, green, blue


def _clamp(value: float) -> float:
    return min(1.0, max(0.0, value))


def _gamma(channel: float) -> float:
    channel = _clamp(channel)
    return channel * 12.92 if channel <= 0.0031308 else _clamp(1.055 * channel ** (1 / 2.4) - 0.055)
