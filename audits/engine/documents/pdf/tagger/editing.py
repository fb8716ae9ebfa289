"""Corrections that take more than setting a block's field or moving it. Each changes what it is given."""

from collections.abc import Sequence

from msgspec.structs import replace

from audits.engine.documents.pdf.tagger.layout.labels import readings
from audits.engine.documents.pdf.tagger.model import Block, Role, Tagging
from audits.engine.errors import FileError


def around_shares(boxes: Sequence[list[float]]) -> list[float]:
    sides = list(zip(*filter(None, boxes), strict=True))
    return [min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3])] if sides else []


def locate(tagging: Tagging, block_id: str) -> tuple[list[Block], int]:
    """The list that holds the block, which is the document's or a cell's, and its place in it."""
    cells = (cell.blocks for top in tagging.blocks for it in top.walk() for cell in it.cells)
    for blocks in (tagging.blocks, *cells):
        for at, block in enumerate(blocks):
            if block.id == block_id:
                return blocks, at
    raise FileError("That block is no longer there.")


def set_role(tagging: Tagging, block_id: str, role: Role, level: int = 0) -> None:
    """A table that gets another role falls apart into its cells' blocks."""
    blocks, at = locate(tagging, block_id)
    block = blocks[at]
    if block.cells and role not in ("table", "artifact"):
        blocks[at : at + 1] = [it for cell in block.cells for it in cell.blocks]
        return
    if role == "table" and not block.cells:
        raise FileError("Only a block that has cells can be a table.")
    block.role, block.certainty = role, 1
    block.level = max(1, level) if role in ("heading", "item", "contents") else level
    if role in ("item", "note") and not block.label and block.pieces[1:]:
        block.label = int(bool(readings(tagging.pieces[block.page - 1][block.pieces[0]].text or "•")))


def set_headers(table: Block, rows: int, columns: int) -> None:
    """Its first rows head the columns, and its first columns head the rows."""
    table.certainty = 1
    for cell in table.cells:
        cell.scope = "Column" if cell.row < rows else "Row" if cell.column < columns else ""


def split(tagging: Tagging, block_id: str, before: int) -> Block:
    """Before that place among its pieces, or among a table's rows. Returns the second half."""
    blocks, at = locate(tagging, block_id)
    first = blocks[at]
    if not 0 < before < (max(it.row for it in first.cells) + 1 if first.cells else len(first.pieces)):
        raise FileError("A block can only be split between two of its words or rows.")
    ids = {it.id for top in tagging.blocks for it in top.walk()}
    name = next(it for n in range(len(ids) + 1) if (it := f"{first.id}-{n}") not in ids)
    second = replace(first, id=name, pieces=first.pieces[before:], label=0, continues=False, alt="")
    second.cells = [replace(it, row=it.row - before) for it in first.cells if it.row >= before]
    first.cells = [replace(it, rows=min(it.rows, before - it.row)) for it in first.cells if it.row < before]
    first.pieces, first.label = first.pieces[:before], min(first.label, before)
    blocks.insert(at + 1, second)
    for block in (first, second):
        _refresh(tagging, block)
    set_role(tagging, name, second.role, second.level)
    return second


def merge(tagging: Tagging, block_id: str) -> None:
    """With the next block that is no artifact. One on another page stays a block, and `continues` this one."""
    blocks, at = locate(tagging, block_id)
    first = blocks[at]
    second = next((it for it in blocks[at + 1 :] if it.role != "artifact" or first.role == "artifact"), None)
    if second is None or bool(first.cells) != bool(second.cells):
        raise FileError("A block can be merged with the next one, and a table only with a table.")
    if first.page != second.page:
        second.role, second.level, second.label, second.continues = first.role, first.level, 0, True
        return
    rows = max((it.row + it.rows for it in first.cells), default=0)
    first.cells += [replace(it, row=it.row + rows) for it in second.cells]
    first.pieces, first.spans, first.doubts = (
        first.pieces + second.pieces,
        first.spans + second.spans,
        first.doubts + second.doubts,
    )
    first.alt = " ".join(filter(None, [first.alt, second.alt]))
    blocks.remove(second)
    _refresh(tagging, first)


def _refresh(tagging: Tagging, block: Block) -> None:
    pieces = [tagging.pieces[block.page - 1][it] for it in block.pieces]
    block.text = " ".join(it.text for it in pieces if it.text)
    block.box = around_shares([it.box for it in pieces] + [it.box for it in block.cells])
    block.doubts = [it for it in block.doubts if it.piece in block.pieces]
    block.spans = [it for it in block.spans if not set(it.pieces).isdisjoint(block.pieces)]
    block.certainty = 1
