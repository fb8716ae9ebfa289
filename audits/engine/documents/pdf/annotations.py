"""Links, form fields and comments: what lies on a page without being part of its content."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pikepdf import Dictionary, Stream

from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.geometry import Page, Spot, overlaps, rectangle
from audits.engine.documents.pdf.objects import dictionary, integer, lineage, listed, name, string, words
from audits.engine.documents.pdf.tags import Tags

HIDDEN = 1 << 1

LEADER = re.compile(r"(?:[._·…] ?){4,}")


@dataclass(slots=True)
class Annotation:
    source: Any
    address: str  # its page, and its place in the page's list
    kind: str
    spot: Spot
    is_shown: bool
    tag: Element | None  # only where the tree and the parent tree agree on it
    description: str

    @property
    def tag_alt(self) -> str:
        return (self.tag.alt or "").strip() if self.tag else ""

    @property
    def link_text(self) -> str:
        return self.tag_alt or (self.tag.text(spoken=True) if self.tag else "")

    @property
    def link_words(self) -> str:
        """Without the dots that lead to a page number, which a screen reader would spell out."""
        return " ".join(LEADER.sub(" ", self.link_text).split()) or self.link_text

    def is_named_by(self, text: Any) -> bool:
        """As far as PDF/UA goes, which a single space satisfies."""
        return bool(string(text) or (self.tag and self.tag.alt))

    @property
    def field_name(self) -> str:
        return ".".join(filter(None, [words(it.get("/T")) for it in lineage(self.source)][::-1]))

    def appearances(self) -> list[Any]:
        normal = dictionary(self.source.get("/AP")).get("/N")
        states = list(normal.values()) if isinstance(normal, Dictionary) else [normal]
        return [it for it in states if isinstance(it, Stream)]


def field_of(widget: Any) -> Any:
    """A widget with no name of its own is one face of its parent."""
    parent = widget.get("/Parent")
    return parent if "/T" not in widget and isinstance(parent, Dictionary) else widget


def read_annotations(page: Page, tags: Tags) -> Iterator[Annotation]:
    for index, source in enumerate(listed(page.source.get("/Annots"))):
        if not isinstance(source, Dictionary):
            continue
        box = rectangle(source.get("/Rect"))
        owner = tags.element_at(tags.parent_entry(source.get("/StructParent")))
        yield Annotation(
            source=source,
            address=f"{page.number}:{index}",
            kind=name(source.get("/Subtype")),
            spot=Spot(page.number, box),
            is_shown=not integer(source.get("/F")) & HIDDEN and (box is None or overlaps(box, page.box)),
            tag=owner if source.objgen in tags.annotations else None,
            description=words(source.get("/Contents")),
        )
