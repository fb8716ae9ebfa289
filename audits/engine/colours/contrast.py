"""WCAG's contrast ratio for plain sRGB. coloraide takes a millisecond per colour, which is too slow for pixels."""

from functools import lru_cache

Colour = tuple[float, float, float]  # from 0 to 1
Pixel = tuple[int, int, int]  # from 0 to 255


def contrast_ratio(one: Colour, other: Colour) -> float:
    return _ratio(_luminance(one), _luminance(other))


def pixel_ratio(one: Pixel, other: Pixel) -> float:
    return _ratio(_pixel_luminance(one), _pixel_luminance(other))


def linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4


def _ratio(one: float, other: float) -> float:
    return (max(one, other) + 0.05) / (min(one, other) + 0.05)


def _luminance(colour: Colour) -> float:
    return 0.2126 * linear(colour[0]) + 0.7152 * linear(colour[1]) + 0.0722 * linear(colour[2])


@lru_cache(maxsize=65536)
def _pixel_luminance(pixel: Pixel) -> float:
    return _luminance((pixel[0] / 255, pixel[1] / 255, pixel[2] / 255))
