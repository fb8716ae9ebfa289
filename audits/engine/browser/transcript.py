"""Roles, names and states in reading order, from Chromium's accessibility tree."""

from typing import Any

from audits.engine.findings import SpokenLine
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.vocabulary import words

MOST_LINES = 1500
LONGEST_NAME = 300
SILENT_ROLES = words(
    "generic none InlineTextBox LineBreak ListMarker LabelText Legend paragraph strong emphasis rowgroup MenuListPopup "
    "LayoutTable LayoutTableRow LayoutTableCell"
)
ROLE_NAMES = {"RootWebArea": "page", "StaticText": "text", "DisclosureTriangle": "summary", "Iframe": "frame"}
# A state, and what is said when it is on and off.
STATES = {
    "checked": ("checked", "not checked"),
    "pressed": ("pressed", "not pressed"),
    "expanded": ("expanded", "collapsed"),
    "selected": ("selected", None),
    "required": ("required", None),
    "invalid": ("invalid", None),
    "disabled": ("unavailable", None),
    "readonly": ("read only", None),
    "modal": ("modal", None),
}


def transcript_of(nodes: list[dict[str, Any]]) -> tuple[list[SpokenLine], bool]:
    """The lines, and whether there were more."""
    by_id = {node["nodeId"]: node for node in nodes}
    lines: list[SpokenLine] = []
    pending = [(node, 0, "") for node in nodes[:1]]
    while pending and len(lines) < MOST_LINES:
        node, depth, said = pending.pop()
        role, name = _value(node, "role"), " ".join(_value(node, "name").split())
        # A link's or a heading's text has been said as its name.
        is_said = role == "StaticText" and name in said
        if not (node["ignored"] or role in SILENT_ROLES or is_said):
            spoken = for_people(name)[:LONGEST_NAME]
            lines.append(SpokenLine(depth=depth, role=ROLE_NAMES.get(role, role), name=spoken, states=_states(node)))
            depth, said = depth + 1, "" if role == "RootWebArea" else name
        pending += [(by_id[child], depth, said) for child in reversed(node.get("childIds", ())) if child in by_id]
    return lines, bool(pending)


def _value(node: dict[str, Any], field: str) -> str:
    return str(node.get(field, {}).get("value", "")).encode(errors="replace").decode()


def _states(node: dict[str, Any]) -> list[str]:
    values = {it["name"]: str(it["value"].get("value")).lower() for it in node.get("properties", ())}
    states = [f"level {values['level']}"] if _value(node, "role") == "heading" and "level" in values else []
    for name, (on, off) in STATES.items():
        if name in values and (word := {"false": off, "mixed": f"partly {on}"}.get(values[name], on)):
            states.append(word)
    description = for_people(_value(node, "description"))[:LONGEST_NAME]
    return [*states, f"described as “{description}”"] if description else states
