import re
from itertools import islice

from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import normal_form
from audits.engine.markup.vocabulary import words
from audits.engine.rules.case import LIKELY, Case, Doubt
from audits.engine.rules.doubts.clicks import QUESTIONS, about_click

MOVES_FOCUS = re.compile(r"(?:\(?\w*\)?=>)?\{?(?:[\w$.?!]*\.)?(?:focus\w*|(?:set|on)\w*focus)(?:\(\))?;?\}?", re.I)
# What stands before the part of a handler that acts: a lambda's parameters, or a guard.
PREAMBLE = re.compile(r"^(?:async)?\(?[\w$]*\)?=>|^[^&;]*&&")
ARGUMENTS_OF_EVENT = re.compile(r"\((?:\$event|event|e)?\);?$")
HALTS_EVENT = re.compile(r"(?<![\w$])[\w$]++\.(?:stop(?:Immediate)?Propagation|preventDefault)\(\);?|returnfalse")
DISMISSES_BY_ATTRIBUTE = ("data-bs-dismiss", "data-dismiss")
ACTS_BY_ATTRIBUTE = ("data-bs-target", "data-target", "aria-controls", *DISMISSES_BY_ATTRIBUTE)
CLOSED_BY_ESCAPE = words("modal offcanvas")
BACKDROP = re.compile(r"backdrop|overlay|mask|scrim|dimmer|underlay|blackout|inset-0|modal-?(?:bg|background)", re.I)
DISMISSES = re.compile(r"close|hide|dismiss|cancel|escape|false|outside|backdrop|overlay", re.IGNORECASE)
GOES_BY_ITSELF = re.compile(r"(?:loader|loading|spinner|throbber|splash|toast|snackbar)(?:\s|$)", re.IGNORECASE)
HIDES = re.compile(r"close|hide|dismiss", re.IGNORECASE)
ONLY_ON_ITSELF = re.compile(r"click[\w.]*\.self\b|target===?\w+\.currentTarget")
KEY_EVENT = re.compile(r"key(?:down|up|press)(?P<modifiers>[\w.-]*)", re.IGNORECASE)
ARROW = re.compile(r"\.(?:arrow-?)?(?:down|up|left|right)\b", re.IGNORECASE)
ABOUT_ONE_KEY = re.compile(r"^(?!.*arrow).*(?:escape|close|trap|enter|submit)", re.IGNORECASE | re.DOTALL)
SUGGESTS = re.compile(r"suggest|option|autocomplete|typeahead|result|dropdown|menu|highlight|picker", re.IGNORECASE)
ITEMS = words("li tr td")
ITEM_CLASS = re.compile(r"item|option|cell|row\b|entry", re.IGNORECASE)
LEVELS_IN_A_WIDGET = 4


def about_mouse_only(case: Case) -> Doubt | None:
    if doubt := about_click(case):
        return doubt
    element = case.element
    if MOVES_FOCUS.fullmatch(normal_form(element.listeners.get("click", ""))):
        return Doubt("It seems only to move the focus. Check that Tab reaches the same place.")
    if _is_backdrop(case):
        return Doubt("It looks like a backdrop. Check that Escape or a button does the same.")
    if GOES_BY_ITSELF.search(_names_of(element)) and HIDES.search(element.listeners.get("click", "")):
        return Doubt("A click seems only to dismiss a spinner or a passing message. Check that it goes by itself.")
    if any(_is_control(other) and _do_the_same(element, other) for other in case.scene.elements):
        return Doubt("A button or link seems to do the same. Check that it is there whenever this is.")
    if "click" not in element.listeners and CLOSED_BY_ESCAPE & set(map(element.attributes.get, DISMISSES_BY_ATTRIBUTE)):
        return Doubt("It closes a dialog. Check that Escape does the same.")
    if _is_steered(element):
        return Doubt("A field or container near it handles keys. Check that they can choose this item.")
    if any(_takes_keys(it) for it in islice(element.ancestors(), LEVELS_IN_A_WIDGET)):
        return Doubt("A container around it takes the focus and handles keys. Check that they do the same.")
    if case.seen.detail("reason") == "no-keys" and case.scene.is_template and _may_add_keys(case):
        return Doubt(QUESTIONS["keys-elsewhere"])
    # What such a listener does is unread: it may only count clicks, or repeat a control elsewhere.
    return LIKELY if case.seen.detail("isOverheard") else None


