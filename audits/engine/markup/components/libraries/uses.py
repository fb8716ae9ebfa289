"""One use of a described component: its props, and the entry that they select."""

from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from audits.engine.markup.components.libraries.catalog import Catalog, Match
from audits.engine.markup.components.libraries.entries import changed, names_in, plain
from audits.engine.markup.components.marks import SLOT
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import unknown_text
from audits.engine.markup.vocabulary import HTML_ELEMENTS

DEFAULT_SLOTS = ("childcontent", "default", "children")


@dataclass(eq=False)
class Use:
    element: Element
    match: Match
    libraries: Catalog
    control: Element = field(init=False)  # what gets the name: the element, or a field that is made inside it

    def __post_init__(self) -> None:
        element = self.control = self.element
        self.written_as = element.tag
        self.props = {plain(name): value for name, value in element.attributes.items()}
        slots = names_in(f"ChildContent {self.match.entry.slots}")
        for child in element.child_elements:
            if child.tag not in HTML_ELEMENTS and any(fnmatchcase(plain(child.tag), it) for it in slots):
                child.tag, child.attributes = SLOT, {"name": child.tag}
        self.slots = {plain(it.attributes["slot"]): it for it in element.child_elements if "slot" in it.attributes}
        self.slots |= {plain(it.attributes.get("name", "")): it for it in element.child_elements if it.tag == SLOT}
        for name in DEFAULT_SLOTS:
            if (slot := self.slots.pop(name, None)) and slot.tag == SLOT:
                slot.unwrap()
        self.entry = self.match.entry
        for condition, change in self.match.entry.when.items():
            if all(any(map(self._holds, term.split("|"))) for term in condition.split()):
                self.entry = changed(self.entry, change)

    def is_one_of(self, names: str) -> bool:
        return self.match.name in names_in(names)

    def prop(self, *names: str) -> str | None:
        """The first of them that is given."""
        return next((self.props[plain(it)] for it in names if plain(it) in self.props), None)

    def slot(self, *names: str) -> Element | None:
        return next((self.slots[plain(it)] for it in names if plain(it) in self.slots), None)

    def has(self, name: str) -> bool:
        return self.props.get(plain(name), "false") != "false" or plain(name) in self.slots

    def _holds(self, term: str) -> bool:
        """`href`, `type=text`, `@click`, `next>=13`, or one of them after `!`."""
        if term.startswith("!"):
            return not self._holds(term[1:])
        if term.startswith("@"):
            return term[1:] in self.element.listeners or self.has(f"on{term[1:]}")
        name, equals, value = term.partition("=")
        if name.endswith(">"):
            return self.libraries.has_at_least(name[:-1], int(value))
        return is_spelt(self.prop(name), value) if equals else self.has(name)


def is_spelt(given: str | None, *values: str) -> bool:
    """As a string, or as code: `Typo.h1` and `Fragment` are known only by how they are written."""
    return any(given in (value, unknown_text(value)) for value in values)
