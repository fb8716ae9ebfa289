"""Checks contrast again under hover, under focus and in the dark scheme."""

from audits.engine.probes.probing import Probing, probe


@probe(order=30, needs="states", check="contrast")
async def states(probing: Probing) -> None:
    await probing.gather("faintInStates")


@probe(order=40, needs="darkScheme", check="contrast")
async def dark_scheme(probing: Probing) -> None:
    if probing.has_all_styles:
        async with probing.tab.emulating("prefers-color-scheme", "dark"):
            await probing.gather("faintInTheDark")
