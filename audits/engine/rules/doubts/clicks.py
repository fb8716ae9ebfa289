"""Doubts about a click handler: the keyboard may have another way to do the same."""

import re

from audits.engine.markup.dialects.javascript.handlers import code_only_halts, functions_in
from audits.engine.rules.case import Case, Doubt

# Handlers that only keep a click from going further, or from doing anything.
DOES_NOTHING = re.compile(
    r"""(?:\(?\s*[\w$]*(?:\s*:\s*[\w.<>]+)?\s*\)?\s*=>)?
        (?:[\s;{}()]|[\w$]+\.(?:stop(?:Immediate)?Propagation|preventDefault)\(\)|return\ (?:false|true)|void\(0\))*""",
    re.VERBOSE,
)


TAKES_KEYS = re.compile(r"button|link|item|tab$|option|trigger|select$|combobox|autocomplete|typeahead|listbox", re.I)
ONLY_DRAWS = re.compile(r"(?:icon|avatar|image|img|logo|spinner)$", re.IGNORECASE)
QUESTIONS = {
    "holds-control": "It holds a control. Check that the control does all that a click here does.",
    "keys-elsewhere": "A script or a container may handle its keys. Check that it works by keyboard.",
    "presentational": "It is marked as having no meaning. Check that a control does the same.",
}


def about_click(case: Case) -> Doubt | None:
    element = case.element
    if "click" in element.listeners and _only_halts(element.listeners["click"], case):
        return Doubt(dropped_because="Its handler only stops the click, so there is nothing for a keyboard to do.")
    if element.directive:
        return Doubt(f"Does the directive {element.directive} make it work by keyboard?", cause=element.directive)
    if element.open_attributes or case.is_dynamic("role", "contenteditable"):
        return Doubt("It gets attributes at run time, which may make it work by keyboard.")
    if question := QUESTIONS.get(case.seen.detail("reason")):
        return Doubt(question)
    # A directive may give an <a> its address.
    if any(
        (it.opaque and not ONLY_DRAWS.search(it.tag)) or (it.tag == "a" and it.open_attributes)
        for it in element.descendants()
    ):
        return Doubt("What it holds comes from elsewhere, and may be a control that does the same.")
    if wrapper := next((it for it in element.ancestors() if it.opaque and TAKES_KEYS.search(it.tag)), None):
        return Doubt(f"<{wrapper.tag}> may be the control that a keyboard uses.", cause=f"<{wrapper.tag}>")
    return None


def _only_halts(handler: str, case: Case) -> bool:
    scripts = "\n".join(it.text for it in case.scene.elements if it.tag == "script")
    return DOES_NOTHING.fullmatch(handler.strip()) is not None or code_only_halts(handler, functions_in(scripts))
