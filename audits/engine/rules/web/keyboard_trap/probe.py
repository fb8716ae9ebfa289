"""Presses Tab through the page. Where focus goes in a loop, tries the usual ways out (ACT 80af7b)."""

import re

from audits.engine.probes.probing import Probing, probe

MOST_PRESSES = 200
WORTH_A_DASH = 5  # tab stops
SPARE_PRESSES = 8  # a date field takes several, and a box that scrolls takes one
SCRIPT_MILLISECONDS = 25
NAMED_KEY = re.compile(r"\b(ctrl|control|alt|shift)\s*[+-]\s*(f\d\d?|\w)\b", re.IGNORECASE)
OTHER_KEY = re.compile(
    r"\b(?:press|hit|use)\s+(?:the\s+)?(?:f\d\d?|(?:cmd|command|option|meta)\b|\w[ -]key)", re.IGNORECASE
)
MODIFIERS = {"ctrl": "Control", "control": "Control", "alt": "Alt", "shift": "Shift"}
MOST_KEYS_TRIED = 5


@probe(order=130, needs="keys", check="keyboard")
async def keyboard_trap(probing: Probing) -> None:
    if not probing.listeners & {"keydown", "keyup", "blur", "focus", "focusin", "focusout"}:
        return
    probing.changed_page = True
    if await _dashes_through(probing):
        return
    await probing.tab.call("addExits")
    ring = await _ring(probing, "Tab")
    if ring and not await _finds_way_out(probing, ring):
        await probing.report(
            "keyboard-trap", ring[0], undecided=bool(OTHER_KEY.search(await probing.tab.call("pageText")))
        )
    await probing.tab.call("removeExits")


async def _dashes_through(probing: Probing) -> bool:
    """Most pages let focus through, and one run of presses shows that. Only the others are walked stop by stop."""
    tab = probing.tab
    if (stops := await tab.call("countStops")) < WORTH_A_DASH:
        return False
    await tab.call("addExits")
    await tab.call("beginDash")
    await tab.press_tab(stops + SPARE_PRESSES)
    is_through = await tab.call("endDash", SCRIPT_MILLISECONDS)
    await tab.call("removeExits")
    return is_through


async def _ring(probing: Probing, key: str) -> list[int]:
    """The tab stops that focus loops through, or none if it leaves the page."""
    # Only a listener for focus can take it back after the key.
    wait = SCRIPT_MILLISECONDS if probing.listeners & {"blur", "focus", "focusin", "focusout"} else 0
    visited: list[int] = []
    for _ in range(MOST_PRESSES):
        await probing.tab.press(key)
        stop = await probing.tab.call("focusAfter", wait)
        if stop is None:
            break
        if stop["handle"] not in visited:
            visited.append(stop["handle"])
        elif not (stop["hasParts"] or "-" in stop["tag"]) or stop["handle"] != visited[-1]:
            return visited[visited.index(stop["handle"]) :]
    return []


async def _finds_way_out(probing: Probing, ring: list[int]) -> bool:
    tab = probing.tab

    async def leaves_after(*keys: str) -> bool:
        for key in keys:
            await tab.press(key)
        # A dialog may fade before it lets go.
        await tab.call("focusAfter", 400 if keys else 0)
        return not set(await _ring(probing, "Tab")) & set(ring)

    if not await _ring(probing, "Shift+Tab") or await leaves_after("Escape"):
        return True
    for handle in ring[::-1][: 2 * MOST_KEYS_TRIED]:
        if await tab.call("isHarmless", handle):
            await tab.call("focus", handle)
            if await leaves_after("Enter"):
                return True
        elif await tab.call("leadsAway", handle):
            return True  # sending its form or following its link is a way out, and those are never tried
    for modifier, key in NAMED_KEY.findall(await tab.call("pageText"))[:MOST_KEYS_TRIED]:
        for handle in ring[:MOST_KEYS_TRIED]:
            await tab.call("focus", handle)
            if await leaves_after(f"{MODIFIERS[modifier.lower()]}+{key.lower() if len(key) == 1 else key.upper()}"):
                return True
    return False
