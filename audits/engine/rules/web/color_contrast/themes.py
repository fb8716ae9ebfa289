"""Checks contrast again in each other theme that people can get, in the same page."""

import msgspec

from audits.engine.browser.observations import Observation
from audits.engine.markup.theme_switches import is_switched
from audits.engine.probes.probing import Probing, probe
from audits.engine.rules.web.color_contrast.pixels import confirm

MOST_THEMES = 2


@probe(order=40, needs="darkScheme", check="contrast")
async def dark_scheme(probing: Probing) -> None:
    await probing.tab.queue("noteUsualTheme")
    async with probing.tab.emulating("prefers-color-scheme", "dark"):
        await _judge(probing, "the dark scheme is on", is_by_system=True)


@probe(order=41, needs="themes", check="contrast")
async def switched_themes(probing: Probing) -> None:
    tab = probing.tab
    offered = [it for it in await tab.call("themes") if probing.project.look_up(is_switched, it)]
    await tab.queue("noteUsualTheme")
    shown = 0
    for theme in offered:
        if shown < MOST_THEMES and (tone := await tab.call("enterTheme", theme)):
            shown += 1
            await tab.queue("restyle")
            await _judge(probing, f"the {tone} theme is on", is_by_system=False)
            await tab.queue("leaveTheme")
            await tab.queue("restyle")


async def _judge(probing: Probing, state: str, is_by_system: bool) -> None:
    found = msgspec.convert(await probing.tab.call("faintInTheme", state, is_by_system), list[Observation])
    found = [it for it in found if probing.has_all_styles or (it.declared and it.declared.settled)]
    probing.inspection.observations += found
    await confirm(probing, found)
