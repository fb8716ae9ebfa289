from audits.engine.browser.tab import Tab
from audits.engine.probes.probing import FADE_MILLISECONDS, SCRIPT_MILLISECONDS, Probing, probe


@probe(order=110, needs="keys", check="keyboard")
async def skip_link(probing: Probing) -> None:
    tab = probing.tab
    if "click" not in probing.listeners or not (found := await tab.call("skipLink")):
        return
    link, target = found
    probing.changed_page = True
    await tab.call("addExits")  # where the content has no stop, Tab would come round to the navigation again
    is_broken = not await _skips(tab, link, target)
    await tab.call("removeExits")
    if is_broken:
        await probing.report("skip-link-broken", link, hasOtherBypass=await tab.call("hasBypassAfter", link))


async def _skips(tab: Tab, link: int, target: int) -> bool:
    await tab.call("focus", link)
    await tab.press("Enter")
    await tab.call("focusAfter", SCRIPT_MILLISECONDS)
    for _ in range(2):  # a script may scroll first, and focus the target when it gets there
        await tab.press("Tab")
        stop = await tab.call("focusAfter", 0)
        if stop is None or not await tab.call("isBefore", stop["handle"], target):
            return True
        await tab.call("focusAfter", FADE_MILLISECONDS)
    return False
