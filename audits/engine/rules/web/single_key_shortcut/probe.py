import string

from audits.engine.browser.tab import Tab
from audits.engine.probes.probing import SCRIPT_MILLISECONDS, Probing, probe

SHORTCUT_KEYS = string.ascii_lowercase + string.digits + "/?.,+-=[]"
KEY_EVENTS = {"keydown", "keyup", "keypress"}


@probe(order=150, needs="keys", check="keyboard")
async def shortcuts(probing: Probing) -> None:
    tab = probing.tab
    if not probing.listeners & {f"page:{event}" for event in KEY_EVENTS}:
        return
    probing.changed_page = True
    await tab.press("Control")  # some pages only note that a keyboard is in use
    if not await _is_still(tab):
        return
    for key in SHORTCUT_KEYS:
        await tab.press(key)
        if not await tab.call("pageChanged"):
            continue
        # A page that polls may change just as a key is pressed, but hardly twice.
        if await tab.call("focusAfter", 0) is None:
            if not await _is_still(tab):
                return
            await tab.press(key)
        if await tab.call("pageChanged"):
            await probing.report("single-key-shortcut", await tab.call("bodyHandle"), undecided=True, keys=f'"{key}"')
            return


async def _is_still(tab: Tab) -> bool:
    """Where a page changes by itself, a key's effect cannot be told."""
    await tab.call("watchPage")
    await tab.call("focusAfter", SCRIPT_MILLISECONDS)
    return not await tab.call("pageChanged")
