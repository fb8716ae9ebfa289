"""Probes that change the viewport or the media, and look again."""

from audits.engine.probes.probing import Probing

NARROW = (320, 256)  # 1280 by 1024 at 400%
ZOOMED = (640, 512)


async def reflow(probing: Probing) -> None:
    async with probing.tab.resized(*NARROW):
        await probing.gather("overflowing")


async def clipping(probing: Probing) -> None:
    await probing.gather("cutBySpacing")
    async with probing.tab.resized(*ZOOMED):
        await probing.gather("cutByZoom")


async def states(probing: Probing) -> None:
    await probing.gather("faintInStates")


async def dark_scheme(probing: Probing) -> None:
    if probing.has_all_styles:
        async with probing.tab.emulating("prefers-color-scheme", "dark"):
            await probing.gather("faintInTheDark")
