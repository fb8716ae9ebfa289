"""Bookmarks from the tagged headings, nested as they are."""

from pikepdf import Array, Name, OutlineItem

from audits.engine.documents.pdf.document import Document

LONGEST_BOOKMARK = 200


def add_bookmarks(document: Document) -> None:
    if "/Outlines" in document.catalog:
        del document.catalog["/Outlines"]  # an empty one
    with document.pdf.open_outline() as outline:
        open_levels = [(0, outline.root)]
        for heading in document.tags.headings:
            text, spot = heading.text(), heading.spot
            if not (text and spot):
                continue
            level = heading.level or max(1, sum(it.role == "Sect" for it in heading.ancestors()))
            while open_levels[-1][0] >= level:
                open_levels.pop()
            page = document.pages[spot.page - 1]
            left, _, _, top = spot.box or page.box
            item = OutlineItem(text[:LONGEST_BOOKMARK], Array([page.source, Name.XYZ, round(left), round(top), None]))
            open_levels[-1][1].append(item)
            open_levels.append((level, item.children))
