"""A document as a screen reader meets it."""

from collections.abc import Iterator

from audits.engine.documents.docx.document import Document, Paragraph, Story, Table
from audits.engine.documents.docx.drawings import is_watermark, objects_in
from audits.engine.documents.docx.tables import has_header_row
from audits.engine.documents.model import OutlineEntry
from audits.engine.documents.office.alt_text import outline_entry
from audits.engine.documents.office.tables import outline_table
from audits.engine.documents.wording import shorten

SHOWN_CHARACTERS = 300


def entries(document: Document) -> Iterator[OutlineEntry]:
    for story in document.stories:
        depth = 0
        for block in story.blocks:
            if isinstance(block, Table):
                yield from _table(story, block, depth)
                continue
            text, location = shorten(block.text, SHOWN_CHARACTERS), block.place.location
            if block.level and block.cell is None:
                yield OutlineEntry(depth=block.level - 1, role=f"heading {block.level}", text=text, location=location)
                depth = block.level
            elif text and block.cell is None:
                yield OutlineEntry(depth=depth, role=_role(story, block), text=text, location=location)
            for frame, graphic in objects_in(block):
                if not is_watermark(frame):
                    yield from outline_entry(graphic, depth, location)


def _role(story: Story, paragraph: Paragraph) -> str:
    if story.kind != "body":
        return story.kind.removesuffix("s")
    return "list item" if paragraph.is_numbered else "paragraph"


def _table(story: Story, table: Table, depth: int) -> Iterator[OutlineEntry]:
    rows = (map(story.text_of, cells) for _, cells in table.rows)
    width = max((len(cells) for _, cells in table.rows), default=0)
    return outline_table(rows, len(table.rows), width, has_header_row(table), depth, table.place.location)
