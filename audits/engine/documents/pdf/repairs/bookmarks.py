"""Bookmarks from the tagged headings, nested as they are."""

from collections.abc import Sequence

from pikepdf import Array, Name, OutlineItem

from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.geometry import Box

LONGEST_BOOKMARK = 200


def add_bookmarks(document: Document) -> None:
    headings = [
        (it.level or max(1, sum(one.role == "Sect" for one in it.ancestors())), it.text(), spot.page, spot.box)
        for it in document.tags.headings
        if (spot := it.spot)
    ]
    write_bookmarks(document, headings)


def write_bookmarks(document: Document, headings: Sequence[tuple[int, str, int, Box | None]]) -> None:
    """Each heading is its level, text, page and box. They replace any bookmarks that are there."""
    if "/Outlines" in document.catalog:
        del document.catalog["/Outlines"]
    if not (headings := [it for it in headings if it[1]]):
        return
    with document.pdf.open_outline() as outline:
        open_levels = [(0, outline.root)]
        for level, text, number, box in headings:
            while open_levels[-1][0] >= level:
                open_levels.pop()
            page = document.pages[number - 1]
            left, _, _, top = box or page.box
            item = OutlineItem(text[:LONGEST_BOOKMARK], Array([page.source, Name.XYZ, round(left), round(top), None]))
            open_levels[-1][1].append(item)
            open_levels.append((level, item.children))
