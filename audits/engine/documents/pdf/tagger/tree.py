"""Nests blocks into the tags that the standard asks for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pikepdf import Dictionary, Name, String

from audits.engine.documents.pdf.tagger.layout.labels import numbering_of
from audits.engine.documents.pdf.tagger.model import Block, Cell
from audits.engine.documents.pdf.tagger.pieces import Sheet

TAGS = {
    "paragraph": "P",
    "figure": "Figure",
    "formula": "Formula",
    "caption": "Caption",
    "note": "Note",
    "quote": "BlockQuote",
}
DEEPEST_HEADING = 6


class Leaf(NamedTuple):
    page: int
    piece: int


@dataclass(slots=True, eq=False)
class Node:
    tag: str
    kids: list[Any] = field(default_factory=list)  # nodes, leaves and annotations
    entries: dict[str, Any] = field(default_factory=dict)
    block: Block | None = None
    place: tuple[int, list[float]] | None = None  # a cell's page and box, since it may hold nothing but a field

    def add(self, tag: str) -> "Node":
        self.kids.append(Node(tag))
        return self.kids[-1]


class Tree:
    def __init__(self, blocks: Sequence[Block], sheets: Sequence[Sheet]) -> None:
        self.root = Node("Document")
        self._sheets = sheets
        self._levels: list[int] = []  # of the headings above
        self._notes = 0
        self._labels: dict[Node, list[str]] = defaultdict(list)  # of each list
        self._fill(self.root, blocks)
        for node, labels in self._labels.items():
            if node.tag == "L":
                node.entries["/A"] = Dictionary(O=Name.List, ListNumbering=Name(f"/{numbering_of(labels) or None}"))

    def _fill(self, parent: Node, blocks: Sequence[Block]) -> None:
        nests: list[Node] = []  # the open lists or tables of contents, outermost first
        last: dict[str, Node] = {}
        notes: list[Block] = []  # those that wait for the end of a list
        for block in blocks:
            if block.role == "artifact" or not (block.pieces or block.cells):
                continue
            before = last.get(block.role) if block.continues else None
            if before and before.block and block.cells and _width(before.block) == _width(block):
                self._table(before, block)
            elif before and not block.cells:
                self._words(before, block, block.pieces)
            elif block.role in ("item", "contents"):
                last[block.role] = self._entry(parent, nests, block)
            elif block.role == "note" and nests:
                notes.append(block)
            elif block.level and block.role != "heading" and nests and nests[0].tag == "L":
                del nests[block.level :]
                last[block.role] = self._block(nests[-1].kids[-1].kids[-1], block)
            else:
                while notes:
                    self._block(parent, notes.pop(0))
                nests.clear()
                last[block.role] = self._block(parent, block)
        for note in notes:
            self._block(parent, note)
        _attach_captions(parent)

    def _entry(self, parent: Node, nests: list[Node], block: Block) -> Node:
        tag = "L" if block.role == "item" else "TOC"
        if nests and nests[0].tag != tag:
            nests.clear()
        level = min(max(1, block.level), len(nests) + 1)
        del nests[level:]
        pieces = self._sheets[block.page - 1].pieces
        label = "".join(pieces[it].text or "•" for it in block.pieces[: block.label or 1])
        if tag == "L" and len(nests) == level and not self._goes_on(nests[-1], label):
            nests.pop()
        if len(nests) < level:
            outer = parent if not nests else nests[-1].kids[-1].kids[-1] if tag == "L" else nests[-1]
            nests.append(outer.add(tag))
        self._labels[nests[-1]].append(label)
        if tag == "TOC":
            return self._words(nests[-1].add("TOCI").add("Reference"), block, block.pieces)
        return self._labelled(nests[-1].add("LI"), "LBody", block)

    def _goes_on(self, node: Node, label: str) -> bool:
        """Bullets after numbers start another list."""
        last = self._labels[node][-1]
        return bool(numbering_of([last, label])) or not (numbering_of([last]) and numbering_of([label]))

    def _labelled(self, node: Node, body: str, block: Block) -> Node:
        if block.label:
            self._words(node.add("Lbl"), block, block.pieces[: block.label])
        return self._words(node.add(body), block, block.pieces[block.label :])

    def _block(self, parent: Node, block: Block) -> Node:
        if block.role == "table" and block.cells:
            return self._table(parent.add("Table"), block)
        node = parent.add(self._heading(block.level) if block.role == "heading" else TAGS.get(block.role, "P"))
        node.block = block
        if block.alt.strip():
            node.entries["/Alt"] = String(block.alt.strip())
        if block.role == "note":
            self._notes += 1
            node.entries["/ID"] = String(f"note-{self._notes:06}")
            return self._labelled(node, "P", block)
        pieces = block.pieces or [it for inner in block.walk() for it in inner.pieces]
        return self._words(node.add("Code") if block.role == "code" else node, block, pieces)

    def _heading(self, level: int) -> str:
        """Closes gaps between levels, which PDF/UA forbids."""
        while self._levels and self._levels[-1] >= level:
            self._levels.pop()
        self._levels.append(level)
        return f"H{min(len(self._levels), DEEPEST_HEADING)}"

    def _table(self, table: Node, block: Block) -> Node:
        table.block = block
        if block.alt.strip():
            table.entries["/A"] = Dictionary(O=Name.Table, Summary=String(block.alt.strip()))
        rows: dict[int, Node] = {}
        for cell in _regular(block.cells):
            if cell.row not in rows:
                rows[cell.row] = table.add("TR")
            node = rows[cell.row].add("TH" if cell.scope else "TD")
            node.place = block.page, cell.box
            attributes: dict[str, Any] = {"/Scope": Name(f"/{cell.scope}")} if cell.scope else {}
            attributes |= {key: it for key, it in (("/RowSpan", cell.rows), ("/ColSpan", cell.columns)) if it > 1}
            if attributes:
                node.entries["/A"] = Dictionary({"/O": Name.Table, **attributes})
            if [it.role for it in cell.blocks] == ["paragraph"]:
                self._words(node, cell.blocks[0], cell.blocks[0].pieces)
            else:
                self._fill(node, cell.blocks)
        return table

    def _words(self, node: Node, block: Block, pieces: Sequence[int]) -> Node:
        spoken = {it: {"/Lang": span.language, "/ActualText": span.text} for span in block.spans for it in span.pieces}
        spoken |= {it.piece: {"/ActualText": f"{it.correction} "} for it in block.doubts if it.correction}
        holder, current = node, None
        for piece in pieces:
            if (entries := spoken.get(piece)) != current:
                holder, current = node.add("Span") if entries else node, entries
                holder.entries |= {key: String(it) for key, it in (entries or {}).items() if it}
            holder.kids.append(Leaf(block.page, piece))
        return node


def _width(table: Block) -> int:
    return len({it.column for it in table.cells})


def _regular(cells: Sequence[Cell]) -> list[Cell]:
    """In order, with an empty cell in each gap, and without the rows and columns in which no cell starts."""
    rows, columns = sorted({it.row for it in cells}), sorted({it.column for it in cells})
    starts = {(it.row, it.column): it for it in cells}
    found, taken = [], set()
    for y, row in enumerate(rows):
        for x, column in enumerate(columns):
            if (y, x) in taken and (row, column) not in starts:
                continue
            cell = starts.get((row, column)) or Cell(row=row, column=column)
            down = sum(it < row + cell.rows for it in rows[y : y + cell.rows])
            across = sum(it < column + cell.columns for it in columns[x : x + cell.columns])
            taken |= {(y + i, x + j) for i in range(down) for j in range(across)}
            found.append(
                Cell(row=y, column=x, rows=down, columns=across, scope=cell.scope, box=cell.box, blocks=cell.blocks)
            )
    return found


def _attach_captions(parent: Node) -> None:
    """A table holds its caption. A figure's stands beside it, where alt text does not hide it."""
    kids = parent.kids
    for at in range(len(kids) - 1, -1, -1):
        if isinstance(kids[at], Node) and kids[at].tag == "Caption":
            before, after = (getattr(kids[it], "tag", "") if 0 <= it < len(kids) else "" for it in (at - 1, at + 1))
            if before == "Figure":
                kids[at - 1] = Node("Div", [kids[at - 1], kids.pop(at)])
            elif after == "Table" and kids[at + 1].kids[0].tag == kids[at + 1].kids[-1].tag == "TR":
                kids[at + 1].kids.insert(0, kids[at])
                del kids[at]
            elif before == "Table":
                kids[at - 1].kids.append(kids.pop(at))
            elif after == "Figure":
                kids[at] = Node("Div", [kids[at], kids.pop(at + 1)])
