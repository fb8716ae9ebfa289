"""How a probe is declared, and what it is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from audits.engine.browser.observations import Inspection, Observation
from audits.engine.browser.tab import Tab
from audits.engine.markup.scene import Scene
from audits.engine.workspace import ProjectFiles

SCRIPT_MILLISECONDS = 60  # for a script to react to a key
FADE_MILLISECONDS = 600


@dataclass
class Probing:
    tab: Tab
    inspection: Inspection  # a probe may settle its undecided observations, and adds its own
    listeners: set[str]  # the events that the page's scripts listen for, anywhere
    has_all_styles: bool
    has_all_images: bool
    scene: Scene
    project: ProjectFiles
    is_quick: bool
    cut_short: dict[str, str] = field(default_factory=dict)  # a check, and how far it went
    changed_page: bool = False  # keys were pressed, so its scripts may have done anything

    async def gather(self, function: str, *arguments: object) -> None:
        self.inspection.observations += msgspec.convert(await self.tab.call(function, *arguments), list[Observation])

    async def report(self, rule: str, handle: int, **details: Any) -> None:
        self.inspection.observations.append(
            msgspec.convert(await self.tab.call("report", rule, handle, details), Observation)
        )

    def undecided(self, rule: str) -> list[Observation]:
        return [it for it in self.inspection.observations if it.rule == rule and not it.decided and it.frame is None]


class Probe(NamedTuple):
    run: Callable[[Probing], Awaitable[None]]
    order: int  # lowest first. Those that may change the page start at 100
    check: str  # what `notChecked` names if it does not run
    needs: str | None  # the entry of the page script's PROBES that says whether it applies
    confirms: bool  # it checks what the rules found, so it also runs with --quick and with hidden parts shown


def probe(
    order: int, check: str, needs: str | None = None, confirms: bool = False
) -> Callable[[Callable[[Probing], Awaitable[None]]], Probe]:
    return lambda run: Probe(run, order, check, needs, confirms)
