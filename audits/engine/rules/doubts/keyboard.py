"""Keyboard rules: behaviour that may come from a directive, a component or a script."""

import re

from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.case import ARTEFACT, Case, Doubt

# Handlers that only keep a click from going further, or from doing anything.
DOES_NOTHING = re.compile(
    r"""(?:\(?\s*[\w$]*(?:\s*:\s*[\w.<>]+)?\s*\)?\s*=>)?
        (?:[\s;{}()]|[\w$]+\.(?:stop(?:Immediate)?Propagation|preventDefault)\(\)|return\ (?:false|true)|void\(0\))*""",
    re.VERBOSE,
)
PANEL = re.compile(r"modal|dialog|drawer|menu|collaps|offcanvas|panel|pane\b|popup|popover|overlay|dropdown|hidden")
QUESTIONS = {
    "holds-control": "It holds a control. Check that the control does all that a click here does.",
    "backdrop": "It looks like a backdrop. Check that Escape or a button does the same.",
    "keys-elsewhere": "A script or a container may handle its keys. Check that it works by keyboard.",
}


def about_click(case: Case) -> Doubt | None:
    element = case.element
    if "click" in element.listeners and DOES_NOTHING.fullmatch(element.listeners["click"].strip()):
        return ARTEFACT
    if element.open_attributes or case.is_dynamic("role", "contenteditable"):
        return Doubt("It gets attributes at run time, which may make it work by keyboard.")
    if question := QUESTIONS.get(case.seen.detail("reason")):
        return Doubt(question)
    for other in element.descendants():
        if other.opaque and not re.search("icon|svg|avatar|trans|text|message", other.tag, re.IGNORECASE):
            return Doubt("What it holds comes from elsewhere, and may be a control that does the same.")
    for other in element.ancestors():
        if other.opaque and re.search("button|link|item|tab$|option|trigger", other.tag, re.IGNORECASE):
            return Doubt(f"<{other.tag}> may be the control that a keyboard uses.")
    return None


def about_hidden_focus(case: Case) -> Doubt | None:
    element, focusable = case.element, case.related
    switches = ("tabindex", "disabled", "inert", "hidden", "type")
    if case.is_dynamic("inert", "hidden", "style") or (
        focusable and all(it.open_attributes or case.is_dynamic(*switches, on=it) for it in focusable)
    ):
        return ARTEFACT
    names = " ".join(element.attributes.get(name, "") for name in ("class", "id", "role")).lower()
    if not case.styles_complete and (PANEL.search(names) or has_unknown(names)):
        return ARTEFACT  # closed by CSS that is missing; the second pass opens it
    return None


def about_nesting(case: Case) -> Doubt | None:
    inner = case.related
    is_unsure = inner and all(case.is_dynamic("tabindex", "disabled", "type", on=it) for it in inner)
    return ARTEFACT if is_unsure or case.is_dynamic("role") else None


def about_skip_link(case: Case) -> Doubt | None:
    scene, related = case.scene, case.related
    if case.seen.detail("target"):
        is_elsewhere = scene.opaque_elements or any(case.is_dynamic("id", on=it) for it in scene.elements)
        return ARTEFACT if is_elsewhere or has_unknown(case.seen.detail("target")) else None
    before = (it for it in scene.opaque_elements if related and it.start < related[0].start)
    if any(ancestor.tag == "body" for it in before for ancestor in it.ancestors()):
        return Doubt("The skip link may be in markup that comes from elsewhere.")
    return None


DOUBTS = {
    **dict.fromkeys(("click-without-keyboard", "control-without-role"), about_click),
    "aria-hidden-focus": about_hidden_focus,
    "nested-interactive": about_nesting,
    "skip-link-missing": about_skip_link,
}
