"""The neutral tree. Every dialect is lowered to it, and every element knows where it was written."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from audits.engine.markup.tokenizer import EndTag, StartTag
from audits.engine.markup.unknowns import unknown_markup

UNKNOWN_TAG = "unknown-markup"


@dataclass(eq=False, slots=True)
class Element:
    """Offsets are in the text that was parsed; `Variant.origin` turns them into source spans."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list, repr=False)
    parent: "Element | None" = field(default=None, repr=False)
    start: int = 0
    end: int = 0
    # The tags as written, whatever lowering makes of the element. Made-up elements have none.
    start_tag: StartTag | None = field(default=None, repr=False)
    end_tag: EndTag | None = field(default=None, repr=False)
    opaque: bool = False  # a component or slot: nobody knows what it renders around or instead of its children
    open_attributes: bool = False  # a spread or directive may add any attribute
    directive: str = ""  # the first that may
    listeners: dict[str, str] = field(default_factory=dict)  # DOM event, such as "click": its handler's code
    handled: frozenset[str] = frozenset()  # what its library sees to: "keys", "structure", "looks", "colours"
    library_classes: str = ""  # those that its library adds, and colours it by
    naming_advice: str = ""  # how its library wants it named, if not with aria-label

    @property
    def child_elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    @property
    def is_root(self) -> bool:
        return self.parent is None

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    def descendants(self) -> Iterator["Element"]:
        """In document order."""
        pending = self.children[::-1]
        while pending:
            if isinstance(child := pending.pop(), Element):
                yield child
                pending += child.children[::-1]

    def ancestors(self) -> Iterator["Element"]:
        """Nearest first, without the root."""
        element = self.parent
        while element and element.parent:
            yield element
            element = element.parent

    def append(self, child: "Element | str") -> None:
        self.children.append(child)
        if isinstance(child, Element):
            child.parent = self

    def make(self, tag: str, attributes: dict[str, str] | None = None, text: str = "") -> "Element":
        """A new element that this one's source stands for. Its findings point here."""
        return Element(tag, attributes or {}, [text] if text else [], start=self.start, end=self.end)

    def make_unknown(self, code: str) -> "Element":
        """Markup that `code` yields at run time."""
        unknown = self.make(UNKNOWN_TAG, text=unknown_markup(code))
        unknown.opaque = True
        return unknown

    def set_content(self, *children: "Element | str") -> None:
        dropped = self.make(self.tag)  # the old content may still be lowered, which needs a parent that holds it
        for child in self.children:
            dropped.append(child)
        self.children = []
        for child in children:
            self.append(child)

    def replace_with(self, *nodes: "Element | str") -> None:
        assert self.parent is not None
        index = self.parent.children.index(self)
        self.parent.children[index : index + 1] = nodes
        for node in nodes:
            if isinstance(node, Element):
                node.parent = self.parent

    def unwrap(self) -> None:
        """For an element that renders only its children."""
        self.replace_with(*self.children)
