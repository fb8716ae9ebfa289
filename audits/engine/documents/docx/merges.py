"""Merged cells in Word's tables."""

import copy
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lxml import etree

from audits.engine.documents.docx.document import PPR, RPR, P, R, Story, T, Table
from audits.engine.documents.docx.styles import VAL, value
from audits.engine.documents.office.mending import ensure, remove
from audits.engine.documents.office.merges import Merge
from audits.engine.documents.office.survey import integer
from audits.engine.documents.table_headers import MOST_HEADER_ROWS
from studio.formats.ooxml import Element, q

SPLIT_CHANGES = "+tc +tcPr -vMerge +gridSpan -gridSpan gridSpan@val tcW@w +r"


class Block(NamedTuple):
    """A cell with those that are merged into it from below."""

    row: int
    columns: range  # of the grid
    cells: list[Element]


def is_merged(cell: Element) -> bool:
    return _span(cell) > 1 or continues(cell)


def continues(cell: Element, kinds: Sequence[str] = ("w:vMerge", "w:hMerge")) -> bool:
    marks = (cell.find(q(f"w:tcPr/{it}")) for it in kinds)
    return any(it is not None and it.get(VAL) != "restart" for it in marks)


def breaking_merges(story: Story, table: Table) -> Iterator[tuple[Merge, Block, list[int]]]:
    """Each with the grid columns at which it is to be cut. Headers that group columns, and whole rows, do no harm."""
    head = max(range(len(table.rows[:MOST_HEADER_ROWS])), key=lambda it: len(table.rows[it][1]))
    headed = [columns for columns, _ in _placed(*table.rows[head])]
    for block in _blocks(table):
        # Rows whose borders do not line up also span grid columns. A merged cell lies under two headers whole.
        under = [it.start for it in headed if block.columns.start <= it.start and it.stop <= block.columns.stop]
        beside = table.rows[block.row][1]
        is_note = len(beside) == 1
        # Only the top row's cells reach down as headers. From a lower one, a cell reaches into the data.
        is_data = block.row > head or (block.row == head > 0 and len(block.cells) > 1)
        if is_data and not is_note and (len(under) > 1 or len(block.cells) > 1):
            yield Merge(story.text_of(block.cells[0]), len(block.cells), block.cells[0] is beside[0]), block, under[1:]


def _blocks(table: Table) -> list[Block]:
    blocks: list[Block] = []
    above: dict[range, Block] = {}
    for number, (row, cells) in enumerate(table.rows):
        here = {}
        for columns, cell in _placed(row, cells):
            if columns in above and continues(cell, ["w:vMerge"]):
                here[columns] = above[columns]
                here[columns].cells.append(cell)
            else:
                here[columns] = Block(number, columns, [cell])
                blocks.append(here[columns])
        above = here
    return blocks


def _placed(row: Element, cells: list[Element]) -> Iterator[tuple[range, Element]]:
    column = integer(value(row, "w:trPr/w:gridBefore"))
    for cell in cells:
        yield range(column, column + _span(cell)), cell
        column += _span(cell)


def _span(cell: Element) -> int:
    return max(1, integer(value(cell, "w:tcPr/w:gridSpan"), 1))


def split(cells: Sequence[Element], edges: Sequence[int], repeats: bool) -> None:
    """`cells` are one block's, from the top. `edges` are the grid columns at which its new cells begin and end."""
    table = next(cells[0].iterancestors(q("w:tbl")))
    widths = [integer(it.get(q("w:w"))) for it in table.iterfind(q("w:tblGrid/w:gridCol"))]
    top, starts_row = copy.deepcopy(cells[0]), next(cells[0].itersiblings(q("w:tc"), preceding=True), None) is None
    for cell in cells:
        remove(cell.find(q("w:tcPr/w:vMerge")))
        pieces = [cell, *(_empty_like(cell) for _ in edges[2:])]
        for earlier, later in pairwise(pieces):
            earlier.addnext(later)
        for piece, (start, stop) in zip(pieces, pairwise(edges), strict=True):
            if len(pieces) > 1:
                _resize(piece, stop - start, sum(widths[start:stop]) / (sum(widths[edges[0] : edges[-1]]) or 1))
            if repeats and piece is not cells[0] and (piece is cell or not starts_row):
                _repeat(top, piece)


def _empty_like(cell: Element) -> Element:
    new = cell.makeelement(q("w:tc"))
    new.extend(map(copy.deepcopy, cell.iterfind(q("w:tcPr"))))
    properties = etree.SubElement(etree.SubElement(new, P), PPR)
    for name in ("w:spacing", "w:jc"):  # not its style, which may number it or make it a heading
        properties.extend(map(copy.deepcopy, cell.findall(q(f"w:p/w:pPr/{name}"))[:1]))
    return new


def _resize(cell: Element, span: int, share: float) -> None:
    properties = ensure(cell, q("w:tcPr"))
    remove(properties.find(q("w:gridSpan")))
    if span > 1:
        ensure(properties, q("w:gridSpan"), after=["cnfStyle", "tcW"]).set(VAL, str(span))
    if (width := properties.find(q("w:tcW"))) is not None:
        width.set(q("w:w"), str(round(integer(width.get(q("w:w"))) * share)))


def _repeat(source: Element, cell: Element) -> None:
    """The words alone: a copy of a bookmark, a field or a picture would clash with the first."""
    words = " ".join("".join(it.text or "" for it in paragraph.iter(T)) for paragraph in source.iter(P)).strip()
    paragraph = cell.find(P)
    if words and paragraph is not None and not any(it.text for it in cell.iter(T)):
        run = etree.SubElement(paragraph, R)
        run.extend(map(copy.deepcopy, next(it for it in source.iter(R) if it.find(T) is not None).iterfind(RPR)))
        etree.SubElement(run, T).text = words
