"""How a page looks and what assistive technology is told, with each element known by its place in the source."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import msgspec

from audits.engine.browser.tab import Tab
from audits.engine.edits.model import Edit
from audits.engine.fixes.proof.selectors import RuleIndex
from audits.engine.markup.scene import Scene
from audits.engine.markup.tree import Element

Key = Hashable


class Node(msgspec.Struct, array_like=True):
    """An element, as scripts/page/proof.js reports it."""

    number: int | None  # in the scene. None if a script or the parser made it
    parent: int | None
    tag: str
    look: int  # its place in `looks`
    inline: list[str]  # the properties of its style attribute
    is_inline: bool
    is_exposed: bool
    takes_focus: bool
    states: str
    backdrop: str  # the colour behind its text
    later_backdrops: list[str]  # those that it may get when a script adds a class
    box: tuple[float, float, float, float]
    role: str
    name: str
    label: str  # a control's visible text
    labels: int  # the <label> elements that name it


class Reaction(msgspec.Struct, array_like=True):
    """How an element looks under hover or focus, where that differs from its look at rest."""

    place: int
    look: int
    backdrop: str
    is_own: bool  # a rule for the state selects it, and not only an ancestor


class _Report(msgspec.Struct):
    nodes: list[Node]
    looks: list[dict[str, str]]
    texts: list[tuple[str, int]]
    matches: dict[str, list[int]]
    reactions: dict[str, list[Reaction]]


@dataclass
class Snapshot:
    scene: Scene
    nodes: dict[Key, Node]
    parents: dict[Key, Key]
    looks: list[dict[str, str]]
    texts: list[tuple[str, Key]]  # each run of text, and the element that holds it
    matches: dict[str, set[Key]]  # by probe
    reactions: dict[str, dict[Key, Reaction]]  # by state

    def look(self, key: Key) -> dict[str, str]:
        return self.looks[self.nodes[key].look]

    def look_in(self, state: str, key: Key) -> dict[str, str]:
        return self.looks[self.reactions[state].get(key, self.nodes[key]).look]

    def colours_in(self, state: str, key: Key) -> tuple[str, str]:
        """Of its text, and of what is behind that."""
        return self.look_in(state, key)["color"], self.reactions[state].get(key, self.nodes[key]).backdrop

    def lineage(self, key: Key) -> list[Key]:
        """The element and its ancestors, nearest first."""
        keys = [key]
        while keys[-1] in self.parents:
            keys.append(self.parents[keys[-1]])
        return keys

    def element(self, key: Key) -> Element | None:
        number = self.nodes[key].number
        return None if number is None else self.scene.elements[number]

    def attribute(self, key: Key, name: str) -> str:
        """As it is written in the source."""
        element = self.element(key)
        return element.attributes.get(name, "") if element else ""


def keys_of(scene: Scene, edits: Mapping[str, Sequence[Edit]]) -> list[Key]:
    """For each element, a key that is the same with and without the edits, which the scene has in it."""
    seen: Counter[Key] = Counter()
    keys: list[Key] = []
    for element in scene.elements:
        path, offset, _ = scene.span_of(element)
        place = (path, _before_edits(offset, edits.get(path, ())))
        keys.append((*place, seen[place]))
        seen[place] += 1
    return keys


def _before_edits(offset: int, edits: Sequence[Edit]) -> int | tuple[Edit, int]:
    shift = 0
    for edit in edits:
        within = offset - shift - edit.start
        if within < 0:
            break
        if within < len(edit.new):
            return edit, within
        shift += len(edit.new) - len(edit.old)
    return offset - shift


async def take_snapshot(tab: Tab, scene: Scene, written: list[Key], indexes: list[RuleIndex]) -> Snapshot:
    names = set(await tab.call("classesAndIds"))
    probes = list({probe for index in indexes for probe in index.probes_for(names)})
    report = msgspec.json.decode(await tab.call("snapshot", probes), type=_Report)
    keys: list[Key] = []
    seen: Counter[Key] = Counter()
    for node in report.nodes:
        # A script can write any number into the attribute, or copy an element with its number.
        node.number = node.number if node.number is not None and 0 <= node.number < len(written) else None
        made = (None if node.parent is None else keys[node.parent], node.tag)
        key = made if node.number is None else written[node.number]
        keys.append((key, seen[key]) if seen[key] else key)
        seen[key] += 1
    return Snapshot(
        scene=scene,
        nodes=dict(zip(keys, report.nodes, strict=True)),
        parents={key: keys[it.parent] for key, it in zip(keys, report.nodes, strict=True) if it.parent is not None},
        looks=report.looks,
        texts=[(text, keys[holder]) for text, holder in report.texts],
        matches={probe: {keys[at] for at in matched} for probe, matched in report.matches.items()},
        reactions={state: {keys[it.place]: it for it in some} for state, some in report.reactions.items()},
    )
