"""Confirms failures from screenshots, and decides what axe leaves open: text on gradients, images and overlays.

As ACT afw4f7 asks, a character fails only if no pixel behind it gives enough contrast. The text passes if nearly
every pixel does. Anything between stays a question for a person.
"""

import io
from collections.abc import AsyncIterator, Sequence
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
ROUNDING = 4  # of a channel, where translucent layers are blended
ENHANCED = {3: 4.5, 4.5: 7}
OPEN_TO_PIXELS = (
    "bgImage",
    "bgGradient",
    "imgNode",
    "bgOverlap",
    "pseudoContent",
    "elmPartiallyObscuring",
    "elmPartiallyObscured",
    "equalRatio",
)
# A template has no images, and its layout is not the real one.
OPEN_IN_TEMPLATES = ("bgImage", "bgGradient", "pseudoContent")
# A lone character or a symbol may be an icon, as text in a drawing may be a logo. Pixels can only clear those.
MAY_BE_EXEMPT = ("shortTextContent", "nonBmp")


class Character(NamedTuple):
    best_ratio: float
    behind: Rgb
    passing_share: float


@probe(order=15, check="contrast", confirms=True)
async def confirm_failures(probing: Probing) -> None:
    await confirm(probing, probing.inspection.observations)


async def confirm(probing: Probing, observations: Sequence[Observation]) -> None:
    """axe knows only backgrounds. Where the pixels behind a text are not the colour that it assumed, they decide."""
    scene = probing.scene
    is_as_seen = scene.is_page and not (scene.is_template or probing.is_quick)
    failures = [it for it in observations if it.rule.startswith("color-contrast") and it.decided and it.declared]
    due = [it for it in failures if not it.detail("shadowColor") and (is_as_seen or _is_decorated(it))]
    refuted = []
    async for texts in _screens(probing, sorted(due, key=lambda it: not _is_decorated(it))):
        bare = await _without_text(probing)
        refuted += [it for it, text in texts if not _shows(bare, text["boxes"], it.detail("bgColor"))]
    for observation in refuted:
        data = {"expectedContrastRatio": observation.detail("expectedContrastRatio")}
        message = "What is painted behind it is not one plain colour"
        observation.decided, observation.checks = False, [Check(id=observation.rule, message=message, data=data)]
    await _decide(probing, refuted)


@probe(order=20, check="contrast")
async def pixel_contrast(probing: Probing) -> None:
    keys = OPEN_IN_TEMPLATES if probing.scene.is_template else OPEN_TO_PIXELS + MAY_BE_EXEMPT
    undecided = [it for it in probing.undecided("color-contrast") if it.detail("messageKey") in keys]
    await _decide(probing, [it for it in undecided if probing.has_all_styles or (it.declared and it.declared.settled)])


async def _decide(probing: Probing, undecided: list[Observation]) -> None:
    async for texts in _screens(probing, undecided if probing.has_all_images else []):
        shown = _image(await probing.tab.screenshot())
        bare = await _without_text(probing)
        for observation, text in texts:
            if text["isPlain"]:
                _settle(probing, observation, text, shown, bare)


async def _screens(
    probing: Probing, observations: list[Observation]
) -> AsyncIterator[list[tuple[Observation, dict[str, Any]]]]:
    """Scrolls through the page, and gives the texts that are on the screen each time."""
    waiting = list(observations)
    for _ in range(MOST_SCREENS):
        if not waiting:
            break
        found = await probing.tab.call("glyphsOnScreen", [it.handle for it in waiting])
        texts = {text["handle"]: text for text in found["texts"]}
        if texts:
            yield [(it, texts[it.handle]) for it in waiting if it.handle in texts]
        waiting = [it for it in waiting if it.handle not in found["tried"]]
    if observations:
        await probing.tab.call("scrollBack")


async def _without_text(probing: Probing) -> "Image":
    await probing.tab.call("hideText")
    png = await probing.tab.screenshot()
    await probing.tab.call("showText")
    return _image(png)


def _is_decorated(observation: Observation) -> bool:
    return bool(observation.declared and observation.declared.decorated)


def _shows(screen: "Image", boxes: list[Any], colour: str) -> bool:
    """Whether enough of the characters have this colour behind their middle."""
    wanted = bytes.fromhex(colour[1:7])
    pixels: list[Any] = [screen.getpixel(((it[0] + it[2] - 1) // 2, (it[1] + it[3] - 1) // 2)) for it in boxes]
    alike = sum(all(abs(one - other) <= ROUNDING for one, other in zip(it, wanted, strict=True)) for it in pixels)
    return alike >= FAILING_SHARE * len(boxes)


def _settle(probing: Probing, observation: Observation, text: dict[str, Any], shown: "Image", bare: "Image") -> None:
    # A character that changes no pixel is covered by something, and says nothing about contrast.
    drawn = [box for box in text["boxes"] if shown.crop(box).tobytes() != bare.crop(box).tobytes()]
    if observation.rule == "color-contrast-enhanced":
        text = text | {"required": ENHANCED[text["required"]]}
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
        observation.decided, observation.checks = True, [Check(id=observation.rule, data=data)]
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
