"""Asks Chromium for names and roles. It knows of CSS `content` and ElementInternals, which axe-core does not."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Error

from audits.engine.browser.observations import Observation
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.vocabulary import ARIA_ROLES

Node = dict[str, Any]

MOST_FRAMES = 20
LONGEST_STOP_NAME = 100
# The states that some role requires, as the protocol and as ARIA call them.
STATES = {name: f"aria-{name}" for name in ("checked", "expanded", "selected", "level")}


class AccessibilityTree:
    def __init__(self, session: CDPSession, world: int | None) -> None:
        self._session = session
        self._world = world

    async def confirmed(self, observations: list[Observation]) -> list[Observation]:
        """Leaves out each missing name that Chromium does find."""
        doubted = [it for it in observations if it.may_be_named]
        nodes = await asyncio.gather(*(self._node(f"elementOf({it.handle})") for it in doubted))
        named = {it.handle for it, node in zip(doubted, nodes, strict=True) if _is_named(node)}
        return [it for it in observations if it.handle not in named]

    async def mirror_internals(self) -> None:
        """Writes the role that a custom element gives itself as attributes, where every rule sees it."""
        count = (await self._evaluate("countCustomElements()")).get("value", 0)
        nodes = await asyncio.gather(*(self._node(f"customElement({number})") for number in range(count)))
        for number, node in enumerate(nodes):
            role = node.get("role", {}).get("value")
            if role in ARIA_ROLES and role != "none":
                states = {it["name"]: it["value"].get("value") for it in node.get("properties", ())}
                attributes = {STATES[name]: str(states[name]).lower() for name in STATES.keys() & states.keys()}
                if "valuemax" in states and "value" in node:
                    attributes["aria-valuenow"] = str(node["value"].get("value"))
                await self._evaluate(f"mirror({number}, {json.dumps(attributes | {'role': role})})")

    async def names_of_stops(self, count: int) -> list[str]:
        nodes = await asyncio.gather(*(self._node(f"stopOfWalk({number})") for number in range(count)))
        return [for_people(text_of(node, "name"))[:LONGEST_STOP_NAME] for node in nodes]

    async def whole(self) -> Node:
        """The root, with each node's `children`. A frame's child is its document."""
        root, frames = await self._document({})
        for _ in range(MOST_FRAMES):
            if not frames:
                break
            frame = frames.pop(0)
            with suppress(Error, KeyError):  # it is empty, or in another process
                owner = await self._session.send("DOM.describeNode", {"backendNodeId": frame["backendDOMNodeId"]})
                inner, further = await self._document({"frameId": owner["node"]["frameId"]})
                frame["children"], frames = [inner], frames + further
        return root

    async def _document(self, request: dict[str, str]) -> tuple[Node, list[Node]]:
        """Its root, and its frames."""
        nodes = (await self._session.send("Accessibility.getFullAXTree", request))["nodes"]
        by_id = {node["nodeId"]: node for node in nodes}
        for node in nodes:
            node["children"] = [by_id[it] for it in node.get("childIds", ()) if it in by_id]
        return nodes[0], [it for it in nodes if text_of(it, "role") == "Iframe" and not it["ignored"]]

    async def _evaluate(self, call: str) -> Node:
        request = {"expression": f"studio.{call}", "contextId": self._world}
        return (await self._session.send("Runtime.evaluate", request))["result"]

    async def _node(self, call: str) -> Node:
        with suppress(Error):  # the page may have dropped the element since
            request = {"objectId": (await self._evaluate(call)).get("objectId"), "fetchRelatives": False}
            return (await self._session.send("Accessibility.getPartialAXTree", request))["nodes"][0]
        return {}


def text_of(node: Node, field: str) -> str:
    return " ".join(str(node.get(field, {}).get("value", "")).encode(errors="replace").decode().split())


def source_of_name(node: Node) -> Node:
    return next((it for it in node.get("name", {}).get("sources", ()) if it.get("value", {}).get("value")), {})


def _is_named(node: Node) -> bool:
    """An icon font's character is no name, and nor are the words that Chromium puts on a file picker."""
    is_default = source_of_name(node).get("attribute") in ("value", "type")
    return not is_default and sum(map(str.isalnum, text_of(node, "name"))) > 1
