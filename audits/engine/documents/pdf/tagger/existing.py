"""Reads the tags that a file has into blocks."""

from collections import defaultdict
from collections.abc import Sequence

from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Content, Element
from audits.engine.documents.pdf.geometry import area, intersection, rectangle
from audits.engine.documents.pdf.grid import Grid
from audits.engine.documents.pdf.objects import words
from audits.engine.documents.pdf.tagger.editing import around_shares
from audits.engine.documents.pdf.tagger.layout.lines import usual_look
from audits.engine.documents.pdf.tagger.model import Block, Cell, Role, Scope, Span
from audits.engine.documents.pdf.tagger.pieces import Piece, Sheet, bounds, style_of, text_of

ROLES: dict[str, Role] = {
    "LI": "item",
    "TOCI": "contents",
    "Caption": "caption",
    "Note": "note",
    "FENote": "note",
    "BlockQuote": "quote",
    "Title": "heading",
    "Figure": "figure",
    "Formula": "formula",
}
BREAKS = ("P", "L", "TOC", "Sect", "Div", "Part", "Art", "Aside", "BibEntry", "TR", "TD", "TH")
SCOPES: dict[str, Scope] = {"Row": "Row", "Column": "Column", "Both": "Both"}
DISPUTED, UNTAGGED = 0.4, 0.2  # certainties
MOSTLY = 0.8


def give_figures_their_images(document: Document, sheets: Sequence[Sheet]) -> None:
    """LibreOffice leaves a described figure empty, and says only where it is. Its alt text would else be lost."""
    for figure in document.tags.with_role("Figure"):
        box = rectangle(document.tags.attributes(figure, "/BBox").get("/BBox"))
        if figure.alt and box and not figure.kids and (spot := figure.spot):
            sheet = sheets[spot.page - 1]
            figure.kids.append(content := Content(figure, None, None))
            for piece in sheet.pieces:
                is_inside = area(intersection(piece.box, box)) > MOSTLY * area(piece.box)
                if piece.kind == "image" and not piece.content and is_inside:
                    piece.content, piece.is_artifact = content, False


def tagged_blocks(document: Document, sheets: Sequence[Sheet]) -> list[Block]:
    return _Reader(document, sheets).blocks(document.tags.top)


def with_second_opinion(blocks: list[Block], inferred: list[Block], sheets: Sequence[Sheet]) -> list[Block]:
    """A block is less certain where the layout suggests another role. What the tags leave out is added."""
    guesses = {(it.page, piece): it for top in inferred for it in top.walk() for piece in it.pieces}
    tables = {(it.page, piece): top for top in inferred if top.cells for it in top.walk() for piece in it.pieces}
    for block in blocks:
        if first := next(((it.page, it.pieces[-1]) for it in block.walk() if it.pieces), None):
            guess = tables.get(first) or guesses.get(first)
            block.certainty = guess.certainty if guess and guess.role == block.role else DISPUTED
    others: dict[int, list[Block]] = defaultdict(list)
    for guess in (it for top in inferred for it in top.walk()):
        loose = [piece for it in guess.pieces if not (piece := sheets[guess.page - 1].pieces[it]).content]
        if any(it.kind != "shape" for it in loose):
            is_marked = all(it.is_artifact for it in loose)
            block = Block(page=guess.page, role="artifact" if is_marked else guess.role, level=guess.level)
            block.certainty = guess.certainty if guess.role == "artifact" else DISPUTED if is_marked else UNTAGGED
            others[guess.page].append(_described(block, loose, sheets[guess.page - 1]))
    found = []
    for block in blocks:
        found += [it for page in sorted(others) if page < block.page for it in others.pop(page)]
        found.append(block)
    return found + [it for page in sorted(others) for it in others[page]]


def _described(block: Block, pieces: list[Piece], sheet: Sheet) -> Block:
    block.pieces, block.box, block.text = [it.number for it in pieces], sheet.shares(bounds(pieces)), text_of(pieces)
    if letters := [it for it in pieces if it.text and block.role != "figure"]:
        block.style = style_of(usual_look(letters))
    return block


