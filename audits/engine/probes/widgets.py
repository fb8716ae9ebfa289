"""Works the page's widgets by keyboard: skip link, arrow keys, dialogs and shortcuts."""

import string

from audits.engine.browser.tab import Tab
from audits.engine.probes.probing import Probing

SCRIPT_MILLISECONDS = 60
FADE_MILLISECONDS = 600
SENTINEL_MILLISECONDS = 1000  # as ACT 6cfa84 allows
MOST_SENTINELS = 4
SHORTCUT_KEYS = string.ascii_lowercase + string.digits + "/?.,+-=[]"
KEY_EVENTS = {"keydown", "keyup", "keypress"}


async def hidden_focus(probing: Probing) -> None:
    """axe cannot tell a hidden control from a sentinel, which passes focus on at once."""
    tab = probing.tab
    hidden = [it for it in probing.inspection.observations if it.rule == "aria-hidden-focus" and it.frame is None]
    may_pass_on = bool(probing.listeners & {"focus", "focusin"})
    for observation in [it for it in hidden if may_pass_on or not it.decided][:MOST_SENTINELS]:
        probing.changed_page = True
        if not await tab.call("focusWithin", observation.handle):
            continue
        for wait in (SCRIPT_MILLISECONDS, SENTINEL_MILLISECONDS * may_pass_on):
            await tab.call("focusAfter", wait)
            if not await tab.call("holdsFocus", observation.handle):
                probing.inspection.observations.remove(observation)
                break
        else:
            observation.decided = observation.decided or not tab.missing_scripts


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
        await probing.report("skip-link-broken", link)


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


async def arrow_keys(probing: Probing) -> None:
    tab = probing.tab
    for widget in await tab.call("rovingWidgets"):
        probing.changed_page = True
        await tab.call("focusWithin", widget)
        before = await tab.call("widgetState", widget)
        for key in ("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"):
            await tab.press(key)
            await tab.call("focusAfter", SCRIPT_MILLISECONDS)
            if await tab.call("widgetState", widget) != before:
                break
        else:
            await probing.report("arrow-keys-ignored", widget)


async def dialogs(probing: Probing) -> None:
    tab = probing.tab
    for opener in await tab.call("dialogOpeners"):
        probing.changed_page = True
        await tab.call("focus", opener)
        await tab.press("Enter")
        await tab.call("focusAfter", FADE_MILLISECONDS)
        if (dialog := await tab.call("modalDialog")) is None:
            continue
        if not await tab.call("holdsFocus", dialog):
            return await probing.report("dialog-focus", dialog)
        await tab.press("Escape")
        stop = await tab.call("focusAfter", FADE_MILLISECONDS)
        if await tab.call("modalDialog") is not None:
            return None
        if stop is None:
            shown_at = dialog if await tab.call("isConnected", dialog) else opener
            await probing.report("dialog-focus", shown_at, reason="not-given-back")
    return None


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
