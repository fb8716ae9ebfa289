"""Lets a page's timers and requests run their course. Time is virtual, and stands still during requests."""

import time
from typing import Any, Literal, NamedTuple, Protocol

from audits.engine.browser.traffic import Traffic

VIRTUAL_MILLISECONDS = 5_000
VIRTUAL_MILLISECONDS_WHILE_LOADING = 30_000
REQUEST_SECONDS = 10.0  # in all. What stays open longer on a page that looks loaded is a long poll
REQUEST_SECONDS_WHILE_LOADING = 30.0
MOST_ROUNDS = 30  # of requests that lead to further requests
# The probes wait no longer than this for a script. A slower timer would fire during the checks only on a slow machine.
LONGEST_RUNNING_MILLISECONDS = 1_000


class ScriptedPage(Protocol):
    traffic: Traffic

    async def clock(self, function: Literal["hold", "advance", "run"], milliseconds: int | None = None) -> bool: ...
    async def call(self, function: str, *arguments: object) -> Any: ...


class Settled(NamedTuple):
    loading: Literal["all", "part"] | None  # how much of the page shows that it is still loading
    unanswered: list[str]


async def settle(tab: ScriptedPage, patience: float = 1) -> Settled:
    """`patience` multiplies the time that requests may take."""
    await tab.clock("hold")
    unanswered = await _run_course(tab, VIRTUAL_MILLISECONDS, REQUEST_SECONDS * patience)
    if loading := await tab.call("loadingState"):
        more_seconds = (REQUEST_SECONDS_WHILE_LOADING - REQUEST_SECONDS) * patience
        unanswered = await _run_course(tab, VIRTUAL_MILLISECONDS_WHILE_LOADING, more_seconds)
        loading = await tab.call("loadingState")
    await tab.clock("run", LONGEST_RUNNING_MILLISECONDS)
    return Settled(loading, unanswered)


async def _run_course(tab: ScriptedPage, virtual_milliseconds: int, request_seconds: float) -> list[str]:
    """Returns the requests that outlasted the wait."""
    traffic, goes_quiet = tab.traffic, True
    for _ in range(MOST_ROUNDS):
        began = time.monotonic()
        await traffic.wait(max(0, request_seconds))
        request_seconds -= time.monotonic() - began
        goes_quiet = goes_quiet and await tab.call("untilQuiet")
        has_fired = False
        while not (traffic.pending and request_seconds > 0) and await tab.clock("advance", virtual_milliseconds):
            has_fired = True
        if not has_fired and not (traffic.pending and request_seconds > 0):
            break
    else:
        while await tab.clock("advance", virtual_milliseconds):
            pass  # a page that polls has timers too
    return traffic.pending if request_seconds <= 0 else []
