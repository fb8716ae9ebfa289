"""Which of a component's props reach the element that it renders."""

from audits.engine.markup.components.libraries.entries import plain
from audits.engine.markup.components.libraries.uses import Use
from audits.engine.markup.components.marks import ORIGIN
from audits.engine.markup.unknowns import has_unknown, unknown_text
from audits.engine.markup.vocabulary import ARIA_ATTRIBUTES, HTML_ELEMENTS, words

EVERYWHERE = ARIA_ATTRIBUTES | words("id class style role tabindex title lang dir hidden inert onclick onkeydown")
OF_FIELDS = words("name placeholder disabled required readonly autocomplete")
OF_TAGS = {
    "a": words("href target"),
    "button": words("disabled"),
    "img": words("alt src width height"),
    "input": OF_FIELDS | words("type"),
    "label": words("for"),
    "select": OF_FIELDS,
    "td": words("colspan rowspan headers"),
    "textarea": OF_FIELDS,
    "th": words("colspan rowspan scope"),
}
SPELLING = {plain(it): it for it in EVERYWHERE.union(*OF_TAGS.values())} | {"htmlfor": "for", "classname": "class"}


def attributes_of(use: Use, tag: str | None) -> dict[str, str]:
    """For the element `tag`. Without one, for a child that takes the component's place and may be a component."""
    entry = use.entry
    taken = {plain(it) for it in (*entry.name, *entry.text, *entry.tag_from, *entry.properties, *entry.ignores)}
    passes_all = entry.passes_all or tag is None or not entry.tag or use.written_as in HTML_ELEMENTS
    allowed = EVERYWHERE | OF_TAGS.get(tag or "", frozenset())
    passed = {}
    for name, value in use.element.attributes.items():
        if plain(name) in taken or name == ORIGIN or plain(name) == "aschild":
            continue
        if passes_all or name.startswith("data-"):
            passed[name] = value
        elif SPELLING.get(plain(name)) in allowed:
            passed[SPELLING[plain(name)]] = value
    passed |= {name: given for prop, name in entry.properties.items() if (given := use.prop(prop)) is not None}
    passed |= _spread(use)
    own = {name: unknown_text(use.match.name) if it == "?" else it for name, it in entry.own_attributes.items()}
    if use.match.library and ("type" in own or has_unknown(passed.get("type"))):
        passed.pop("type", None)  # a library's field needs a label whatever its type
    return own | passed


def _spread(use: Use) -> dict[str, str]:
    """`inputProps={{id: "a"}}` arrives as `inputProps.id="a"`. An object that was not read may hold anything."""
    found: dict[str, str] = {}
    for holder in use.entry.spreads:
        if use.has(holder) or use.has(holder.partition(".")[0]):
            use.element.open_attributes = True
        found |= {name: value for key, name in SPELLING.items() if (value := use.prop(holder + key)) is not None}
    return found
