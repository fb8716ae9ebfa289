"""The listeners that scripts add leave no trace in the DOM. The debugger knows them."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Error

from audits.engine.markup.dialects.javascript.handlers import HALTS, code_only_halts

MOST_NOTED = 400
TOO_MANY_LISTENERS = "(too many)"
NOTED = {"click": "click", "mousedown": "click", "keydown": "keydown", "keyup": "keyup", "keypress": "keypress"}


async def note_listeners(session: CDPSession, world: int | None) -> set[str]:
    """Marks elements as the rules expect handlers to be marked, and returns every event that is listened for.

    One on the window, the document or the body is also given as `page:EVENT`.
    """
    events: set[str] = set()
    by_node: dict[int, set[str]] = defaultdict(set)
    for target, depth in (("window", 0), ("document", 0), ("document.body", 0), ("document", -1)):
        # Only for an object in a group does the debugger give the handlers' code.
        evaluated = await session.send("Runtime.evaluate", {"expression": target, "objectGroup": "listeners"})
        found = evaluated["result"].get("objectId")
        request = {"objectId": found, "depth": depth or 1, "pierce": bool(depth)}
        for listener in (await session.send("DOMDebugger.getEventListeners", request))["listeners"] if found else ():
            events.update([listener["type"]] if depth else [listener["type"], f"page:{listener['type']}"])
            if depth and listener["type"] in NOTED and not _only_halts_click(listener):
                by_node[listener["backendNodeId"]].add(NOTED[listener["type"]])
    if len(by_node) > MOST_NOTED:  # with only some marked, a control could seem to lack the keys that it has
        return {*events, TOO_MANY_LISTENERS}
    for node, noted in by_node.items():
        with suppress(Error):  # the page may have dropped the element since
            element = await session.send("DOM.resolveNode", {"backendNodeId": node, "executionContextId": world})
            call = {
                "functionDeclaration": "function (events) { studio.noteListeners(this, events) }",
                "objectId": element["object"]["objectId"],
                "arguments": [{"value": sorted(noted)}],
            }
            await session.send("Runtime.callFunctionOn", call)
    return events


def _only_halts_click(listener: dict[str, Any]) -> bool:
    code = listener.get("handler", {}).get("description", "")
    return NOTED[listener["type"]] == "click" and any(it in code for it in HALTS) and code_only_halts(f"({code})")
