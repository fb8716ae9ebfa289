"""The document as a screen reader meets it: its tags, in order."""

from collections.abc import Iterator

from audits.engine.documents.model import OutlineEntry
from audits.engine.documents.pdf.annotations import field_of
from audits.engine.documents.pdf.document import Document, opened
from audits.engine.documents.pdf.elements import Content, Element, text_of
from audits.engine.documents.pdf.objects import words
from studio.phrases import counted

# These are announced, and what they hold is set in under them.
GROUPS = {"L": "list", "Table": "table", "TOC": "contents", "BlockQuote": "quotation", "Note": "note"}
# These are read as one line.
LINES = {"P": "paragraph", "LI": "list item", "TOCI": "contents entry", "Caption": "caption", "Title": "title"}
OBJECTS = {"Figure": "image", "Formula": "formula", "Form": "field"}


def outline(data: bytes) -> list[OutlineEntry]:
    """Empty for an untagged file, where each viewer makes up its own."""
    with opened(data) as pdf:
        document = Document(pdf)
        if document.tags.contents:
            document.read_pages()
        return list(_entries(document.tags.top, 0, "text")) if document.is_tagged else []


def _entries(kids: list[Element | Content], depth: int, role: str) -> Iterator[OutlineEntry]:
    """Running text gathers into a line with the given role, until a block breaks it."""
    line: list[Element | Content] = []
    for kid in (*kids, None):
        if isinstance(kid, Content) or (kid and not _breaks_line(kid)):
            line.append(kid)
            continue
        if text := text_of(line, spoken=True):
            page = next((it.page for piece in line for it in _contents(piece) if it.page), None)
            yield OutlineEntry(depth=depth, role=role, text=text, location=f"page {page}" if page else "")
        line = []
        if kid:
            yield from _block(kid, depth, role)


def _block(element: Element, depth: int, outer: str) -> Iterator[OutlineEntry]:
    def entry(role: str, text: str) -> OutlineEntry:
        spot = element.spot
        return OutlineEntry(depth=depth, role=role, text=text, location=f"page {spot.page}" if spot else "")

    if element.is_heading:
        yield entry(f"heading {element.level or ''}".strip(), element.alt or element.text(spoken=True))
    elif element.role in OBJECTS:
        tooltips = (words(field_of(it).get("/TU")) for it in element.annotations)
        yield entry(OBJECTS[element.role], next(tooltips, "") or (element.alt or element.actual_text or "").strip())
    elif element.role == "TR":
        cells = element.children
        is_header = bool(cells) and all(it.role == "TH" for it in cells)
        yield entry("header row" if is_header else "row", "\t".join(it.text(spoken=True) for it in cells))
    elif element.role in GROUPS:
        yield entry(GROUPS[element.role], _size(element))
        yield from _entries(element.kids, depth + 1, "text")
    elif element.role == "LI" and not any(it.role in GROUPS or it.role in OBJECTS for it in element.walk()):
        yield entry("list item", element.text(spoken=True))
    elif element.role == "LI":
        # The label belongs on the line of the item's first words.
        yield from _entries(list(_unwrapped(element)), depth, "list item")
    else:
        yield from _entries(element.kids, depth, LINES.get(element.role, outer) if outer == "text" else outer)


def _unwrapped(element: Element) -> Iterator[Element | Content]:
    for kid in element.kids:
        if isinstance(kid, Element) and kid.role in ("LBody", "P"):
            yield from _unwrapped(kid)
        else:
            yield kid


def _size(group: Element) -> str:
    if group.role == "L":
        return counted(sum(it.role == "LI" for it in group.children), "item", "items")
    rows = sum(it.role == "TR" for child in group.children for it in (child, *child.children))
    return counted(rows, "row", "rows") if group.role == "Table" else ""


def _breaks_line(element: Element) -> bool:
    blocks = (*GROUPS, *LINES, *OBJECTS, "TR", "Sect", "Div")
    return any(it.role in blocks or it.is_heading for it in element.walk())


def _contents(piece: Element | Content) -> Iterator[Content]:
    return piece.contents() if isinstance(piece, Element) else iter([piece])
