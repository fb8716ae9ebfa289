"""How the editor names roles and blocks."""

import re

from audits.engine.documents.pdf.tagger.model import Block, Role

ROLES: dict[Role, str] = {
    "paragraph": "Paragraph",
    "heading": "Heading",
    "item": "List item",
    "table": "Table",
    "figure": "Figure",
    "formula": "Formula",
    "caption": "Caption",
    "note": "Footnote",
    "contents": "Contents entry",
    "quote": "Quotation",
    "code": "Code",
    "artifact": "Decorative",
}
LEVELLED = ("heading", "item", "contents")
DEEPEST_LEVEL = 6
SYMBOL_BULLET = re.compile("^[\ue000-\uf8ff](?= )")  # of a font that the browser does not have


def role_name(block: Block) -> str:
    if block.role == "heading":
        return f"Heading {block.level}"
    return ROLES[block.role] + (f", level {block.level}" if block.role in LEVELLED and block.level > 1 else "")


def size_of(table: Block) -> tuple[int, int]:
    """Its rows and columns."""
    return max(it.row + it.rows for it in table.cells), max(it.column + it.columns for it in table.cells)


def text_of(block: Block) -> str:
    """What a screen reader would say."""
    if block.cells:
        return "{} rows, {} columns. ".format(*size_of(block)) + ", ".join(it.text for it in block.cells[:8] if it.text)
    words = SYMBOL_BULLET.sub("•", block.text).split(" ")
    for doubt in block.doubts:
        if doubt.correction and doubt.text in words:
            words[words.index(doubt.text)] = doubt.correction
    return block.alt or " ".join(words) or "A picture or shape"
