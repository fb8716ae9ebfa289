"""Whether focus can be seen: by styles, and by pixels where a ring may not show or something far away may."""

from audits.engine.probes.probing import Probing, probe

MOST_PHOTOGRAPHED = 12
SCRIPT_MILLISECONDS = 30


@probe(order=70, needs="focusRing", check="focus")
async def focus_ring(probing: Probing) -> None:
    found = await probing.tab.call("unmarkedStops")
    photographed = 0
    for group in found["groups"]:
        if found["mayShowElsewhere"] or group["facts"]["hasRing"]:
            photographed += 1
            if photographed > MOST_PHOTOGRAPHED or await _changes_pixels(probing, group["handles"][0]):
                continue
        for handle in group["handles"]:
            await probing.report("focus-not-visible", handle, **group["facts"])
    if photographed > MOST_PHOTOGRAPHED:
        probing.cut_short["focus"] = f"{photographed - MOST_PHOTOGRAPHED} more kinds of control may show no focus"


async def _changes_pixels(probing: Probing, handle: int) -> bool:
    tab = probing.tab
    await tab.call("setFocus", handle, False)
    before = await tab.screenshot()
    await tab.call("setFocus", handle, True)
    if probing.scene.runs_scripts:
        await tab.call("focusAfter", SCRIPT_MILLISECONDS)
    return before != await tab.screenshot()
