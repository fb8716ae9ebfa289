"""Vue's attributes and built-in components as HTML."""

import re

from audits.engine.markup.dialects.javascript.directives import (
    apply_content,
    apply_unknown_directive,
    listen,
    set_attribute,
)
from audits.engine.markup.dialects.vue.reader import EVENT, SPREAD, bound_name
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown, unknown_text
from audits.engine.markup.vocabulary import FIELDS, words

DIRECTIVE = re.compile(r"v-([^:.]+).*")
PASSES_MODEL_ON = re.compile(r"""emit\(\s*['"](?:update:|input)""")
BUILT_IN = words("model show once memo cloak pre")
TRANSLATES = words("t translate i18n")
RAW_HTML = re.compile(r"(?:safe|dompurify|sanitized?)-?html|markdown")
RENDERS_ITS_CHILDREN = words("transition keepalive suspense clientonly")
FIELD_ROLES = words("checkbox combobox listbox meter progressbar radio searchbox slider spinbutton switch textbox")
LINKS = words("routerlink nuxtlink nuxtlinklocale")


def lower(element: Element) -> None:
    written, element.attributes = element.attributes, {}
    # A binding wins over the static attribute.
    for name, value in sorted(written.items(), key=lambda it: bound_name(it[0]) is not None):
        _lower_attribute(element, name, value)
    _lower_built_in(element)
    element.open_attributes |= _is_base_control(element)


def _is_base_control(element: Element) -> bool:
    """A single root gets the attributes that are written on the component. These are made to be used so."""
    root = element.parent
    if root is None or not root.is_root:
        return False
    if any(isinstance(it, Element) and it is not element and it.tag != "style" for it in root.children):
        return False
    if element.tag in FIELDS:
        return any(PASSES_MODEL_ON.search(handler) for handler in element.listeners.values())
    if element.attributes.get("role") in FIELD_ROLES:
        return "tabindex" in element.attributes or "click" not in element.listeners
    is_generic = "role" in element.attributes or any(it.opaque for it in element.descendants())
    return element.tag == "button" and is_generic and not element.listeners


def _lower_attribute(element: Element, name: str, value: str) -> None:
    if plain := bound_name(name):
        if not apply_content(element, plain, value):
            set_attribute(element, plain, value)
    elif event := EVENT.fullmatch(name):
        listen(element, event[1], value)
    elif SPREAD.fullmatch(name):
        element.open_attributes = True
    elif not (directive := DIRECTIVE.fullmatch(name)):
        set_attribute(element, name, value)
    elif directive[1] in TRANSLATES and ":" not in name:
        element.append(unknown_text(value))
    elif RAW_HTML.fullmatch(directive[1]):
        apply_content(element, "innerhtml", value)
    elif directive[1] not in BUILT_IN:
        apply_unknown_directive(element, directive[1])


def _lower_built_in(element: Element) -> None:
    attributes = element.attributes
    if element.tag in ("component", "Component") or attributes.get("is", "").startswith("vue:"):
        target = attributes.pop("is", "").removeprefix("vue:")
        element.tag = target if re.fullmatch(r"[A-Za-z][\w-]*", target) else unknown_text(target)
    name = element.tag.replace("-", "").lower()
    if name == "teleport":
        root = next(it for it in (element, *element.ancestors()) if it.parent and it.parent.is_root).parent
        assert root is not None
        element.replace_with()
        root.append(element)
        element.unwrap()
    elif name == "transitiongroup" and "tag" in attributes:
        element.tag = attributes.pop("tag") or "span"
    elif name in RENDERS_ITS_CHILDREN or name == "transitiongroup" or (name in LINKS and "custom" in attributes):
        element.unwrap()
    elif name in LINKS and not has_unknown(attributes.get("tag")):
        _lower_link(element)
    elif name == "i18nt" or (name == "i18n" and "path" in attributes):
        element.tag = attributes.pop("tag", "") or "span"
        element.children.insert(0, unknown_text(attributes.pop("keypath", "") or attributes.pop("path", "")))
    elif name in ("nuxtimg", "nuxtpicture"):
        element.tag = "img"


def _lower_link(element: Element) -> None:
    element.tag = element.attributes.pop("tag", "") or "a"
    target = element.attributes.pop("to", unknown_text("to"))
    # With another tag, Vue Router 3 makes the first <a> inside it the link.
    if link := next((it for it in (element, *element.descendants()) if it.tag == "a"), None):
        link.attributes.setdefault("href", target)
    else:
        listen(element, "click", "navigate()")
