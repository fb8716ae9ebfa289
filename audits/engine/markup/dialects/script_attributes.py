"""Attributes of the scripts that server templates are usually paired with: Alpine, Vue, htmx and Knockout."""

import re

from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown, unknown_text
from audits.engine.markup.vocabulary import FIELDS, words

EVENT = re.compile(r"(?:@|[xv]-on:|(?:data-)?hx-on[:-])([a-z]+)((?:\.[\w-]+)*)")
BINDING = re.compile(r"(?::|[xv]-bind:|ng-attr-|ng-(?=href|src))([\w-]+)(?:\.\w+)*")
REQUEST = re.compile(r"(?:data-)?hx-(?:get|post|put|patch|delete)")
KNOCKOUT_ATTRIBUTES = re.compile(r"\battr\s*+:\s*+\{(.*)", re.DOTALL)
KNOCKOUT_NAME = re.compile(r"""(?:^|,)\s*+['"]?(alt|title|aria-label(?:ledby)?|id|for)['"]?\s*+:\s*+([^,}]*+)""")
HEARD_ELSEWHERE = words("outside away window document")
SHOWS_CONTENT = words("x-if x-for x-teleport v-if v-else-if v-else v-for")


def lower_attributes(element: Element) -> None:
    attributes = element.attributes
    for name, code in list(attributes.items()):
        if event := EVENT.fullmatch(name):
            del attributes[name]
            if HEARD_ELSEWHERE.isdisjoint(event[2].split(".")):
                element.listeners[event[1]] = code
        elif binding := BINDING.fullmatch(name):
            del attributes[name]
            _bind(element, binding[1], unknown_text(code))
        elif name in ("x-bind", "v-bind"):
            element.open_attributes = True
        elif name in ("x-text", "v-text"):
            element.set_content(unknown_text(code))
        elif name in ("x-html", "v-html"):
            element.set_content(element.make_unknown(code))
        elif name in ("x-cloak", "v-cloak"):
            del attributes[name]
        elif name == "data-bind" and (bound := KNOCKOUT_ATTRIBUTES.search(code)):
            attributes |= {key: unknown_text(value) for key, value in KNOCKOUT_NAME.findall(bound[1])}
        elif REQUEST.fullmatch(name):
            _listen_for_triggers(element, name)
    if element.tag == "template" and element.parent and not SHOWS_CONTENT.isdisjoint(attributes):
        element.unwrap()


def _bind(element: Element, name: str, value: str) -> None:
    written = element.attributes.get(name)
    if name in ("class", "style") and written:
        value = f"{written}{' ' if name == 'class' else ';'}{value}"
    element.attributes[name] = value


def _listen_for_triggers(element: Element, request: str) -> None:
    default = "change" if element.tag in FIELDS else "submit" if element.tag == "form" else "click"
    triggers = element.attributes.get("hx-trigger") or element.attributes.get("data-hx-trigger") or default
    for trigger in () if has_unknown(triggers) else triggers.split(","):
        event = re.match(r"\s*([a-z]+)\b(?![:-])", trigger)
        if event and "from:" not in trigger:
            element.listeners.setdefault(event[1], request)
