"""Roles, names and states in reading order, from Chromium's accessibility tree."""

from audits.engine.browser.accessibility_tree import Node, source_of_name, text_of
from audits.engine.findings import SpokenLine
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.vocabulary import words

MOST_LINES = 1500
LONGEST_NAME = 300
SILENT_ROLES = words(
    "generic none InlineTextBox LineBreak ListMarker LabelText Legend paragraph strong emphasis rowgroup MenuListPopup "
    "LayoutTable LayoutTableRow LayoutTableCell"
)
RANGES = words("slider spinbutton progressbar meter scrollbar")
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


def transcript_of(root: Node) -> tuple[list[SpokenLine], bool]:
    """The lines, and whether there were more."""
    lines: list[SpokenLine] = []
    # Each with its depth, its container's name, and whether that name is made of the container's content.
    pending = [(root, 0, "", False)]
    while pending and len(lines) < MOST_LINES:
        node, depth, said, is_content = pending.pop()
        role, name = text_of(node, "role"), text_of(node, "name")
        # A link's or a heading's text has been said as its name, and so has a legend or a caption.
        is_said = role == "StaticText" and (name in said if is_content else name in ("", said))
        if not (node["ignored"] or role in SILENT_ROLES or is_said):
            spoken = for_people(name)[:LONGEST_NAME]
            lines.append(SpokenLine(depth=depth, role=ROLE_NAMES.get(role, role), name=spoken, states=_states(node)))
            depth, said = depth + 1, "" if role == "RootWebArea" else name
            is_content = source_of_name(node).get("type") == "contents"
        pending += [(child, depth, said, is_content) for child in reversed(node["children"])]
    return lines, bool(pending)


def _states(node: Node) -> list[str]:
    values = {it["name"]: str(it["value"].get("value")).lower() for it in node.get("properties", ())}
    states = [f"level {values['level']}"] if text_of(node, "role") == "heading" and "level" in values else []
    if text_of(node, "role") in RANGES and (value := _range_value(node)):
        states.append(f"value {for_people(value)[:LONGEST_NAME]}")
    for name, (on, off) in STATES.items():
        if name in values and (word := {"false": off, "mixed": f"partly {on}"}.get(values[name], on)):
            states.append(word)
    description = for_people(text_of(node, "description"))[:LONGEST_NAME]
    return [*states, f"described as “{description}”"] if description else states


def _range_value(node: Node) -> str:
    worded = next((text_of(it, "value") for it in node.get("properties", ()) if it["name"] == "valuetext"), "")
    return worded or text_of(node, "value")
