"""Colour arithmetic, by WCAG 2's definition of contrast."""

import re
from contextlib import suppress
from functools import lru_cache

from coloraide import Color

# Below this OKLCH chroma a colour reads as grey, and its hue means nothing.
GREY = 0.03
VIVID = 0.08
SAME_COLOUR = 0.15  # a distance in OKLab: about two steps of a Tailwind scale
SAME_HUE_DEGREES = 25
HALVINGS = 12
ENHANCED_RATIO = 7
BARE_CHANNELS = re.compile(r"[\d.]+(?:deg)?(?:[\s,]+[\d.]+%?){2}")


@lru_cache(maxsize=4096)
def parsed(text: str) -> Color | None:
    with suppress(ValueError):
        return Color(text.strip()).convert("srgb").clip()
    return None


@lru_cache(maxsize=16384)
def is_same(first: str, second: str) -> bool:
    one, other = parsed(first), parsed(second)
    return one is not None and other is not None and one.to_string(hex=True) == other.to_string(hex=True)


@lru_cache(maxsize=16384)
def ratio(text: str, background: str) -> float:
    """The contrast ratio, after blending translucent colours. Raises ValueError for an invalid colour."""
    behind = Color.layer([background, "white"], space="srgb")
    return Color.layer([text, behind], space="srgb").clip().contrast(behind)


@lru_cache(maxsize=4096)
def is_fainter(before: tuple[str, str], after: tuple[str, str]) -> bool:
    """Whether a (text, background) pair lost contrast and is now below the enhanced ratio of 7:1."""
    with suppress(ValueError):
        return ratio(*after) < min(ratio(*before), ENHANCED_RATIO)
    return True


def stops_passing(old: str, new: str, background: str) -> bool:
    """Whether the old text colour is fit for body text on this background, and the new one is not."""
    return bool(all(map(parsed, (old, new, background))) and ratio(new, background) < 4.5 <= ratio(old, background))


@lru_cache(maxsize=16384)
def distance(first: str, second: str) -> float:
    return Color(first).delta_e(second, method="ok")


@lru_cache(maxsize=16384)
def shares_hue(first: str, second: str) -> bool:
    one, other = Color(first).convert("oklch"), Color(second).convert("oklch")
    if min(one["chroma"], other["chroma"]) < GREY:
        return max(one["chroma"], other["chroma"]) < 2 * GREY
    return abs((one["hue"] - other["hue"] + 180) % 360 - 180) <= SAME_HUE_DEGREES


def is_vivid(colour: str) -> bool:
    return Color(colour).convert("oklch")["chroma"] > VIVID


@lru_cache(maxsize=16384)
def is_lighter(first: str, second: str) -> bool:
    return Color(first).luminance() > Color(second).luminance()


@lru_cache(maxsize=4096)
def nearest_passing(colour: str, other: str, required: float, lighter: bool) -> str | None:
    """Lightens or darkens `colour` just enough to reach the `required` contrast with `other`. None if it cannot."""
    start = Color(colour).convert("oklch").set("alpha", 1)

    def at(lightness: float) -> str:
        return start.clone().set("lightness", lightness).convert("srgb").fit().to_string(hex=True)

    failing, passing = start["lightness"], float(lighter)
    if ratio(at(passing), other) < required:
        return None
    for _ in range(HALVINGS):
        middle = (failing + passing) / 2
        failing, passing = (failing, middle) if ratio(at(middle), other) >= required else (middle, passing)
    return at(passing)


def strengthened(shown: str, background: str, factor: float) -> str:
    """What a translucent colour, `shown` on this background, shows once its opacity is multiplied."""
    one, behind = (Color(it).convert("srgb").coords() for it in (shown, background))
    channels = [base + (it - base) * factor for it, base in zip(one, behind, strict=True)]
    return Color("srgb", channels).clip().to_string(hex=True)


def spelt_like(old: str, new: str) -> str:
    """A theme may hold only the channels of a colour, for `hsl(var(--ink))` or `rgb(var(--ink))`, or be all OKLCH."""
    colour, channels = parsed(new), BARE_CHANNELS.fullmatch(old.strip())
    if colour is None or not (channels or old.startswith("oklch(")):
        return new
    if channels is None:
        lightness, chroma, hue = colour.convert("oklch").coords(nans=False)
        return f"oklch({lightness:.4f} {round(chroma, 4):g} {round(hue, 2) if chroma > 1e-4 else 0:g})"
    gap = ", " if "," in old else " "
    if not old.endswith("%"):
        return gap.join(str(round(255 * it)) for it in colour.coords())
    hue, saturation, lightness = colour.convert("hsl").coords(nans=False)
    return gap.join([f"{round(hue, 1):g}", *(f"{round(100 * it, 1):g}%" for it in (saturation, lightness))])