def _is_backdrop(case: Case) -> bool:
    element = case.element
    written = case.scene.variant.text[element.start : element.start_tag.end] if element.start_tag else ""
    if ONLY_ON_ITSELF.search(normal_form(written)):
        return True
    is_bare = not element.child_elements and not element.text.strip()
    holds_dialog = any("dialog" in it.attributes.get("role", it.tag) for it in element.descendants())
    is_so_named = BACKDROP.search(_names_of(element)) is not None
    return holds_dialog or (is_so_named and (is_bare or bool(DISMISSES.search(element.listeners.get("click", "")))))


def _is_control(element: Element) -> bool:
    is_button = "button" in element.tag.lower() if element.opaque else element.tag == "button"
    return is_button or (element.tag == "a" and "href" in element.attributes)


def _do_the_same(element: Element, control: Element) -> bool:
    if any((it := element.attributes.get(name)) and it == control.attributes.get(name) for name in ACTS_BY_ATTRIBUTE):
        return True
    if destination := element.attributes.get("routerlink") or element.attributes.get("href"):
        return destination != "#" and destination == control.attributes.get("href")
    return _action_of(element) == _action_of(control) != ""


def _action_of(element: Element) -> str:
    code = PREAMBLE.sub("", normal_form(element.listeners.get("click", "")))
    return ARGUMENTS_OF_EVENT.sub("", HALTS_EVENT.sub("", code).strip("{};"))


def _is_steered(item: Element) -> bool:
    """Whether it is one of the items of a menu, calendar or list of suggestions, whose keys go to one element."""
    around = list(islice(item.ancestors(), LEVELS_IN_A_WIDGET))
    is_suggestion = any(SUGGESTS.search(_names_of(it)) for it in (item, *around[:2]))
    if not (is_suggestion or item.tag in ITEMS or ITEM_CLASS.search(_names_of(item))):
        return False
    if any(_hears_arrows(it) or ("tabindex" in it.attributes and _hears_any_key(it)) for it in around):
        return True
    widget = (around or [item])[-1]
    widget = widget.parent if widget.parent and len(around) < LEVELS_IN_A_WIDGET else widget
    return any(
        _hears_arrows(it)
        or "aria-activedescendant" in it.attributes
        or (is_suggestion and any(map(_hears_any_key, (it, *islice(it.ancestors(), 2)))))
        for it in widget.descendants()
        if it.tag in ("input", "textarea", "button")
    )


def _takes_keys(element: Element) -> bool:
    return element.attributes.get("tabindex", "-1") != "-1" and _hears_any_key(element)


def _may_add_keys(case: Case) -> bool:
    """A template's scripts do not run, so the listeners that they attach are not seen."""
    scripts = (it for it in case.scene.elements if it.tag == "script")
    return any("src" in it.attributes or KEY_EVENT.search(it.text) for it in scripts)


def _hears_arrows(element: Element) -> bool:
    return any(ARROW.search(it["modifiers"]) for it in _key_events(element))


def _hears_any_key(element: Element) -> bool:
    is_general = any(it[0].lower() in ("keydown", "keydown.prevent") for it in _key_events(element))
    return is_general and not ABOUT_ONE_KEY.search(element.listeners.get("keydown", ""))


def _key_events(element: Element) -> list[re.Match[str]]:
    """As written: lowering drops the modifiers."""
    written = element.start_tag.attributes if element.start_tag else ()
    return [found for it in written if (found := KEY_EVENT.search(it.name))]


def _names_of(element: Element) -> str:
    return " ".join(element.attributes.get(name, "") for name in ("class", "id"))
