"""Takes the pictures that an audit was asked for."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

import msgspec

from audits.engine.findings import Box, PageView
from audits.engine.limits import MAX_PICTURES_PER_FILE
from audits.engine.options import AuditOptions
from audits.engine.sightings import Key

if TYPE_CHECKING:
    from audits.engine.browser.tab import Tab
    from audits.engine.markup.scene import Scene

MOST_ELEMENTS_VIEWED = 15_000


class Photographer:
    def __init__(self, options: AuditOptions) -> None:
        self.of_findings: dict[Key, bytes] = {}
        self.portraits: dict[tuple[str, int], bytes] = {}
        self.views: dict[str, PageView] = {}
        self.boxes: dict[str, dict[Key, Box]] = {}  # in each view
        self._most_views = options.views
        self._wants_findings = options.pictures
        self._sitters = set(options.portraits)
        self._taken: Counter[str] = Counter()

    async def take_finding(self, key: Key, handle: int, tab: "Tab") -> None:
        if self._wants(key) and (picture := await tab.picture(handle)):
            self._keep(key, picture)

    def adopt(self, pictures: Iterable[tuple[Key, bytes]]) -> None:
        """Of another photographer's pictures, keeps those that this one would have taken."""
        for key, picture in pictures:
            if self._wants(key):
                self._keep(key, picture)

    async def take_view(self, path: str, tab: "Tab", elements: int) -> bool:
        """Returns whether it took one now."""
        if path in self.boxes or len(self.boxes) >= self._most_views or elements > MOST_ELEMENTS_VIEWED:
            return False
        self.boxes[path] = {}
        self.views[path] = await tab.view()
        return True

    async def mark_in_view(self, path: str, handles: dict[Key, int], tab: "Tab") -> None:
        boxes = msgspec.convert(await tab.call("boxesOf", list(handles.values())), list[Box | None])
        self.boxes[path] = {key: box for key, box in zip(handles, boxes, strict=True) if box}

    async def take_portraits(self, scene: "Scene", tab: "Tab") -> None:
        for number, element in enumerate(scene.elements if self._sitters else ()):
            place = scene.span_of(element)[:2]
            if place in self._sitters and (picture := await tab.picture(await tab.handle_of(number))):
                self._sitters.discard(place)
                self.portraits[place] = picture

    def _wants(self, key: Key) -> bool:
        return self._wants_findings and key not in self.of_findings and self._taken[key[0]] < MAX_PICTURES_PER_FILE

    def _keep(self, key: Key, picture: bytes) -> None:
        self.of_findings[key] = picture
        self._taken[key[0]] += 1
