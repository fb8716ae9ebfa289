"""The format of an entry, which says what one component renders."""

import re
from functools import cache, lru_cache
from typing import Any, Literal

import msgspec

from audits.engine.config import Component
from audits.engine.markup.vocabulary import HEADINGS, words

# In place of a tag: only its children, nothing, markup from elsewhere, or its attributes on its first child.
CHILDREN, NOTHING, UNKNOWN, CHILD = "children", "nothing", "unknown", "child"
NAMES_KEPT = 4096
SELECTOR = re.compile(r"([\w-]*)((?:\[[\w-]+(?:=[^\]]*)?\])*)")
ATTRIBUTE = re.compile(r"\[([\w-]+)=?([^\]]*)\]")
ALTERNATIVES = re.compile(r"\{([^{}]*)\}")
NAMED_BY_CONTENT = HEADINGS | words("a button label legend summary option th td li p span")


class Entry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    renders: str  # as "button[role=switch]". A value of `?` is one that the library supplies
    tag_from: tuple[str, ...] = ()  # props that replace the tag
    when: dict[str, Any] = {}  # a condition on the props: the keys that then differ
    styled: bool = False  # the library gives it its looks
    fills: bool = False  # and a background
    is_surface: bool = False  # that its theme names
    classes: str = ""  # that colour it, as in "btn-{color=primary} is-flat?flat"
    colours_inside: bool = False  # it hands its colour or variant to the components in it

    name: tuple[str, ...] = ()  # props or slots that name it
    text: tuple[str, ...] = ()  # props or slots that it shows as text; `?` for words of its own
    title: str = ""  # the components inside it that name it
    title_beside: bool = False  # the title may be anywhere in the template
    field: str = ""  # the components around it whose text or title names it

    properties: dict[str, str] = {}  # prop: the attribute that it becomes
    attributes: dict[str, str] = {}  # those that it always has, where `renders` cannot spell them
    spreads: tuple[str, ...] = ()  # props that hold an object of attributes
    ignores: tuple[str, ...] = ()  # attributes that do not reach the element
    passes_all: bool = False  # its other props become attributes too

    content: Literal["inside", "label", "after", "popup", "none"] = "inside"  # where its children go
    slots: str = ""  # the tags inside it that are slots, as Blazor writes them
    trigger: str = ""  # the slot that opens it, and stays in its place
    portal: bool = False  # it is shown at the end of the page
    rows: dict[str, str] = {}  # for a table that is written by column: each kind of row, with its kind of cell

    @property
    def tag(self) -> str:
        """Empty for a directive that keeps its element."""
        return _selector(self.renders)[0]

    @property
    def own_attributes(self) -> dict[str, str]:
        return _selector(self.renders)[1] | self.attributes


def read_entry(written: str | dict[str, Any], defaults: dict[str, Any]) -> Entry:
    return msgspec.convert(defaults | ({"renders": written} if isinstance(written, str) else written), Entry)


def changed(entry: Entry, change: str | dict[str, Any]) -> Entry:
    """The entry as it is under one of its conditions."""
    return read_entry(change, msgspec.structs.asdict(entry))


def entry_for(component: Component) -> Entry:
    """From `components:` in a11y-studio.yaml."""
    tag, name = component.renders.lower(), (component.name,) if component.name else ()
    shown = tag in NAMED_BY_CONTENT
    return Entry(
        renders=tag,
        name=() if shown else name,
        text=name if shown else (),
        properties=component.properties,
        attributes=component.attributes,
        passes_all=True,
    )


@lru_cache(NAMES_KEPT)
def plain(name: str) -> str:
    """AppButton, app-button and App.Button are one name."""
    return re.sub(r"[-_.]", "", name).lower()


@cache
def names_in(key: str) -> tuple[str, ...]:
    """`Tabs Menu.{Item,Link}` stands for three names."""
    names = []
    for word in key.split():
        if found := ALTERNATIVES.search(word):
            start, end = word[: found.start()], word[found.end() :]
            names += [name for it in found[1].split(",") for name in names_in(start + it + end)]
        else:
            names.append(plain(word))
    return tuple(names)


@cache
def _selector(written: str) -> tuple[str, dict[str, str]]:
    found = SELECTOR.fullmatch(written)
    if found is None:
        return written, {}
    return found[1], dict(ATTRIBUTE.findall(found[2]))
