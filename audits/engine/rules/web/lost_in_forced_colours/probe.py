from audits.engine.probes.probing import Probing, probe


@probe(order=80, needs="forcedColours", check="focus")
async def forced_colours(probing: Probing) -> None:
    if probing.has_all_styles and await probing.tab.call("mayLoseInForcedColours"):
        unmarked = [it.handle for it in probing.inspection.observations if it.rule == "focus-not-visible"]
        async with probing.tab.emulating("forced-colors", "active"):
            await probing.gather("lostInForcedColours", unmarked)
