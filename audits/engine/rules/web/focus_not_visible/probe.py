"""Whether focus can be seen: by styles, and by pixels where a script or a distant CSS rule may show it."""

from audits.engine.probes.probing import Probing, probe

MOST_PHOTOGRAPHED = 12
SCRIPT_MILLISECONDS = 30


@probe(order=70, needs="focusRing", check="focus")
async def focus_ring(probing: Probing) -> None:
    found = await probing.tab.call("unmarkedStops")
    groups = found["groups"]
    if found["mayShowElsewhere"]:
        if len(groups) > MOST_PHOTOGRAPHED:
            probing.cut_short["focus"] = f"{len(groups) - MOST_PHOTOGRAPHED} more kinds of control may show no focus"
        groups = [group for group in groups[:MOST_PHOTOGRAPHED] if not await _changes_pixels(probing, group[0])]
    for group in groups:
        for handle in group:
            await probing.report("focus-not-visible", handle)


async def _changes_pixels(probing: Probing, handle: int) -> bool:
    tab = probing.tab
    await tab.call("setFocus", handle, False)
    before = await tab.screenshot()
    await tab.call("setFocus", handle, True)
    await tab.call("focusAfter", SCRIPT_MILLISECONDS)
    return before != await tab.screenshot()
