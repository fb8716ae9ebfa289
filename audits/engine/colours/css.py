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
UNNOTICED = 0.03  # a distance in OKLab
BODY_TEXT_RATIO, ENHANCED_RATIO = 4.5, 7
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
def is_fainter(before: tuple[str, str], after: tuple[str, str], than: float = ENHANCED_RATIO) -> bool:
    """Whether a (text, background) pair lost contrast and is now below the ratio `than`."""
    with suppress(ValueError):
        return ratio(*after) < min(ratio(*before), than)
    return True


def stops_passing(old: str, new: str, background: str) -> bool:
    """Whether the old text colour is fit for body text on this background, and the new one is not."""
    are_colours = all(map(parsed, (old, new, background)))
    return are_colours and ratio(new, background) < BODY_TEXT_RATIO <= ratio(old, background)


@lru_cache(maxsize=16384)
def distance(first: str, second: str) -> float:
    return Color(first).delta_e(second, method="ok")


@lru_cache(maxsize=4096)
def distance_on(background: str, first: str, second: str) -> float:
    """Between two colours that may be translucent, as they show."""
    if not all(map(parsed, (background, first, second))):
        return 1
    one, other = (Color.layer([it, background, "white"], space="srgb") for it in (first, second))
    return one.delta_e(other, method="ok")


def moved_like(colour: str, old: str, new: str) -> str:
    """As much lighter or darker as `new` is than `old`."""
    moved, start, end = (Color(it).convert("oklch") for it in (colour, old, new))
    moved["lightness"] += end["lightness"] - start["lightness"]
    return moved.convert("srgb").fit().to_string(hex=True)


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
