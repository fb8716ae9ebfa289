"""Runs the probes that can apply to a page: those that leave it as it was first."""

from collections.abc import Awaitable, Callable

from audits.engine.browser.listeners import TOO_MANY_LISTENERS
from audits.engine.probes import focus, keyboard_trap, language, looks, pixel_contrast, widgets
from audits.engine.probes.probing import Probing

MOST_ELEMENTS = 15_000
# What the page must say of itself for the probe to run, and what goes unchecked if it does not run.
PROBES: list[tuple[str | None, str, Callable[[Probing], Awaitable[None]]]] = [
    (None, "language", language.language),
    (None, "contrast", pixel_contrast.pixel_contrast),
    ("states", "contrast", looks.states),
    ("darkScheme", "contrast", looks.dark_scheme),
    ("reflow", "reflow", looks.reflow),
    ("clipping", "reflow", looks.clipping),
    ("focusRing", "focus", focus.focus_ring),
    ("forcedColours", "focus", focus.forced_colours),
    ("focusPlace", "focus", focus.focus_place),
    ("keys", "keyboard", widgets.hidden_focus),
    ("keys", "keyboard", widgets.skip_link),
    ("keys", "keyboard", widgets.arrow_keys),
    ("keys", "keyboard", keyboard_trap.keyboard_trap),
    ("keys", "keyboard", widgets.dialogs),
    ("keys", "keyboard", widgets.shortcuts),
]


def checks_that_apply(applying: list[str]) -> list[str]:
    return list(dict.fromkeys(check for need, check, _ in PROBES if need in applying))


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
    for need, _, probe in PROBES:
        if need is None or need in inspection.probes:
            await probe(probing)
    if acts:
        await probing.tab.call("endProbing")
    return []
