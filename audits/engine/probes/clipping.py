"""Looks for text that is cut off when it is spaced out or zoomed."""

from audits.engine.probes.probing import Probing, probe

ZOOMED = (640, 512)


@probe(order=60, needs="clipping", check="reflow")
async def clipping(probing: Probing) -> None:
    async with probing.tab.resized(*ZOOMED):
        await probing.gather("cutByZoom")
    await probing.gather("cutBySpacing")
