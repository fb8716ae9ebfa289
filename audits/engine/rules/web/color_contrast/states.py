"""Checks contrast again under hover and under focus."""

from audits.engine.probes.probing import Probing, probe


@probe(order=30, needs="states", check="contrast")
async def states(probing: Probing) -> None:
    await probing.gather("faintInStates")
