"""Angular's attributes and directives as HTML."""

import re

from audits.engine.markup.components.libraries.catalog import directives
from audits.engine.markup.components.marks import HOST
from audits.engine.markup.dialects.angular.attributes import CLAIMED, EVENT, FROM_HOST, bound_name, plain_name
from audits.engine.markup.dialects.javascript.directives import (
    apply_content,
    apply_unknown_directive,
    listen,
    set_attribute,
)
from audits.engine.markup.tree import UNKNOWN_TAG, Element
from audits.engine.markup.unknowns import unknown_text
from audits.engine.markup.vocabulary import HTML_ELEMENTS, VOID_ELEMENTS, words

TRANSLATES = re.compile(r"[a-z]*translate|transloco|localize|l10n|i18next")
HTML_ATTRIBUTES = words(
    """abbr accept accept-charset accesskey action align allow allowfullscreen alt async autocapitalize autocomplete
    autocorrect autofocus autoplay bgcolor border capture cellpadding cellspacing charset checked cite class color cols
    colspan content contenteditable controls coords crossorigin data datetime decoding default dir dirname disabled
    download draggable enctype enterkeyhint fetchpriority for form frameborder headers height hidden high href hreflang
    id indeterminate inert inputmode itemprop itemscope itemtype kind label lang list loading loop low max maxlength
    media method min minlength multiple muted name novalidate nowrap open optimum pattern placeholder playsinline
    popover popovertarget poster preload readonly referrerpolicy rel required reversed role rows rowspan sandbox scope
    scrolling selected shape size sizes slot span spellcheck src srcdoc srclang srcset start step style summary
    tabindex target title translate type usemap valign value width wrap"""
)
# Directives of Angular, and inputs of its libraries' directives, that give no role, name or keys.
CHANGES_NOTHING = re.compile(
    r"""aria|data-|xml|on[a-z]+$|fx[a-z]|gd[a-z]|animate\.|form(?:control|group|array|field)|routerlink|
        ng(?:model|form|switch|plural|value|project|nonbindable|skip|no|default|preserve)|
        queryparams|fragment$|state$|relativeto|replaceurl|skiplocationchange|comparewith|trans(?:late|loco)[a-z]|
        datasource|disableripple|disabledinteractive|errorstatematcher|extended$|placement$|container$|triggers$|
        active$""",
    re.VERBOSE,
)


def lower(element: Element) -> None:
    element.tag = element.tag.removeprefix("svg:") or element.tag
    written, element.attributes = element.attributes, {}
    claimed = written.pop(CLAIMED, "").split()
    for name in sorted(written, key=_precedence):
        plain = _lower_attribute(element, FROM_HOST.sub("", name), written[name])
        is_accounted_for = plain in claimed or FROM_HOST.match(name) or name.startswith("[attr.")
        if plain and not is_accounted_for and _is_directive(plain, element, HOST in written):
            apply_unknown_directive(element, plain)
    if "routerlink" in element.attributes:
        _lower_router_link(element)
    if element.tag == "ng-container":
        element.unwrap()
    elif element.tag == "ng-template":  # something shows it somewhere
        element.tag = UNKNOWN_TAG


def _precedence(written: str) -> tuple[bool, bool, bool]:
    """A binding wins over a constant, and a single class or style over the list.

    A host's constant gives way to the template's, and a host's binding wins over the template's.
    """
    is_bound = bound_name(FROM_HOST.sub("", written)) is not None
    return is_bound, is_bound == bool(FROM_HOST.match(written)), "." in written


def _lower_attribute(element: Element, written: str, value: str) -> str | None:
    """Returns the name of the attribute that it became, if any."""
    if event := EVENT.fullmatch(written):
        listen(element, event[1] or event[2], value)
        return None
    name = bound_name(written) or plain_name(written)
    if name.startswith(("class.", "style.")):
        set_attribute(element, name[:5], value)
    elif TRANSLATES.fullmatch(name) and value not in ("yes", "no") and element.tag not in VOID_ELEMENTS:
        if value and not element.text.strip():
            element.append(unknown_text(value))
    elif not apply_content(element, name, value):
        set_attribute(element, name, value)
        return name
    return None


def _is_directive(name: str, element: Element, is_host: bool) -> bool:
    """On a component that was not followed, an unknown attribute is more likely one of its inputs."""
    is_html = is_host or (element.tag in HTML_ELEMENTS and element.tag != "svg")
    return is_html and name not in HTML_ATTRIBUTES and not (CHANGES_NOTHING.match(name) or directives("angular", name))


def _lower_router_link(element: Element) -> None:
    if element.tag in ("a", "area"):
        element.attributes.setdefault("href", element.attributes.pop("routerlink"))
    elif element.tag != "ng-container":
        # The router makes it a tab stop, but listens only for clicks.
        listen(element, "click", "navigate()")
        if element.tag != "button":
            element.attributes.setdefault("tabindex", "0")