class _Reader:
    def __init__(self, document: Document, sheets: Sequence[Sheet]) -> None:
        self._tags, self._sheets, self._language = document.tags, sheets, document.metadata.language
        self._pieces: dict[Content, list[tuple[int, Piece]]] = defaultdict(list)
        for sheet in sheets:
            for piece in sheet.pieces:
                if piece.content and not piece.is_artifact:
                    self._pieces[piece.content].append((sheet.page.number, piece))
        self._found: list[Block] = []
        self._open: Block | None = None

    def blocks(self, kids: Sequence[Element | Content]) -> list[Block]:
        outer, self._found, self._open = self._found, [], None
        for kid in kids:
            self._read(kid, Block(page=0, role="paragraph"), 0)
        found, self._found, self._open = self._found, outer, None
        for block in found:
            if block.pieces:
                sheet = self._sheets[block.page - 1]
                _described(block, [sheet.pieces[it] for it in block.pieces], sheet)
        return found

    def _read(self, kid: Element | Content, kind: Block, depth: int) -> None:
        """`kind` is the pattern for the blocks of the nearest tag that has a role. Its page is set once it has one."""
        if isinstance(kid, Content):
            for page, piece in self._pieces.pop(kid, ()):
                self._add(page, piece, kind)
            return
        if kind.role in ("figure", "formula"):
            for content in kid.contents():
                self._read(content, kind, depth)
        elif kid.role == "Table":
            self._table(kid, depth)
        elif kid.is_heading or kid.role in ROLES:
            role = ROLES.get(kid.role, "heading")
            level = (
                kid.level or max(1, sum(it.role == "Sect" for it in kid.ancestors())) if role == "heading" else depth
            )
            self._within(kid, Block(page=0, role=role, level=level, alt=kid.alt or ""), depth)
        elif kid.role in BREAKS and (kind.role == "paragraph" or (kind.role == "item" and kind.text)):
            self._within(kid, Block(page=0, role="paragraph", level=depth), depth + (kid.role in ("L", "TOC")))
        elif (
            kid.role == "Code"
            and kind.role == "paragraph"
            and not (kid.parent and kid.parent.kids[1:] and kid.parent.role == "P")
        ):
            self._within(kid, Block(page=0, role="code", level=depth), depth)
        else:
            for inner in kid.kids:
                self._read(inner, kind, depth + (kid.role in ("L", "TOC")))

    def _within(self, element: Element, kind: Block, depth: int) -> None:
        self._open = None
        if kind.role == "figure" and not kind.alt:
            kind.alt = element.actual_text or ""
        for kid in element.kids:
            self._read(kid, kind, depth)
        self._open = None

    def _add(self, page: int, piece: Piece, kind: Block) -> None:
        if not self._open or self._open.page != page:
            self._open = Block(page=page, role=kind.role, level=kind.level, alt=kind.alt, continues=bool(kind.page))
            self._found.append(self._open)
            kind.page = page
        block, owner = self._open, piece.content.owner  # type: ignore[union-attr]
        owners = [owner, *owner.ancestors()]
        is_label = kind.role in ("item", "note") and any(it.role == "Lbl" for it in owners[:3])
        block.label += is_label and block.label == len(block.pieces)
        block.pieces.append(piece.number)
        kind.text = kind.text or ("" if is_label else "begun")
        speaker = next((it for it in owners if it.actual_text and it.role not in ("Figure", "Formula")), None)
        language = owner.language if owner.language and owner.language != self._language else ""
        text = speaker.actual_text or "" if speaker else ""
        if piece.text and (language or text):
            last = block.spans[-1] if block.spans else None
            if last and (last.language, last.text, last.pieces[-1:]) == (language, text, block.pieces[-2:-1]):
                last.pieces.append(piece.number)
            else:
                block.spans.append(Span(pieces=[piece.number], language=language, text=text))

    def _table(self, element: Element, depth: int) -> None:
        cells = [
            Cell(
                row=it.rows.start,
                column=it.columns.start,
                rows=len(it.rows),
                columns=len(it.columns),
                scope=SCOPES.get(it.scope, "Row" if it.rows.start and not it.columns.start else "Column")
                if it.is_header
                else "",
                blocks=self.blocks(it.element.kids),
            )
            for it in Grid(element, self._tags).cells
        ]
        self._found += self.blocks(element.kids)  # what is left: its caption, and anything outside its cells
        if inner := [it for cell in cells for it in cell.blocks]:
            page = inner[0].page
            for cell in cells:
                cell.box = around_shares([it.box for it in cell.blocks if it.page == page])
            summary = words(self._tags.attributes(element, "/Summary").get("/Summary")) or element.alt or ""
            box = around_shares([it.box for it in cells])
            self._found.append(Block(page=page, role="table", box=box, level=depth, alt=summary, cells=cells))
