"""Decides from screenshots the contrast that axe leaves open: text on gradients, images and overlays.

As ACT afw4f7 asks, a character fails only if no pixel behind it gives enough contrast. The text passes if nearly
every pixel does. Anything between stays a question for a person.
"""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from audits.engine.browser.observations import Check, Observation
from audits.engine.colours.contrast import pixel_ratio
from audits.engine.probes.probing import Probing, probe

if TYPE_CHECKING:
    from PIL.Image import Image

Rgb = tuple[int, int, int]
MOST_SCREENS = 6
PASSING_SHARE = 0.9
FAILING_SHARE = 0.1  # of the characters
OPEN_TO_PIXELS = (
    "bgImage",
    "bgGradient",
    "imgNode",
    "bgOverlap",
    "pseudoContent",
    "elmPartiallyObscuring",
    "elmPartiallyObscured",
)
# A lone character or a symbol may be an icon, as text in a drawing may be a logo. Pixels can only clear those.
MAY_BE_EXEMPT = ("shortTextContent", "nonBmp")


class Character(NamedTuple):
    best_ratio: float
    behind: Rgb
    passing_share: float


@probe(order=20, check="contrast")
async def pixel_contrast(probing: Probing) -> None:
    open_cases = {
        it.handle: it
        for it in probing.undecided("color-contrast")
        if it.detail("messageKey") in OPEN_TO_PIXELS + MAY_BE_EXEMPT
    }
    if not (probing.has_all_styles and probing.has_all_images):
        return
    for _ in range(MOST_SCREENS):
        if not open_cases:
            return
        texts = await probing.tab.call("glyphsOnScreen", list(open_cases))
        due = {text["handle"]: open_cases.pop(text["handle"]) for text in texts}
        if not due:
            del open_cases[next(iter(open_cases))]
            continue
        shown = _image(await probing.tab.screenshot())
        await probing.tab.call("hideText")
        bare = _image(await probing.tab.screenshot())
        await probing.tab.call("showText")
        for text in texts:
            _settle(probing, due[text["handle"]], text, shown, bare)


def _settle(probing: Probing, observation: Observation, text: dict[str, Any], shown: "Image", bare: "Image") -> None:
    # A character that changes no pixel is covered by something, and says nothing about contrast.
    drawn = [box for box in text["boxes"] if shown.crop(box).tobytes() != bare.crop(box).tobytes()]
    characters = [_character(bare.crop(box), text) for box in drawn]
    failing = sorted(it for it in characters if it.best_ratio < text["required"])
    may_be_exempt = text["isDrawing"] or observation.detail("messageKey") in MAY_BE_EXEMPT
    if failing and not may_be_exempt and len(failing) >= FAILING_SHARE * len(characters):
        worst = failing[0]
        data = {
            "contrastRatio": int(worst.best_ratio * 100) / 100,
            "expectedContrastRatio": f"{text['required']}:1",
            "fgColor": _hex(_blend(text, worst.behind)),
            "bgColor": _hex(worst.behind),
        }
        observation.decided, observation.checks = True, [Check(id="color-contrast", data=data)]
    elif len(drawn) == len(text["boxes"]) and all(it.passing_share >= PASSING_SHARE for it in characters):
        probing.inspection.observations.remove(observation)


def _character(behind: "Image", text: dict[str, Any]) -> Character:
    area = behind.width * behind.height
    counted: Any = behind.getcolors(area)
    ratios = [(pixel_ratio(_blend(text, colour), colour), colour, count) for count, colour in counted]
    best, colour, _ = max(ratios)
    return Character(best, colour, sum(count for ratio, _, count in ratios if ratio >= text["required"]) / area)


def _blend(text: dict[str, Any], behind: Rgb) -> Rgb:
    red, green, blue = (
        round(own * text["alpha"] + other * (1 - text["alpha"]))
        for own, other in zip(text["colour"], behind, strict=True)
    )
    return red, green, blue


def _hex(colour: Sequence[int]) -> str:
    return f"#{bytes(colour).hex()}"


def _image(png: bytes) -> "Image":
    from PIL import Image  # slow to import

    return Image.open(io.BytesIO(png)).convert("RGB")
