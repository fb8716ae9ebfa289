"""Follows the tab order, and looks for stops that are hidden, covered or out of order."""

from audits.engine.probes.probing import Probing, probe


@probe(order=90, needs="focusPlace", check="focus")
async def focus_place(probing: Probing) -> None:
    if probing.has_all_styles:
        await probing.gather("focusPlace")
