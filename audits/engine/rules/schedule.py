"""Runs the rules' probes that apply to a page, in their order."""

from functools import cache

from audits.engine.browser.listeners import TOO_MANY_LISTENERS
from audits.engine.probes.probing import Probe, Probing
from audits.engine.rules.catalog import WEB_RULES

MOST_ELEMENTS = 15_000


@cache
def _probes(quick: bool = False) -> list[Probe]:
    every = {rule.load(name): rule for rule in WEB_RULES.values() for name in rule.probes}
    named = [it for it, rule in every.items() if rule.in_quick or it.confirms or not quick]
    return sorted(named, key=lambda it: (it.order, it.run.__module__, it.run.__name__))


def checks_that_apply(applying: list[str]) -> list[str]:
    return list(dict.fromkeys(it.check for it in _probes() if it.needs in applying and not it.confirms))


async def run_each(probing: Probing, quick: bool = False) -> None:
    for probe in _probes(quick):
        if probe.needs is None or probe.needs in probing.inspection.probes:
            await probe.run(probing)


async def confirm_revealed(probing: Probing) -> None:
    for probe in _probes():
        if probe.confirms and probe.needs is None:
            await probe.run(probing)


async def run_probes(probing: Probing) -> list[str]:
    """Returns the checks that the page was too large for. Each probe limits its work by count, never by time."""
    inspection = probing.inspection
    if inspection.size > MOST_ELEMENTS:
        return checks_that_apply(inspection.probes)
    acts = bool(inspection.probes or probing.undecided("color-contrast"))
    if acts and (followed := await probing.tab.call("beginProbing")):
        for check in {"focus", "keyboard"} & set(checks_that_apply(inspection.probes)):
            probing.cut_short[check] = f"only the first {followed} tab stops were followed"
    if TOO_MANY_LISTENERS in probing.listeners:
        probing.cut_short["keyboard"] = "too many elements have listeners to tell which work by mouse alone"
    await run_each(probing)
    if acts:
        await probing.tab.queue("endProbing")
    return []
