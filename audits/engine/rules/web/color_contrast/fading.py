"""Judges text that fades in on scroll as it looks once it has."""

import msgspec

from audits.engine.browser.observations import Observation
from audits.engine.browser.settling import LONGEST_RUNNING_MILLISECONDS
from audits.engine.probes.probing import Probing, probe
from audits.engine.rules.web.color_contrast.pixels import confirm

MOST_SCREENS = 12
FADE_MILLISECONDS = 2_000


@probe(order=17, needs="fading", check="contrast", confirms=True)
async def fade_in(probing: Probing) -> None:
    tab = probing.tab
    for _ in range(MOST_SCREENS if probing.scene.runs_scripts else 0):
        if not await tab.call("scrollToFaded"):
            break
        await tab.clock("hold")
        while await tab.clock("advance", FADE_MILLISECONDS):
            pass
        await tab.clock("run", LONGEST_RUNNING_MILLISECONDS)
        await confirm(probing, await _judge_again(probing, "judgeFadedIn"))
    if probing.scene.is_template or tab.missing_scripts:
        await _judge_again(probing, "judgeAsIfFadedIn")
    await tab.call("scrollBack")


async def _judge_again(probing: Probing, function: str) -> list[Observation]:
    result = await probing.tab.call(function)
    found = msgspec.convert(result["observations"], list[Observation])
    kept = [
        it
        for it in probing.inspection.observations
        if it.rule != "color-contrast" or it.handle not in result["handles"]
    ]
    probing.inspection.observations = kept + found
    return found
